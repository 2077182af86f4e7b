"""WordPress content: three tools routed by an action, with roles and a publishing workflow."""

from toolhints.catalogs.wordpress import rules as rules
from toolhints.catalogs.wordpress._generated import *  # noqa: F403
