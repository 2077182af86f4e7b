"""Observers that count what happens to hints, for `Hints.observe`.

`EventLog` writes a file for `toolhints stats`. `toolhints.telemetry.otel` has the other one.
"""

from toolhints.telemetry._log import EventLog

__all__ = ["EventLog"]
