"""Many names, in the one short line that a hint can show."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

MAX_SUMMARY: Final = 190


def listed(names: Iterable[str]) -> str | None:
    """As many whole names as fit, and how many do not."""
    kept = [*names]
    total = len(kept)
    del kept[MAX_SUMMARY:]
    while len(", ".join(kept)) > MAX_SUMMARY - len(f" and {total} more"):
        kept.pop()
    rest = f" and {total - len(kept)} more" if len(kept) < total else ""
    return ", ".join(kept) + rest if kept else None


def counted(counts: Mapping[str, int]) -> str | None:
    return listed(f"{name} ({count})" for name, count in Counter(counts).most_common())


def by_folder(paths: Iterable[str], searched: str) -> str | None:
    """How many of the paths each folder in `searched` holds. None if all lie in it directly."""
    prefix = "" if searched == "." else f"{searched}/"
    below = (path.removeprefix(prefix).partition("/") for path in paths)
    folders = Counter(prefix + first if slash else searched for first, slash, _ in below)
    return None if folders.keys() <= {searched} else counted(folders)
