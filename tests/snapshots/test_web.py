from toolhints.catalogs.web import hints
from toolhints.testing import snapshot_test

test_hints = snapshot_test(hints)
