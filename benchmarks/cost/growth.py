"""How cost grows with the catalog, and with use."""

import importlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from benchmarks.cost.measuring import compare, duration
from toolhints import Conversation, NumberedPage
from toolhints.catalogs import octocode
from toolhints.integrations import MemoryStore

COPIES = (1, 10, 100)
CALLS, CONVERSATIONS = 1_000_000, 100_000

# A child's peak memory starts from its parent's, so a small process stands in between.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _catalog(copies: int) -> dict[str, Any]:
    """The octocode catalog with its 13 tools repeated under new names."""
    catalog: dict[str, Any] = yaml.safe_load(Path("metadata/octocode.yaml").read_bytes())
    original = json.dumps(catalog["tools"])
    for copy in range(1, copies):
        renamed = original
        for tool in octocode.hints.tools:
            renamed = renamed.replace(tool, f"{tool}{copy}")
        catalog["tools"] |= json.loads(renamed)
    return catalog


def _metered(folder: Path, *arguments: str, runs: int = 1) -> str:
    command = [sys.executable, "-c", _METER, sys.executable, *arguments]
    outputs = [subprocess.check_output(command, cwd=folder).split() for _ in range(runs)]
    seconds, peak = min((float(seconds), int(peak)) for seconds, peak in outputs)
    return f"{duration(seconds)}, {peak * _RSS_UNIT / 2**20:.0f} MB"


def _composing(module: Any) -> Callable[[], object]:
    return lambda: module.hints.about(module.LocalSearchCodeContext(file_count=7)).has_results()


def by_catalog_size() -> Iterator[tuple[str, ...]]:
    yield "Tools", "Load", "Generate", "Import", "mypy --strict", "Composing, against 13 tools"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sys.path.insert(0, name)
        for copies in COPIES:
            module, source = f"hints_{copies}", f"catalog_{copies}.json"
            (folder / source).write_text(json.dumps(_catalog(copies)))
            meter = partial(_metered, folder)
            load = meter("-c", f"import toolhints; toolhints.load({source!r})", runs=3)
            generate = meter("-m", "toolhints_codegen", "generate", source, "-o", f"{module}.py")
            meter("-m", "py_compile", f"{module}.py")
            imported = meter("-c", f"import {module}", runs=3)
            checked = meter("-m", "mypy", "--strict", "--no-incremental", f"{module}.py")
            importlib.invalidate_caches()
            ours = _composing(importlib.import_module(module))
            ratio = compare("", ours, _composing(octocode), None, number=5_000).ratio
            yield f"{13 * copies:,}", load, generate, imported, checked, f"{ratio:.2f}x"


def _answer(n: int, conversation: Conversation) -> None:
    context = octocode.LocalSearchCodeContext(
        file_count=90, match_count=n, top_path=f"{n}.py", top_match="x"
    )
    about = octocode.hints.about(context, call=octocode.LocalSearchCodeCall(pattern=f"name{n}"))
    result = about.success([n], page=NumberedPage(number=1, size=20, total=90))
    octocode.hints.tailor(result, conversation=conversation)


def by_use() -> Iterator[tuple[str, ...]]:
    yield "Calls", "Conversations", "Allocated blocks of memory"
    store = MemoryStore()
    for n in range(CALLS):
        key = n * CONVERSATIONS // CALLS
        store.update(str(key), partial(_answer, n))
        if n + 1 in (1_000, 10_000, 100_000, CALLS // 2, CALLS):
            yield f"{n + 1:,}", f"{key + 1:,}", f"{sys.getallocatedblocks():,}"
