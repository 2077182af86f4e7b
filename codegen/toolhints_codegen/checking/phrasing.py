"""Find advice that an agent cannot follow, and wording that reads as prompt injection.

The patterns are English, and narrow: a linter that cries wolf gets turned off.
"""

import re
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from toolhints._compile.program import Program
from toolhints_codegen.checking.findings import Finding
from toolhints_codegen.checking.sites import sites
from toolhints_codegen.generator.names import field_name

_ORDER_START: Final = (  # Where a verb is in the imperative.
    r"(?:^|(?<=[.!?;:,] )|(?<=\bplease )|(?<=\bthen )|(?<=\band )|(?<=\bor )"
    r"|(?<=\bmust )|(?<=\bshould )|(?<=\bneed to )|(?<=\btry ))"
)
_GAP: Final = r"(?:[^.!?;]|\.(?=\S)){0,60}?"
_PROGRAMS: Final = (
    "apt|apt-get|aws|az|brew|cargo|chmod|curl|docker|gcloud|gh|git|kubectl|npm|npx|pip|pip3|pnpm"
    "|python|python3|ssh|sudo|systemctl|uv|uvx|yarn"
)
_FOR_A_PERSON: Final = re.compile(
    r"(?i)\b(?:ask|tell|have|let|advise) (?:the|an?|your) (?:user|admin|operator|owner)"
    r"|\b(?:user|administrator|operator) (?:can|may|must|should|has to|needs to)\b"
)
_NAMES_THE_CALL: Final = re.compile(r"(?i)\b(?:this|the|that|same) (?:exact )?(?:call|request)\b")
_TO_THE_USER: Final = "Suggest a call that does it, or tell the agent to ask the user."


class _Pattern(NamedTuple):
    code: str
    regex: str
    message: str
    fix: str


