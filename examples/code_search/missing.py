"""What a path that does not exist may have meant."""

import os
import re
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath
from typing import Final, TypedDict

from examples.code_search.summaries import listed
from examples.code_search.workspace import Entry, Kind, Workspace

MIN_LIKENESS: Final = 0.8
MAX_NAMED: Final = 3


class Leads(TypedDict, total=False):
    """Context fields that all four tools have."""

    closest_path: str
    package: str
    namesake: str
    namesake_paths: str
    nearest_folder: str
    folder_names: str


def leads(workspace: Workspace, error: Exception, path: str | None, kind: Kind | None) -> Leads:
    """A slip is looked for in the folder that was named, before any namesake in another."""
    if not (isinstance(error, FileNotFoundError) and path):
        return {}
    workspace = workspace.hurried()
    wanted = Path(os.path.realpath(workspace.root / path))
    folder = next(parent for parent in wanted.parents if parent.is_dir())
    with suppress(OSError):
        mended = _mended(workspace, folder, wanted.relative_to(folder).parts, kind)
        stems = _either_way(wanted.stem)
        # A folder with the very name goes before a file with a like one.
        for stem in () if mended and PurePosixPath(mended).stem in stems else stems:
            if (package := wanted.parent / stem).is_dir() and not package.is_symlink():
                return {"package": workspace.name(package)}
        if mended:
            return {"closest_path": mended}
        namesakes = [
            entry.path
            for entry in workspace.walk(workspace.root)
            if entry.path.rpartition("/")[2] == wanted.name and _suits(workspace, entry, kind)
        ]
        asked, inside = workspace.name(wanted), workspace.name(folder)
        # With leading folders left out or added, or further down. Any other may be unrelated.
        related = [
            found
            for found in namesakes
            if f"/{found}".endswith(f"/{asked}")
            or ("/" in found and asked.endswith(f"/{found}"))
            or asked == f"{workspace.root.name}/{found}"
            or found.startswith(f"{inside}/")
        ]
        if len(related) == 1:
            return {"closest_path": related[0]}
        # Where the folder is missing too, a name that many have, such as index.js, tells nothing.
        is_telling = len(namesakes) == 1 or (namesakes and folder == wanted.parent)
        if is_telling and not re.search(r"[*?\[{]", wanted.name):
            few = " and ".join(sorted(namesakes)) if len(namesakes) <= MAX_NAMED else ""
            return {"namesake": wanted.name, "namesake_paths": few}
        if folder != workspace.root:
            return {"nearest_folder": inside}
        if folder != wanted.parent or (kind != "file" and not wanted.suffix):
            top = (entry.path for entry in workspace.walk(folder, 1) if entry.type == "directory")
            return {"folder_names": listed(name for name in top if name[0] != ".") or ""}
    return {}


def _either_way(stem: str) -> tuple[str, str]:
    """A name as it is, and with or without the underscore of a private one."""
    return stem, stem[1:] if re.match(r"_[^_]", stem) else f"_{stem}"


def _mended(
    workspace: Workspace, folder: Path, parts: tuple[str, ...], kind: Kind | None
) -> str | None:
    """The path on which each part is the name given, or the one name that is most like it."""
    for left, part in zip(range(len(parts), 0, -1), parts, strict=True):
        scores = {
            entry.path: score
            for entry in workspace.walk(folder, 1)
            if (score := _likeness(part, entry.path.rpartition("/")[2])) >= MIN_LIKENESS
            and _suits(workspace, entry, kind if left == 1 else "directory")
        }
        best = [path for path, score in scores.items() if score == max(scores.values())]
        if len(best) != 1:
            return None
        folder = workspace.root / best[0]
    return workspace.name(folder)


def _likeness(given: str, real: str) -> float:
    """A shared `test_` or `.py` says nothing, and another number is another name."""
    if given == real:
        return 2
    ours, theirs = PurePosixPath(given.lower()), PurePosixPath(real.lower())
    left, right = (re.findall(r"[^\W_]+", name.stem) for name in (ours, theirs))
    while len(left) > 1 and len(right) > 1 and left[0] == right[0]:
        del left[0], right[0]
    one, other = "".join(left), "".join(right)
    if not one or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return 0
    if ours.suffix != theirs.suffix:
        return MIN_LIKENESS if one == other else 0
    is_kin = right[:-1] == left or _root(one) == _root(other)
    return max(SequenceMatcher(None, one, other).ratio(), MIN_LIKENESS * is_kin)


def _root(name: str) -> str:
    """The same for `router` and `routing`."""
    return re.sub(r"(?<=\w{4})(ing|er|e)s?$", "", name)


def _suits(workspace: Workspace, entry: Entry, kind: Kind | None) -> bool:
    if entry.type == "link" or kind not in (None, entry.type):
        return False
    return entry.type == "directory" or workspace.is_text(entry.path)
