"""The wrong calls that a model might make to a real list of tools, drawn from a seeded `random`."""

import re
import string

VERBS = (
    *("get", "list", "read", "find", "search", "show", "describe", "create", "add", "set"),
    *("update", "delete", "remove", "undo", "copy", "move", "close", "reset", "preview", "check"),
)
OPPOSITES = ("un", "dis", "undo_", "no_", "not_", "dry_run_", "can_", "undo.", "preview:")


def letters(name):
    return re.sub(r"[^a-z0-9]", "", name.lower())


def typo(name, random):
    """One letter left out, doubled, replaced or swapped with the next."""
    while True:
        at, letter = random.randrange(len(name)), random.choice(string.ascii_lowercase)
        head, own, tail = name[:at], name[at], name[at + 1 :]
        slip = head + random.choice(["", own * 2, letter]) + tail
        slip = random.choice([slip] * 3 + [head + tail[:1] + own + tail[1:]])
        if letters(slip) != letters(name):
            return slip


def wrong_names(name, random):
    """Typos, other verbs and opposites. None is only another way to write the name."""
    words = name.split("_")
    at = next((index for index, word in enumerate(words) if word in VERBS), 0)
    names = [typo(name, random) for _ in range(6)]
    names += ["_".join([*words[:at], verb, *words[at + 1 :]]) for verb in VERBS]
    names += ["_".join([*words[:at], prefix + words[at], *words[at + 1 :]]) for prefix in OPPOSITES]
    names += [prefix + name for prefix in OPPOSITES]
    names += ["_".join(words[1:]), "_".join(words[:-1]), "_".join(words[::-1]), f"{name}_all"]
    return [wrong for wrong in dict.fromkeys(names) if wrong and letters(wrong) != letters(name)]


def sample(schema):
    """A value that fits, with every required member."""
    if "enum" in schema:
        return schema["enum"][0]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return sample({k: v for k, v in schema.items() if k[-2:] != "Of"} | options[0])
    kind = schema.get("type", "string")
    match kind[0] if isinstance(kind, list) else kind:
        case "object":
            members = schema.get("properties", {})
            return {name: sample(members.get(name, {})) for name in schema.get("required", ())}
        case "array":
            return [sample(schema.get("items", {}))]
        case "integer" | "number":
            return schema.get("minimum", 1)
        case "boolean":
            return True
    return "x" * schema.get("minLength", 1)


def wrong_arguments(schema, args, random):
    """The arguments with a name or a value guessed, or with one that the tool lacks."""
    yield args | {"dry_run_first": True}
    for name, member in schema.get("properties", {}).items():
        others = {key: value for key, value in args.items() if key != name}
        value = args.get(name, sample(member))
        for wrong in (typo(name, random), f"no_{name}", f"exclude_{name}", "thing"):
            if wrong not in schema["properties"]:
                yield others | {wrong: value}
        for choice in member.get("enum", ())[:3]:
            for wrong in (typo(choice, random), f"un{choice}") if len(str(choice)) > 2 else ():
                if letters(wrong) not in map(letters, member["enum"]):
                    yield others | {name: wrong}
