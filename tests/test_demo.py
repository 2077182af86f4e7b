import sys

from tests.support.cli import run
from tests.support.paths import ROOT


def test_the_demo_follows_a_search_to_its_last_page():
    printed = run(sys.executable, "-m", "examples.demo", cwd=ROOT)
    assert [line for line in printed.splitlines() if line.startswith("search(")] == [
        'search({"pattern":"zip","glob":"*.rs"})',
        'search({"pattern":"zip"})',
        'search({"pattern":"zip","offset":2})',
    ]
    assert printed.count("underscore") == 1
    assert "Showing modules 3 to 4 of 4. This is the last page." in printed
