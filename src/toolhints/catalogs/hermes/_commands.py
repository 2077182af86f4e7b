"""Which commands are safe to suggest after the one that ran. What is not listed here is not."""

from shlex import join
from typing import Final

from toolhints.catalogs.hermes._shell import Script, Step

_GIT: Final = ("--output", "--ext-diff", "-c")
# Programs that only read, each with the beginnings of the options that make it do more.
_READERS: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(("cat", "cmp", "cut", "df", "diff", "du", "echo", "head", "jq", "ls"), ()),
    **dict.fromkeys(("grep", "egrep", "fgrep", "nl", "ps", "seq", "sleep", "tail", "wc"), ()),
    **dict.fromkeys(("git blame", "git diff", "git log", "git ls-files", "git show"), _GIT),
    "find": ("-delete", "-exec", "-ok", "-fprint", "-fls"),
    "rg": ("--pre", "--hostname-bin"),
}
# Options that take no value, and with which a push replaces nothing.
_PUSH_OPTIONS: Final = frozenset(
    {"-n", "--dry-run", "-q", "--quiet", "-v", "--verbose", "--porcelain", "--progress"}
    | {"-u", "--set-upstream", "--atomic", "--follow-tags", "--no-verify"}
)


def program_of(step: Step) -> str:
    """The program's name, and for git its subcommand too."""
    if step.program != "git":
        return step.program
    return " ".join(["git", *step.words[_subcommand_at(step) :][:1]])


def only_reads(script: Script) -> bool:
    """Whether the script can run again to no effect. After a `cd` it would start elsewhere."""
    return script.understood and all(
        "/" not in step.words[0]
        and (more := _READERS.get(program_of(step))) is not None
        and not any(word.startswith(more) for word in step.words)
        for step in script.steps
    )


def git_command(script: Script, rest: str) -> str | None:
    """`git` and `rest` in the repository that the script worked in, if that is certain."""
    steps, lead = script.steps, ""
    if not (script.understood and steps):
        return None
    match steps:
        case [Step(words=["cd", folder]), Step(operator="&&"), *_] if folder.startswith("/"):
            steps, lead = steps[1:], f"{' '.join(steps[0].spelled)} && "
    starts = {" ".join(step.spelled[: _subcommand_at(step)]) for step in steps}
    if len(starts) > 1 or any(step.program != "git" for step in steps):
        return None
    return f"{lead}{starts.pop()} {rest}"


def upstream_push(script: Script, remote: str, branch: str) -> str | None:
    """The push that ends the script, with all its options, and naming its upstream."""
    *earlier, push = script.steps
    if program_of(push) != "git push" or "git push" in map(program_of, earlier):
        return None
    given = push.words[_subcommand_at(push) + 1 :]
    if [word for word in given if word not in _PUSH_OPTIONS] not in ([], [remote]):
        return None
    options = [word for word in given if word not in (remote, "-u", "--set-upstream")]
    return git_command(script, join(["push", *options, "--set-upstream", remote, branch]))


def _subcommand_at(step: Step) -> int:
    """The options before git's subcommand may choose the repository."""
    end = 1
    while end < len(step.words) and step.words[end].startswith("-"):
        end += 2 if step.words[end] in ("-C", "-c", "--git-dir", "--work-tree") else 1
    return end
