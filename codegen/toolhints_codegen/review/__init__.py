"""Describe a catalog, or a change to one, for people to read."""
