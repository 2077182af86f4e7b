"""Generate a module from a catalog's data, and have mypy read it."""

import json
import sys

from tests.support.catalogs import generated
from tests.support.cli import invoke, run
from tests.support.paths import ROOT

STRING = {"type": "string"}


def _saved(catalog, folder):
    path = folder / "catalog.json"
    path.write_text(json.dumps(catalog))
    return path


def generate(catalog, folder):
    return invoke("generate", _saved(catalog, folder), "-o", folder / "c.py")


def module_for(catalog, folder):
    return generated(_saved(catalog, folder), folder)


def assert_strictly_typed(*files):
    cache = ROOT / ".mypy_cache" / "generated"
    run(sys.executable, "-m", "mypy", "--cache-dir", cache, *files, cwd=ROOT)
