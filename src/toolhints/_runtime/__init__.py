"""Compose the advice for one result, tailor it to its reader, and put it on the wire."""
