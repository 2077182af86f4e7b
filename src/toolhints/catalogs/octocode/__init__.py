"""Code research: 13 tools over local files, language servers, GitHub and package registries."""

from toolhints.catalogs.octocode._generated import *  # noqa: F403
