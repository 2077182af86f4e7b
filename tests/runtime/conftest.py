import pytest

from tests.support.catalogs import SEARCH, generated


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    """The generated module of tests/data/search.yaml."""
    return generated(SEARCH, tmp_path_factory.mktemp("generated"))


@pytest.fixture
def hints(api):
    return api.hints.copy(strict=True)


@pytest.fixture
def lenient(api):
    return api.hints.copy()
