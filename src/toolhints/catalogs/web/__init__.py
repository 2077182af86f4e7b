"""Deterministic web tools: search, page text, GitHub repositories, arithmetic and units."""

from toolhints.catalogs.web._generated import *  # noqa: F403
