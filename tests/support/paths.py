from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def shared_file(name):
    """Third-party data that is kept beside the repository. Skips the test where it is absent."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is third-party data that is not part of this repository")
    return path
