"""Write files so that a failed run leaves the old one as it was."""

import os
import shutil
import uuid
from pathlib import Path

import typer

from toolhints_codegen.inputs import InputError


def write_atomically(path: Path, text: str) -> None:
    """Replace the file, or the one it links to, keeping its permissions."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write there: it is not a regular file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            scratch.write_bytes(text.encode())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}") from None


def write_or_check(path: Path, text: str, *, check: bool, command: str) -> None:
    """Bring a generated file up to date, or with `check` exit 1 if `command` would change it."""
    if _holds(path, text):
        typer.echo(f"{path} is up to date")
    elif check:
        state = "out of date" if path.exists() else "missing"
        typer.echo(f"{path} is {state}; run: toolhints {command} -o {path}", err=True)
        raise typer.Exit(1)
    else:
        write_atomically(path, text)
        typer.echo(f"wrote {path}")


def _holds(path: Path, text: str) -> bool:
    """Whether the file has this text. Line ends aside, since git may have converted them."""
    try:
        return path.read_text(encoding="utf-8") == text
    except (OSError, UnicodeDecodeError):
        return False
