"""One call of a tool, and the advice for each way in which it can end."""

import json
from collections.abc import Mapping
from typing import Any, Final, Never, Self, TypeAlias

import msgspec

from toolhints._compile.signatures import Fault, Signature
from toolhints._compile.values import DECODING_ERRORS, ENCODING_ERRORS, encode
from toolhints._compose.advice import Advice, Hint, make_advice, with_hints
from toolhints._compose.composing import compose_outcome
from toolhints._compose.facts import CURRENT_CALL, Facts, add_arguments, class_names, with_error
from toolhints._deliver.attaching import attach
from toolhints._deliver.bulk import BulkResult
from toolhints._deliver.lines import PREFIX
from toolhints._deliver.outcomes import fail, is_repeatable
from toolhints._deliver.results import Result, with_advice
from toolhints._hints import Hints
from toolhints.integrations._mistakes import argument_hints, unknown_tool_hints
from toolhints.integrations._readers import Reader

Outcome: TypeAlias = Advice | Result[Any] | BulkResult[Any]
"""A tool's own response, or the advice to add to whatever else it gave."""

Catch: TypeAlias = type[Exception] | tuple[type[Exception], ...]

MAX_CAUSES: Final = 8
MAX_MESSAGE: Final = 1_000


class Turn:
    """A call to `tool`, by its catalog name. Inside `with turn:` it is the current call.

    `signature` is that of the registered tool, which is what accepts or refuses the arguments.
    Nothing here is tailored yet.
    """

    __slots__ = ("_token", "args", "given", "hints", "signature", "tool")

    def __init__(
        self, hints: Hints, tool: str, args: Mapping[str, Any], signature: Signature
    ) -> None:
        self.hints, self.tool, self.signature, self.given = hints, tool, signature, args
        self.args = {name: _unquoted(signature, name, value) for name, value in args.items()}

    def __enter__(self) -> Self:
        self._token = CURRENT_CALL.set((self.tool, self.args))
        return self

    def __exit__(self, *_: object) -> None:
        CURRENT_CALL.reset(self._token)

    def returned(self, value: object) -> Outcome:
        """For whatever a tool returned."""
        return self.responded(value) if isinstance(value, Result | BulkResult) else self.gave(value)

    def responded(self, response: Result[Any] | BulkResult[Any]) -> Result[Any] | BulkResult[Any]:
        """For a tool that composed its own advice."""
        if not (strays := self._strays(response.status == "hasResults")):
            return response
        notice = Advice(self.tool, response.status, tuple(strays))
        if isinstance(response, Result):
            noted: Result[Any] = attach(response, notice)
            return noted
        whole = response._whole
        return self.hints.bulk([attach(first, notice) for first in whole[:1]] + whole[1:])

    def gave(self, value: object) -> Advice:
        """For the value of a tool that knows nothing of hints."""
        if self.tool in self.hints._engine.program.catalog.tools:
            advice = _unsaid(compose_outcome(self.facts(), None, value, None), value)
        else:
            advice = Advice(self.tool, "hasResults")
        return self._with_strays(advice)

    def failed(self, text: str, error: BaseException | None = None, data: object = None) -> Advice:
        """For a tool that raised `error`, or reported a failure with `data`.

        `text` is what the model is shown. Rules read it in place of the error's own words, so that
        what a framework masks cannot come back through a hint.
        """
        facts = self.facts() if error is None else self._facts_of(error)
        advice = compose_outcome(facts, "error", data, text or "error")
        return self._with_strays(_unsaid(advice, text))

    def raised(self, error: Exception) -> Result[Any] | BulkResult[Any]:
        """The failure to return in place of an exception whose text the model may read."""
        return self.responded(fail(self._facts_of(error), error))

    def catches(self, error: Exception, catch: Catch | None) -> bool:
        """Whether an exception is an answer for the model. By default, if the catalog names it."""
        if catch is not None:
            return isinstance(error, catch)
        errors = self.hints._engine.program.catalog.errors
        return any(name in errors for name in class_names(error))

    def rejected(self, fault: str) -> Result[Never]:
        """The failure for arguments that toolhints itself refuses."""
        message = f"Invalid arguments for {self.tool}: {fault}"[:MAX_MESSAGE]
        failure = fail(self.facts(), message, code="invalid_arguments")
        return with_advice(failure, self.refused(message))

    def refused(self, text: str, error: BaseException | None = None) -> Advice:
        """For a failure that the arguments may have caused. If they fit, it is like any other."""
        facts = self.facts()
        faults = self.signature.faults(self.given)
        if hints := argument_hints(facts, self.signature, self.args, faults):
            return make_advice(self.tool, "error", tuple(hints), None, None, facts.args)
        return self.failed(text, error)

    def unknown(self, reader: Reader) -> Advice:
        """For a name that no registered tool has."""
        return Advice(self.tool, "error", tuple(unknown_tool_hints(self.tool, self.args, reader)))

    def facts(self) -> Facts:
        engine = self.hints._engine
        facts = Facts(engine, engine.program.plan(self.tool), {})
        add_arguments(facts, self.args)
        return facts

    def _facts_of(self, error: BaseException) -> Facts:
        """Frameworks wrap exceptions, so the class that the catalog names may be a cause."""
        facts = self.facts()
        cause: BaseException | None = error
        for _ in range(MAX_CAUSES):
            if cause is not None:
                facts, cause = with_error(facts, cause), cause.__cause__
        return facts

    def _with_strays(self, advice: Advice) -> Advice:
        strays = self._strays(advice.status == "hasResults")
        return with_hints(advice, [*strays, *advice.hints]) if strays else advice

    def _strays(self, took_effect: bool) -> list[Hint]:
        """Frameworks ignore an argument that does not exist, and the model believes it applied."""
        signature = self.signature
        if not signature.closed or self.args.keys() <= signature.arguments.keys():
            return []
        facts = self.facts()
        faults = [Fault("unknown", name, "") for name in self.args if not signature.takes(name)]
        mend = not took_effect or is_repeatable(facts.plan.spec) is True
        return argument_hints(facts, signature, self.args, faults, mend=mend)


def checked_catch(catch: Catch | None) -> Catch | None:
    """A wrong `catch` would otherwise show only once a tool raises, and hide that exception."""
    classes = () if catch is None else catch if isinstance(catch, tuple) else (catch,)
    if not all(isinstance(cls, type) and issubclass(cls, Exception) for cls in classes):
        raise TypeError(f"catch must be a class of Exception or a tuple of them, not {catch!r}")
    return catch


def _unquoted(signature: Signature, name: str, value: object) -> object:
    """Models send "20" for 20 and most frameworks take it, but a suggested call must be exact."""
    if not isinstance(value, str) or not signature.rejects(name, value):
        return value
    try:
        meant = msgspec.json.decode(value)
    except DECODING_ERRORS:
        return value
    return value if signature.rejects(name, meant) else meant


def _unsaid(advice: Advice, value: object) -> Advice:
    """Without the hints that the value holds already, from `attach` or from a hinted server."""
    if isinstance(value, Mapping) and ("hints" in value or "next" in value):
        try:
            value = encode({key: value.get(key) for key in ("hints", "next")}).decode()
        except ENCODING_ERRORS:
            return advice
    if not isinstance(value, str):
        return advice
    if not any(mark in value for mark in ('"hints"', '"why"', f"[{PREFIX}:")):
        return advice
    fresh = [
        hint
        for hint in advice.hints
        if hint.text not in value and json.dumps(hint.text, ensure_ascii=False) not in value
    ]
    return with_hints(advice, fresh)
