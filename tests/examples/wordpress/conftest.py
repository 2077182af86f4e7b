import pytest

from tests.examples.wordpress.hosting import hosted


@pytest.fixture(scope="session")
def wordpress():
    with hosted() as site:
        yield site


@pytest.fixture
def anyio_backend():
    return "asyncio"
