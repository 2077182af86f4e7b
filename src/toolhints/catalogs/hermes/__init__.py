"""The file, terminal, web and browser tools of Hermes Agent."""

from toolhints.catalogs.hermes import rules as rules
from toolhints.catalogs.hermes._generated import *  # noqa: F403
