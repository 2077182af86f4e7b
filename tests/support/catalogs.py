import importlib.util
import sys
import uuid

import pytest

import toolhints
from tests.support.cli import invoke
from tests.support.paths import ROOT

SEARCH = ROOT / "tests" / "data" / "search.yaml"


def strict(catalog):
    return toolhints.load(catalog).copy(strict=True)


def problems(catalog):
    """What is wrong with a catalog, as a user would read it."""
    with pytest.raises(toolhints.CatalogError) as caught:
        toolhints.load(catalog)
    return str(caught.value)


def generated(catalog, folder):
    """Generate the module for a catalog file, and import it."""
    path = folder / f"hints_{uuid.uuid4().hex}.py"
    done = invoke("generate", catalog, "-o", path)
    assert done.exit_code == 0, done.output
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def ids(advice):
    return [hint.id for hint in advice.hints]
