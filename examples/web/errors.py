"""The one exception that a tool turns into a failed result."""

from toolhints.catalogs.web import ErrorType


class ToolError(Exception):
    """A failure that the catalog has advice for. `retry_after` is a wait in seconds."""

    def __init__(self, kind: ErrorType, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after
