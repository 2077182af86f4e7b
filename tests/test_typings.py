import json
import re
import sys
from pathlib import Path

from tests.support.cli import run
from tests.support.paths import ROOT

PROGRAMS = sorted((ROOT / "typings").glob("*.py"))
MARKED = {
    (program.name, number)
    for program in PROGRAMS
    for number, line in enumerate(program.read_text().splitlines(), 1)
    if line.endswith("# rejected")
}


def test_mypy_rejects_exactly_the_marked_lines():
    cache = ROOT / ".mypy_cache" / "typings"
    printed = run(sys.executable, "-m", "mypy", "--cache-dir", cache, *PROGRAMS, cwd=ROOT, expect=1)
    errors = re.findall(r"^(\S+):(\d+): error", printed, re.MULTILINE)
    assert {(Path(file).name, int(line)) for file, line in errors} == MARKED, printed


def test_pyright_rejects_exactly_the_marked_lines():
    options = ["--outputjson", "--pythonpath", sys.executable, "--project", ROOT / "typings"]
    printed = run(sys.executable, "-m", "pyright", *options, expect=1)
    errors = json.loads(printed[printed.index("{") :])["generalDiagnostics"]
    assert {(Path(e["file"]).name, e["range"]["start"]["line"] + 1) for e in errors} == MARKED, (
        printed
    )
