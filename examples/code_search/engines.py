"""ripgrep and grep behind one interface.

The pattern goes in on standard input and a path starts with `./`, so neither is read as a flag.
"""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from examples.code_search.workspace import is_nameable

EngineName: TypeAlias = Literal["rg", "grep"]

MAX_LINE: Final = 200  # Characters. A minified file is one line.

# Neither follows links, enters hidden folders or searches binary files.
_OWN_FLAGS: Final[dict[EngineName, tuple[str, ...]]] = {
    "rg": ("--no-config", "--crlf", "--hidden", "--glob=!.*/"),
    "grep": ("--recursive", "--binary-files=without-match", "--exclude-dir=.[!.]*"),
}
_COUNT: Final = re.compile(rb"([^\0]+)\0(\d+)\r?\n")
_LINE: Final = re.compile(r"^(\d+):\ufeff?(.*)", re.MULTILINE)


class PatternError(ValueError):
    """The pattern is not a regular expression."""


class Line(Struct, frozen=True):
    line: int
    text: str


@dataclass(frozen=True)
class Search:
    """One pattern on one engine."""

    engine: EngineName
    pattern: str
    fixed: bool
    timeout: float

    def counts(self, target: Path) -> dict[Path, int]:
        """The number of matching lines in each file that has any, under a folder or in a file."""
        folder, name = (target, ".") if target.is_dir() else (target.parent, target.name)
        printed = self._run(folder, name, "--count", "--with-filename", "--null")
        found = ((os.fsdecode(path), int(count)) for path, count in _COUNT.findall(printed))
        return {folder / path: count for path, count in found if count and is_nameable(path)}

    def lines(self, file: Path, most: int) -> list[Line]:
        """The first matching lines of a file."""
        flags = "--line-number", "--no-filename", f"--max-count={most}"
        printed = self._run(file.parent, file.name, *flags).decode(errors="replace")
        return [Line(int(n), text.strip()[:MAX_LINE]) for n, text in _LINE.findall(printed)]

    def _run(self, folder: Path, name: str, *flags: str) -> bytes:
        if re.search(r"[\0\r\n]", self.pattern):
            raise ValueError("a pattern must be one line of text")
        if self.fixed:
            flags += ("--fixed-strings",)
        elif self.engine == "grep":
            flags += ("--extended-regexp",)
        command = [self.engine, *_OWN_FLAGS[self.engine], "--no-messages", *flags, "--file=-"]
        try:
            done = subprocess.run(
                [*command, name if name == "." else f"./{name}"],
                input=f"{self.pattern}\n".encode(),
                cwd=folder,
                env=os.environ | {"LC_ALL": "C"},  # Else grep takes Latin-1 text for binary.
                capture_output=True,
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"the search took over {self.timeout:g} s") from None
        # 1 means no match. 2 in silence means a file that could not be read.
        if done.returncode > 1 and done.stderr:
            raise PatternError(" ".join(done.stderr.decode(errors="replace").split())[-MAX_LINE:])
        if done.returncode < 0:
            raise ChildProcessError(f"{self.engine} was stopped by signal {-done.returncode}")
        return done.stdout


def choose_engine(wanted: EngineName | None = None) -> EngineName:
    """The engine asked for, or else ripgrep, or else grep."""
    choices = [wanted] if wanted else list(_OWN_FLAGS)
    for engine in choices:
        if shutil.which(engine):
            return engine
    raise FileNotFoundError(f"{' or '.join(choices)} must be installed")
