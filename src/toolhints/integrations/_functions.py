"""Hints for a plain function, in an agent loop of one's own."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, ParamSpec, Protocol, TypeAlias, TypeVar, overload

from toolhints._catalog.model import Schema
from toolhints._catalog.schemas import kind_of
from toolhints._compat import Unpack
from toolhints._compile.values import members_of, to_data
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.results import Response, Result
from toolhints._runtime.typed import ToolCall
from toolhints.adapter._adviser import Adviser, Definition, Options
from toolhints.adapter._definitions import call_parameter
from toolhints.adapter._structs import carrying, is_async, names_struct, signature_of
from toolhints.adapter._turns import Catch, Outcome, Turn, checked_catch

P = ParamSpec("P")
T = TypeVar("T")
Kept = TypeVar("Kept", bound=str | Result[Any] | BulkResult[Any])
_Async: TypeAlias = Coroutine[Any, Any, T]
_Arguments: TypeAlias = Mapping[str, Any]


class Decorator(Protocol):
    """Texts and results keep their type. Any other value may become a `dict` to hold the hints."""

    @overload
    def __call__(self, function: Callable[P, Kept], /) -> Callable[P, Kept]: ...
    @overload
    def __call__(self, function: Callable[P, _Async[Kept]], /) -> Callable[P, _Async[Kept]]: ...
    @overload
    def __call__(
        self, function: Callable[P, _Async[T]], /
    ) -> Callable[P, _Async[T | dict[str, Any]]]: ...
    @overload
    def __call__(self, function: Callable[P, T], /) -> Callable[P, T | dict[str, Any]]: ...


def hinted(
    hints: Hints,
    tool: str | None = None,
    *,
    catch: Catch | None = None,
    **options: Unpack[Options[_Arguments]],
) -> Decorator:
    """Add hints to what a function returns. It is the catalog's `tool`, by default of its name.

    Arguments that break the catalog's schema give a failure, and so do the exceptions in `catch`,
    by default those under the catalog's `errors`. Callbacks get the call's arguments by name.
    """
    Adviser(hints, **options)  # Refuses a bare `@hinted`, or a wrong option, where it is written.
    checked_catch(catch)

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        served = _Function(function, tool, Adviser(hints, **options))

        def call(*args: Any, **kwargs: Any) -> object:
            arguments, turn, outcome = served.begin(args, kwargs)
            value = None
            if outcome is None:
                try:
                    with turn:
                        value = function(*args, **kwargs)
                except Exception as error:
                    if not turn.catches(error, catch):
                        raise
                    outcome = turn.raised(error)
            reader = served.adviser.reader(arguments, None)
            return served.deliver(value, reader.tailor(outcome or turn.returned(value)))

        async def acall(*args: Any, **kwargs: Any) -> object:
            arguments, turn, outcome = served.begin(args, kwargs)
            value = None
            if outcome is None:
                try:
                    with turn:
                        value = await function(*args, **kwargs)
                except Exception as error:
                    if not turn.catches(error, catch):
                        raise
                    outcome = turn.raised(error)
            reader = await served.adviser.areader(arguments, None)
            return served.deliver(value, await reader.atailor(outcome or turn.returned(value)))

        return functools.wraps(function)(acall if is_async(function) else call)

    return decorate


class _Function:
    """A function as a tool. Parameters that the catalog lacks, such as `self`, are the caller's."""

    def __init__(
        self, function: Callable[..., Any], tool: str | None, adviser: Adviser[_Arguments]
    ) -> None:
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError("a generator has no one result to add hints to")
        self.adviser, self.signature = adviser, signature_of(function)
        call = call_parameter(self.signature)
        if not (tool or call or hasattr(function, "__name__")):
            raise TypeError(f"a {type(function).__name__} has no name, so give hinted its tool")
        self.name = tool or (call.annotation.__tool__ if call else function.__name__)
        parameters = self.signature.parameters.values()
        self.rest = next((p.name for p in parameters if p.kind is p.VAR_KEYWORD), None)
        listed = adviser.turn(self.name, {}).signature
        named = [
            p
            for p in parameters
            if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
            and p.name not in ("self", "cls")
            and listed.takes(p.name)
        ]
        self.private = self.signature.parameters.keys() - {p.name for p in named}
        self.schema: Schema | None = None
        if call is None:
            self.schema = {
                "properties": {p.name: listed.arguments.get(p.name, {}) for p in named},
                "required": [p.name for p in named if p.default is p.empty],
                "additionalProperties": self.rest is not None,
            }
        adviser.check({self.name: self.schema}, whole=False)

    def begin(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[_Arguments, Turn, Outcome | None]:
        """The arguments by name, the call, and the failure if it must not be made."""
        fault = None
        try:
            arguments = dict(self.signature.bind(*args, **kwargs).arguments)
            arguments |= arguments.pop(self.rest or "", {})
        except TypeError as error:
            fault = str(error)
            arguments = dict(zip(self.signature.parameters, args, strict=False)) | kwargs
        given: dict[str, Any] = {}
        for name, value in arguments.items():
            if isinstance(value, ToolCall):
                given |= members_of(value)
            elif name not in self.private and value is not None:
                given[name] = to_data(value)
        schema = self.schema
        if schema and fault is None:  # None has filled a parameter, and need not be repeated.
            schema = schema | {"required": [name for name in schema["required"] if name in given]}
        turn = self.adviser.turn(self.name, given, Definition(schema))
        for found in turn.signature.faults(given):
            # What JSON cannot carry did not come from a model, and None is given, not missing.
            if found.kind == "invalid" and kind_of(given.get(found.name)):
                fault = fault or str(found)
        return arguments, turn, None if fault is None else turn.rejected(fault)

    def deliver(self, value: object, outcome: Outcome) -> object:
        if isinstance(outcome, Advice):
            return carrying(value, outcome)
        returns = self.signature.return_annotation
        if isinstance(value, Response) or names_struct(returns, Response):
            return outcome
        return outcome.to_json() if returns in (str, "str") else outcome.to_dict()
