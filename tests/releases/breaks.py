"""Compare two descriptions from `surface`. Whatever is only added breaks nothing."""

from typing import NamedTuple


class Parameter(NamedTuple):
    name: str
    default: str | None
    position: int | None
    by_keyword: bool


def breaks(old, new):
    """What a program that was written for `old` would stumble over."""
    return [
        f"{path}: {fault}"
        for path, entry in old.items()
        for fault in (_faults(entry, new[path]) if path in new else ["is gone"])
    ]


def _faults(old, new):
    if old["kind"] != new["kind"]:
        yield f"has turned from {old['kind']} to {new['kind']}"
    for offer in old.get("offers", ()):
        if offer not in new.get("offers", ()):
            yield f"has lost {offer}"
    for demand in new.get("demands", ()):
        if demand not in old.get("demands", ()):
            yield f"now needs {demand}"
    if "parameters" in old:
        yield from _call_faults(old["parameters"], new.get("parameters", []))


def _call_faults(old, new):
    yield from (f"has lost {rest}" for rest in old if rest[0] == "*" != rest and rest not in new)
    unmatched = list(_parsed(new))
    for was in _parsed(old):
        now = next((now for now in unmatched if _is_same(was, now)), None)
        if now is None:
            yield f"has lost {was.name}"
            continue
        unmatched.remove(now)
        if was.position not in (None, now.position):
            yield f"no longer takes {was.name} at position {was.position}"
        if was.default not in (None, now.default) and not (was.default == "..." and now.default):
            yield f"no longer defaults {was.name} to {was.default}"
    yield from (f"now needs {now.name}" for now in unmatched if now.default is None)


def _is_same(was, now):
    if was.by_keyword:
        return now.by_keyword and was.name == now.name
    return was.position == now.position


def _parsed(spelled):
    named = [text for text in spelled if text != "/"]
    star = next((index for index, text in enumerate(named) if text[0] == "*"), len(named))
    slash = spelled.index("/") if "/" in spelled else 0
    for index, text in enumerate(named):
        name, _, default = text.partition("=")
        if name[0] != "*":
            yield Parameter(name, default or None, index if index < star else None, index >= slash)
