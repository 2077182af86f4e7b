from toolhints.catalogs.filesystem import hints
from toolhints.testing import snapshot_test

test_hints = snapshot_test(hints)
