"""Pickles of release a170842 look for their classes under this name."""

from toolhints._compat import moved

moved(__name__, "bulk", "results", "wire")
