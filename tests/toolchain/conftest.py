import json

import pytest

from tests.support.cli import invoke


@pytest.fixture
def save(tmp_path):
    """Save data as JSON, or a text as it is, and give the path."""

    def save(content, name="catalog.json"):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def findings(save):
    """What `toolhints check --json` finds in a catalog."""

    def findings(catalog, *options):
        path = save(catalog, "catalog.yaml" if isinstance(catalog, str) else "catalog.json")
        return json.loads(invoke("check", path, "--json", *options).stdout)["findings"]

    return findings
