"""One call of a tool, and the advice for each way in which it can end."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Final, TypeAlias, TypeVar

from toolhints._catalog.model import Status
from toolhints._compat import Never, Self
from toolhints._compile.signatures import Fault, Signature
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice, Hint, make_advice, with_hints
from toolhints._runtime.attaching import attach
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.calls import repeats
from toolhints._runtime.composing import compose_outcome
from toolhints._runtime.facts import (
    CURRENT_CALL,
    CurrentCall,
    Facts,
    class_names,
    facts_of,
    warn,
    with_error,
)
from toolhints._runtime.outcomes import fail
from toolhints._runtime.results import Result, with_advice
from toolhints.adapter._discretion import discreet
from toolhints.adapter._lookalikes import set_apart
from toolhints.adapter._mending import mend, mended_call, unquoted
from toolhints.adapter._mistakes import argument_hints, unknown_tool_hints
from toolhints.adapter._readers import Reader

T = TypeVar("T")
Outcome: TypeAlias = Advice | Result[Any] | BulkResult[Any]
"""A tool's own response, or the advice to add to whatever else it gave."""

Catch: TypeAlias = type[Exception] | tuple[type[Exception], ...]

MAX_CAUSES: Final = 8
MAX_MESSAGE: Final = 1_000


class Turn:
    """A call to `tool`, by its catalog name. Inside `with turn:` it is the current call.

    `signature` is that of the registered tool, which is what accepts or refuses the arguments.
    Where a method takes `shown`, that is what else the model sees of the result. Nothing here is
    tailored yet.
    """

    def __init__(
        self, hints: Hints, tool: str, args: Mapping[str, Any], signature: Signature
    ) -> None:
        self.hints, self.tool, self.signature, self.given = hints, tool, signature, args
        self.args = {
            name: unquoted(signature.arguments.get(name, {}), value)
            if isinstance(value, str) and signature.rejects(name, value)
            else value
            for name, value in args.items()
        }
        self._attached: list[Advice] = []

    def __enter__(self) -> Self:
        secrets: tuple[str, ...] = self._safely(lambda: self.facts.secrets, ())
        current = CurrentCall(self.tool, self.args, self.signature, secrets, self._attached)
        self._token = CURRENT_CALL.set(current)
        return self

    def __exit__(self, *_: object) -> None:
        CURRENT_CALL.reset(self._token)

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.hints._engine, self.signature, self.args)

    def returned(self, value: object) -> Outcome:
        """For whatever a tool returned."""
        return self.responded(value) if isinstance(value, Result | BulkResult) else self.gave(value)

    def responded(self, response: Result[Any] | BulkResult[Any]) -> Result[Any] | BulkResult[Any]:
        """For a tool that composed its own advice."""
        return self._safely(lambda: self._responded(response), response)

    def _responded(self, response: Result[Any] | BulkResult[Any]) -> Result[Any] | BulkResult[Any]:
        own = [response] if isinstance(response, Result) else response._whole
        whole = [discreet(r, self.facts.secrets) for r in own] if self.facts.secrets else [*own]
        if whole and (strays := self._strays(response.status)):
            whole[0] = attach(whole[0], Advice(self.tool, response.status, tuple(strays)))
        if all(new is old for new, old in zip(whole, own, strict=True)):
            return response
        return whole[0] if isinstance(response, Result) else self.hints.bulk(whole)

    def gave(self, value: object, shown: Iterable[object] = ()) -> Advice:
        """For the value of a tool that knows nothing of hints."""
        plain = Advice(self.tool, "hasResults")

        def advise() -> Advice:
            listed = self.tool in self.hints._engine.program.catalog.tools
            advice = compose_outcome(self.facts, None, value, None) if listed else plain
            return self._beside(advice, "", (value, *shown))

        return self._safely(advise, plain)

    def failed(self, text: str, error: BaseException | None = None, data: object = None) -> Advice:
        """For a tool that raised `error`, or reported a failure with `data`.

        `text` is what the model is shown. Rules read it in place of the error's own words, so that
        what a framework masks cannot come back through a hint.
        """

        def advise() -> Advice:
            advice = compose_outcome(self._facts_of(error), "error", data, text or "error")
            return self._beside(advice, text, (text, data))

        return self._safely(advise, Advice(self.tool, "error"))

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
        failure = fail(self.facts, message, code="invalid_arguments")
        return with_advice(failure, self.refused(message))

    def refused(self, text: str, error: BaseException | None = None) -> Advice:
        """For a failure that the arguments may have caused. If they fit, it is like any other."""

        def advise() -> Advice:
            mended = mend(self.signature, self.args)
            call, faults = mended_call(self.facts, mended), self.signature.faults(self.given)
            if not (hints := argument_hints(self.facts, faults, mended, call)):
                return self.failed(text, error)
            advice = make_advice(self.tool, "error", (*hints,), None, None, self.facts.exchange)
            return set_apart(advice, [text], ())

        return self._safely(advise, Advice(self.tool, "error"))

    def unknown(self, reader: Reader, text: str = "") -> Advice:
        """For a name that no registered tool has. `text` is what the model is shown."""

        def advise() -> Advice:
            hints = unknown_tool_hints(self.facts, self.args, reader)
            return set_apart(Advice(self.tool, "error", tuple(hints)), [text], ())

        return self._safely(advise, Advice(self.tool, "error"))

    def _safely(self, advise: Callable[[], T], otherwise: T) -> T:
        """The tool has done its work by now, and no fault in hinting may cost the caller that."""
        try:
            return advise()
        except Exception as error:
            if self.hints._engine.strict:
                raise
            warn(f"a result goes out without hints, since making them failed ({type(error)})")
            return otherwise

    def _facts_of(self, error: BaseException | None) -> Facts:
        """Frameworks wrap exceptions, so the class that the catalog names may be a cause."""
        facts = self.facts
        for _ in range(MAX_CAUSES):
            if error is not None:
                facts, error = with_error(facts, error), error.__cause__
        return facts

    def _beside(self, advice: Advice, error: str, shown: Iterable[object]) -> Advice:
        if strays := self._strays(advice.status, error):
            advice = with_hints(advice, [*strays, *advice.hints])
        return set_apart(advice, shown, self._attached)

    def _strays(self, status: Status, error: str = "") -> list[Hint]:
        """Frameworks ignore an argument that does not exist, and the model believes it applied."""
        signature = self.signature
        if not (strays := [name for name in self.args if not signature.takes(name)]):
            return []
        mended = mend(signature, self.args)
        # A write that ran is done. Only an error that names a stray shows that it was refused.
        refused = status == "error" and any(_names(error, str(name)) for name in strays)
        call = mended_call(self.facts, mended, guessed=not refused)
        if call is not None and not refused:
            is_new = not repeats(call, self.facts)
            call = mended_call(self.facts, mended, guessed=True, restart=True) if is_new else None
        faults = [Fault("unknown", name, "") for name in strays]
        return argument_hints(self.facts, faults, mended, call)


def _names(error: str, argument: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(argument)}(?!\w)", error[:MAX_MESSAGE]) is not None


def checked_catch(catch: Catch | None) -> Catch | None:
    """A wrong `catch` would otherwise show only once a tool raises, and hide that exception."""
    classes = () if catch is None else catch if isinstance(catch, tuple) else (catch,)
    if not all(isinstance(cls, type) and issubclass(cls, Exception) for cls in classes):
        raise TypeError(f"catch must be a class of Exception or a tuple of them, not {catch!r}")
    return catch
