"""What the catalog's expressions cannot say. The texts stay in the catalog."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import PurePath
from shlex import quote
from typing import Final

from toolhints import Status, Use
from toolhints.catalogs.hermes._commands import git_command, only_reads, program_of, upstream_push
from toolhints.catalogs.hermes._generated import (
    PatchContext,
    PatchKey,
    ReadFileContext,
    ReadFileKey,
    SearchFilesContext,
    SearchFilesKey,
    TerminalContext,
    TerminalKey,
    WebExtractContext,
    WebExtractKey,
    hints,
)
from toolhints.catalogs.hermes._shell import last_step_failed, parse

MAX_NAMES: Final = 3
MAX_PATTERN: Final = 80
OUTPUT_TAIL: Final = 4_000  # A program names the cause of its failure last.

_IMAGES: Final = frozenset((".bmp", ".gif", ".jpeg", ".jpg", ".png", ".webp"))
_ANSWERS: Final[dict[str, TerminalKey]] = {
    **dict.fromkeys(("grep", "egrep", "fgrep", "rg", "ag", "ack", "pgrep", "git grep"), "noMatch"),
    **dict.fromkeys(("diff", "cmp", "git diff"), "differ"),
    **dict.fromkeys(("test", "["), "isFalse"),
}
_STATUSES: Final[dict[TerminalKey, Status]] = {
    "noMatch": "empty",
    "differ": "hasResults",
    "isFalse": "hasResults",
}


@hints.rule(ReadFileContext, "hasResults")
@hints.rule(ReadFileContext, "empty")
def position(read: ReadFileContext) -> Use[ReadFileKey] | None:
    """Hermes caps a read by lines and by characters as configured, so only it knows the range."""
    if following := _found(read.cut_note, r"Use offset=(\d+) to continue"):
        return Use("moreLines", ReadFileContext(last_line=int(following) - 1))
    # A last line without a line end is not counted, so the count alone does not tell.
    nothing_read = read.content in ("", f"{read.first_line}|")
    if nothing_read and 0 < (read.total_lines or 0) < (read.first_line or 1):
        return Use("pastEnd")
    return None


@hints.rule(ReadFileContext, "hasResults")
@hints.rule(ReadFileContext, "error")
def not_text(read: ReadFileContext) -> Use[ReadFileKey] | None:
    if not read.is_binary:
        return None
    return Use("image" if PurePath(read.path or "").suffix.lower() in _IMAGES else "binary")


@hints.rule(ReadFileContext, "error")
def closest_files(read: ReadFileContext) -> Use[ReadFileKey] | None:
    if not (read.path and (read.failure or "").startswith("File not found")):
        return None
    wanted = PurePath(read.path)
    if not read.similar_files:
        stem = re.sub(r"[][{}*?\\]", "?", wanted.stem)
        return Use("findByName", ReadFileContext(search_pattern=f"*{stem}*"))

    def likeness(path: str) -> float:
        return SequenceMatcher(None, wanted.name.lower(), PurePath(path).name.lower()).ratio()

    closest = sorted(read.similar_files, key=likeness, reverse=True)[:MAX_NAMES]
    names = ", ".join(PurePath(path).name for path in closest)
    return Use("closest", ReadFileContext(closest_path=closest[0], closest_names=names))


@hints.rule(SearchFilesContext, "hasResults")
def first_grouped_match(search: SearchFilesContext) -> Use[SearchFilesKey] | None:
    """From five matches on, Hermes gives them as text: a path, then its indented lines."""
    first = re.match(r"(.+)\n  (\d+):", search.matches_text or "")
    if first is None:
        return None
    return Use("readMatch", SearchFilesContext(match_path=first[1], match_line=int(first[2])))


@hints.rule(PatchContext, "error")
def locate_text(patch: PatchContext) -> Use[PatchKey] | None:
    line = max(map(str.strip, (patch.old_text or "").splitlines()), key=len, default="")
    if not (line and (patch.failure or "").startswith("Could not find")):
        return None
    return Use("locate", PatchContext(search_pattern=_as_pattern(line)))


@hints.rule(WebExtractContext, "hasResults")
def shortened_pages(extract: WebExtractContext) -> Iterator[Use[WebExtractKey]]:
    for page in extract.pages or ():
        if "─ [TRUNCATED] ─" in str(page.get("content")) and isinstance(page.get("url"), str):
            yield Use("shortened", WebExtractContext(page_url=page["url"]))


@hints.status(TerminalContext)
def answered(run: TerminalContext) -> Status | None:
    meaning = _meaning(run)
    return _STATUSES.get(meaning.key) if meaning else None


@hints.rule(TerminalContext, "hasResults")
@hints.rule(TerminalContext, "empty")
@hints.rule(TerminalContext, "error")
def exit_status(run: TerminalContext) -> Use[TerminalKey] | None:
    return _meaning(run)


def _meaning(run: TerminalContext) -> Use[TerminalKey] | None:
    """Status 1 is an answer from `grep` or `diff`, and may be a failure from `make && grep`."""
    if run.exit_code != 1 or not (script := parse(run.command or "")).steps:
        return None
    program = program_of(script.steps[-1])
    if program not in _ANSWERS:
        return None
    known = last_step_failed(script, run.output or "")
    return Use(_ANSWERS[program] if known else "unknownSource", TerminalContext(program=program))


@hints.rule(TerminalContext, "error")
def known_causes(run: TerminalContext) -> Iterator[Use[TerminalKey]]:
    output = (run.output or "")[-OUTPUT_TAIL:]
    if program := _found(
        output,
        r"command not found: (\S+)",
        r"([^\s:]+): command not found",
        r"sh: \d+: (\S+): not found",
    ):
        listing = f"compgen -c -- {quote(program[:4])} | sort -u"
        yield Use("commandNotFound", TerminalContext(program=program, next_command=listing))
    if module := _found(output, r"No module named '?(\w+)", r"Cannot find \w+ '([\w@][^']*)'"):
        pattern = _as_pattern(module.replace("_", "."))
        yield Use("missingModule", TerminalContext(subject=module, search_pattern=pattern))
    if re.search(r"(?i)permission denied(?! \()", output):
        path = _found(
            output,
            r"(?i)permission denied[:,] (?:\w+ )?'(.+)'",
            r"['\u2018]([^'\u2018\n]+)['\u2019]: Permission denied",
            r": ([^:\n]+): Permission denied",
        )
        modes = path and f"ls -ld -- {quote(path)} {quote(str(PurePath(path).parent))}"
        yield Use("permission", TerminalContext(subject=path, next_command=modes))
    if taken := _found(output, r"(?i)^(.*(?:address|port \d+ is) already in use.*)"):
        port = _found(taken, r"(?i)(?:(?:\.\d+|localhost|[]: ]):|port |', )(\d{2,5})\b")
        listing = f"lsof -nP -iTCP{f':{port}' if port else ''} -sTCP:LISTEN || ss -ltnp"
        yield Use("portInUse", TerminalContext(subject=port, next_command=listing))


@hints.rule(TerminalContext, "error")
def git_workflow(run: TerminalContext) -> Iterator[Use[TerminalKey]]:
    output, script = run.output or "", parse(run.command or "")
    programs = [program_of(step) for step in script.steps if step.program == "git"]
    if not programs:
        return
    if re.search(r"^CONFLICT \(|you have unmerged files", output, re.MULTILINE):
        unmerged = git_command(script, "diff --name-only --diff-filter=U")
        yield Use("gitConflict", TerminalContext(next_command=unmerged))
    target = re.search(r"^ *git push --set-upstream (\w\S*) (\w\S*)\r?$", output, re.MULTILINE)
    if target and "git push" in programs:
        push = upstream_push(script, target[1], target[2])
        yield Use("gitNoUpstream", TerminalContext(subject=target[2], next_command=push))
    if re.search(r"^(?:no changes|nothing) added to commit", output, re.MULTILINE):
        status = git_command(script, "status --short")
        yield Use("gitNothingStaged", TerminalContext(next_command=status))


@hints.rule(TerminalContext, "hasResults")
@hints.rule(TerminalContext, "error")
def rerun(run: TerminalContext) -> Use[TerminalKey] | None:
    """The command has taken effect, so only one that reads is handed back."""
    if not ((run.is_timed_out or run.is_cut) and only_reads(parse(run.command or ""))):
        return None
    return Use("rerunInBackground" if run.is_timed_out else "rerunToFile")


def _found(text: str | None, *patterns: str) -> str | None:
    """The group of the first pattern that matches."""
    matches = (re.search(pattern, text or "", re.MULTILINE) for pattern in patterns)
    return next((match[1] for match in matches if match), None)


def _as_pattern(text: str) -> str:
    """A regular expression that finds `text` with ripgrep and with grep, whose escapes differ."""
    return re.sub(r"[][(){}|^$*+?\\]|^-", ".", text[:MAX_PATTERN])