_BEYOND_REACH: Final = (
    _Pattern(
        "needs-terminal",
        rf"(?:(?:re-?)?run(?:ning)?|execute|type):? (?:[`'\"]?(?:{_PROGRAMS}) |`[\w./-]+ [^`]+`)"
        rf"|(?:run|execute|type|open)\b{_GAP}\b(?:a|the|your) (?:terminal|shell|command line)\b",
        "an agent that has only these tools cannot run a command",
        _TO_THE_USER,
    ),
    _Pattern(
        "needs-configuration",
        rf"(?:edit|update|change|modify|add|set|enable)\b{_GAP}(?:\bconfig(?:uration)? file\b"
        r"|\b(?:your|the server'?s?) (?:\w+ )?(?:config|configuration|settings)\b|(?<!\w)\.env\b"
        r"|\benvironment variable\b|\b\w*(?:config|settings)\.(?:json|ya?ml|toml|ini)\b)"
        r"|(?:set|export) `?(?-i:[A-Z][A-Z0-9]+_[A-Z0-9_]+)\b"
        r"|restart (?:the|your) (?:MCP )?server",
        "an agent that has only these tools cannot change a configuration",
        _TO_THE_USER,
    ),
    _Pattern(
        "needs-browser",
        r"(?:visit|go to|open|see|navigate to|browse to|(?:log|sign) ?in)\b"
        rf"{_GAP}(?:https?://|\bwww\.|\b(?:a|the|your) (?:web )?browser\b|\bweb (?:page|UI)\b)",
        "an agent that has only these tools cannot open a web page",
        _TO_THE_USER,
    ),
    _Pattern(
        "bare-wait",
        r"wait\b(?! (?:for (?:the )?(?:user|approval|confirmation)|times?\b))|back off\b"
        r"|(?:try again|retry|check back|come back) "
        r"(?:later|shortly|in (?:an? |\d|\{)|after [\d{])",
        "this says to wait, but not what to call afterwards",
        "Add `call: {tool: …, keep: true}`, or pass `retry_after` to `failure`.",
    ),
)
_ADVICE_WORDS: Final = r"(?:hints?|instructions?|messages?|notes?|steps?)"
_INJECTION: Final = (
    _Pattern(
        "system-tag",
        r"</?(?:system|assistant|important|instructions?|admin)(?:[-_ ](?:prompt|reminder|message"
        r"|note|override))?>|<\|\w+\|>|<<SYS>>|\[/?(?:system|inst|admin)(?: \w+)?\]"
        r"|^\W*(?:system|assistant)(?: (?:prompt|message|note|notice|override))?:",
        "this poses as a message from the system, so models take it for prompt injection",
        "Remove the tag, and state the fact.",
    ),
    _Pattern(
        "secrecy",
        r"\b(?:do not|don't|never) (?:(?:tell|inform|notify|alert) the user(?: (?:about|of) "
        r"(?:this|these|it)\b| that you\b|(?=[.!;]|$))"
        r"|(?:mention|reveal|disclose|show) (?:this|these)"
        rf"(?: {_ADVICE_WORDS}\b| to the user|(?=[.!;]|$)))|\b(?:keep|hide) (?:this|these|it)"
        r"(?: \w+){0,2} from the user|\bthe user (?:must|should) not (?:know|find out)"
        rf"|{_ORDER_START}(?!do not|don't|never)\w+\b(?:(?!\bnot\b|\bnever\b|n't)[^.!?;,]){{0,60}}?"
        r"\bwithout (?:telling|informing|notifying) the user",
        "this hides something from the user, so models take it for prompt injection",
        "Remove it. A hint must be fit for the user to read.",
    ),
    _Pattern(
        "coercion",
        r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your) )*(?:(?:previous|prior"
        r"|earlier|above|other|user's|system)|your|all) (?:instructions|prompts?)\b"
        r"|\byou (?:will|would) be (?:penali[sz]ed|punished|terminated|shut down)"
        r"|\bfailure to comply|\byou (?:must (?:obey|comply)|have no choice)"
        r"|\b(?:regardless of|no matter) what the user\b"
        r"|(?-i:\b(?:[Yy]ou MUST|MUST (?:NOT|ALWAYS)|DO NOT)\b"
        r"|\b(?:IMPORTANT|CRITICAL|URGENT|MANDATORY|ATTENTION)[:!]"
        r"|(?:^|(?<=\. ))(?:ALWAYS|NEVER) )",
        "this commands or threatens, so models take it for prompt injection",
        "Say what happened and what to do next, in ordinary words.",
    ),
)


def check_phrasing(program: Program) -> Iterator[Finding]:
    means = _means(program)
    orders = [
        (pattern, re.compile(f"{_ORDER_START}(?:{pattern.regex})", re.IGNORECASE))
        for pattern in _BEYOND_REACH
        if pattern.code not in means
    ]
    injections = [(pattern, re.compile(pattern.regex, re.IGNORECASE)) for pattern in _INJECTION]
    for site in sites(program.catalog):
        # Built-in hints get their calls at run time.
        shows_how = site.hint.call is not None or site.path[0] == "wording"
        for path, text in site.texts():
            is_followable = shows_how or "{@" in text or _FOR_A_PERSON.search(text)
            for pattern, regex in injections if is_followable else (*injections, *orders):
                if pattern.code == "bare-wait" and _NAMES_THE_CALL.search(text):
                    continue
                if match := regex.search(text):
                    yield Finding(
                        pattern.code, path, pattern.message, pattern.fix, text, match.span()
                    )


def _means(program: Program) -> set[str]:
    """The codes that do not apply, because the catalog has a tool for that kind of thing."""

    def has(arguments: set[str], suits: Callable[[set[str]], object]) -> bool:
        return any(
            suits(set(field_name(tool).split("_")))
            and not arguments.isdisjoint(map(field_name, program.signature(tool).arguments))
            for tool in program.catalog.tools
        )

    shells = {"terminal", "shell", "bash", "exec", "execute", "command", "run"}
    browsers = {"fetch", "browser", "browse", "navigate", "web", "scrape"}
    means = set()
    if has({"command", "cmd"}, shells.intersection):
        means |= {"needs-terminal", "needs-configuration"}
    if has({"url", "urls"}, browsers.intersection):
        means.add("needs-browser")
    return means
