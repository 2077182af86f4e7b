"""What every integration shares: names, audiences, conversations and descriptions."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from inspect import isawaitable, iscoroutine
from typing import Any, Final, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from toolhints._catalog.model import Schema
from toolhints._catalog.problems import unknown
from toolhints._compat import TypedDict
from toolhints._compile.effects import Annotations, cautious
from toolhints._compile.signatures import Signature
from toolhints._hints import Hints
from toolhints._runtime.advice import NO_ARGS
from toolhints._runtime.audience import EVERYONE, Audience
from toolhints._runtime.facts import warn
from toolhints.adapter._readers import Reader
from toolhints.adapter._stores import ConversationStore, MemoryStore
from toolhints.adapter._turns import Turn

T = TypeVar("T")
Request = TypeVar("Request")
Ask: TypeAlias = Callable[[Request], T | Awaitable[T]]
"""A question put to the framework's request or context object."""

MAX_KEY: Final = 128  # Keys come from clients, and a store's memory is bounded by their size too.
MAX_SIGNATURES: Final = 4_096


class Definition(NamedTuple):
    """A tool as it is registered: its input schema and its MCP annotations, as far as known."""

    schema: Schema | None = None
    annotations: Annotations | None = None


UNDEFINED: Final = Definition()
Define: TypeAlias = Callable[[str], Definition]
"""Gives the definition of a tool by its registered name."""


class Options(TypedDict, Generic[Request], total=False):
    """The keywords that every integration takes. Callbacks get the framework's request object."""

    audience: Audience | Ask[Request, Audience]
    """Verbosity, budget and the like. Its tools are narrowed to the registered ones."""
    role: str | Ask[Request, str | None]
    names: Mapping[str, str]
    """The registered name of each tool that the catalog calls otherwise, by catalog name."""
    conversation: Ask[Request, str | None] | None
    """The key of the reader's conversation. Without a key, no hint is held back."""
    store: ConversationStore


class Adviser(Generic[Request]):
    """One catalog in front of one set of tools."""

    def __init__(
        self,
        hints: Hints,
        *,
        audience: Audience | Ask[Request, Audience] = EVERYONE,
        role: str | Ask[Request, str | None] | None = None,
        names: Mapping[str, str] = NO_ARGS,
        conversation: Ask[Request, str | None] | None = None,
        store: ConversationStore | None = None,
    ) -> None:
        if not isinstance(hints, Hints):
            raise TypeError(f"hints must be a toolhints.Hints, not a {type(hints).__name__}")
        if not (isinstance(audience, Audience) or callable(audience)):
            raise TypeError("audience must be an Audience or a callback that gives one")
        if store is not None and (isinstance(store, type) or not hasattr(store, "update")):
            raise TypeError("store must be a ConversationStore, such as RedisStore(url)")
        self.hints = hints
        self._questions = (audience, role, conversation)
        self._fixed = audience if isinstance(audience, Audience) else EVERYONE
        roles = hints._engine.program.catalog.roles
        for given in (role, self._fixed.role):
            if roles and isinstance(given, str) and given not in roles:
                raise ValueError(unknown("role", given, roles))
        self._names = dict(names)
        self._catalog_names = {
            name: str(tool) for tool, name in (*self._fixed.names.items(), *names.items())
        }
        self._store = MemoryStore() if store is None else store
        self._signatures: dict[str, tuple[Definition, Signature]] = {}
        self._latest: tuple[object, Audience, Collection[str]] = (None, EVERYONE, ())
        self.checked = False

    def catalog_name(self, name: str) -> str:
        return self._catalog_names.get(name, name)

    def alias(self, name: str, tool: str) -> None:
        """Note that the catalog's `tool` is registered as `name`."""
        if name != tool:
            self._names[tool], self._catalog_names[name] = name, tool

    def turn(self, name: str, args: object, definition: Definition = UNDEFINED) -> Turn:
        """A call to a tool by its registered name."""
        tool = self.catalog_name(name)
        given = args if isinstance(args, Mapping) else {}
        return Turn(self.hints, tool, given, self._signature(tool, definition))

    def _signature(self, tool: str, definition: Definition) -> Signature:
        if definition == UNDEFINED:
            return self.hints._engine.program.signature(tool)
        known = self._signatures.get(tool)
        if known is not None and known[0] == definition:
            return known[1]
        listed, (schema, annotations) = self.hints._engine.program.signature(tool), definition
        stated = annotations if isinstance(annotations, Mapping) else {}
        spec = replace(listed.spec, annotations=cautious(listed.spec.annotations, stated))
        signature = None
        with suppress(
            TypeError, ValueError, AttributeError, LookupError
        ):  # Nothing has checked it.
            if schema is not None:
                actions = spec.actions if spec.action_arg in schema.get("properties", ()) else {}
                live = replace(spec, input_schema=schema, schema={}, actions=actions)
                signature = Signature(tool, live, listed)
        signature = signature or Signature(tool, spec)
        if len(self._signatures) >= MAX_SIGNATURES:
            self._signatures.clear()
        self._signatures[tool] = definition, signature
        return signature

    def reader(
        self, request: Request, tools: Iterable[str] | None, define: Define | None = None
    ) -> Reader:
        """Who is behind a request. `tools` are the registered names, or None if not known."""
        try:
            answers = [_now(ask(request)) if callable(ask) else ask for ask in self._questions]
            return self._reader(tools, define, *answers)
        except Exception as error:
            return self._stranger(error)

    async def areader(
        self, request: Request, tools: Iterable[str] | None, define: Define | None = None
    ) -> Reader:
        try:
            answers = [
                await ask_about(request, ask) if callable(ask) else ask for ask in self._questions
            ]
            return self._reader(tools, define, *answers)
        except Exception as error:
            return self._stranger(error)

    def _reader(
        self, tools: Iterable[str] | None, define: Define | None, audience: Any, role: Any, key: Any
    ) -> Reader:
        registered = None if tools is None else tuple(tools)
        given = (audience, role, registered, self.hints._engine)
        latest = self._latest
        if latest[0] != given:
            latest = self._latest = (given, *self._narrowed(audience, role, registered))
        key = None if key is None else str(key) or None
        if key is not None and len(key) > MAX_KEY:
            key = blake2b(key.encode(errors="surrogatepass")).hexdigest()

        def signature(tool: str) -> Signature:
            spellings = (self._names.get(tool), self._fixed.names.get(tool), tool)
            name = next((name for name in spellings if name and name in (registered or ())), None)
            return self._signature(tool, define(name) if define and name else UNDEFINED)

        return Reader(self.hints, latest[1], latest[2], self._store, key, signature)

    def _narrowed(
        self, audience: Audience, role: str | None, registered: Iterable[str] | None
    ) -> tuple[Audience, Collection[str]]:
        names = {**self._names, **audience.names}
        tools = self.hints.tools if registered is None else [*map(self.catalog_name, registered)]
        offered: Collection[str] | None
        if audience.tools is None:
            offered = None if set(tools).issuperset(self.hints.tools) else frozenset(tools)
        else:
            real = {*tools, *(names.get(tool, tool) for tool in tools)}
            offered = {n for n in audience.tools if n in real or n.rpartition(":")[0] in real}
        role = audience.role if role is None else role
        return replace(audience, tools=offered, role=role, names=names), tools

    def _stranger(self, error: Exception) -> Reader:
        if self.hints._engine.strict:
            raise error
        warn(f"a callback failed, so this result gets only its vital hints: {error!r}")
        # Any other hint might be one that this reader must not see.
        nobody = Audience(tools=(), role="", verbosity=self._fixed.verbosity, max_tokens=0)
        signature = self.hints._engine.program.signature
        return Reader(self.hints, nobody, (), self._store, None, signature, stranger=True)

    def check(self, registered: Mapping[str, Schema | None], *, whole: bool = True) -> None:
        """Warn, once, if the catalog disagrees with the registered tools and their schemas.

        Unless these are the `whole` set, the catalog's other tools are not missed.
        """
        if not self.checked:
            self.checked = True
            if found := "; ".join(self._disagreements(registered, whole)):
                warn(f"the catalog and the registered tools disagree: {found}")

    def _disagreements(self, registered: Mapping[str, Schema | None], whole: bool) -> Iterator[str]:
        program = self.hints._engine.program
        schemas = {self.catalog_name(name): schema for name, schema in registered.items()}
        listed = program.catalog.tools
        served = replace(self._fixed, role=None, names={**self._names, **self._fixed.names})
        expected = [tool for tool in listed if whole and self.hints.permits(served, tool)]
        if absent := [tool for tool in expected if tool not in schemas]:
            yield f"not registered: {', '.join(absent)}"
        named = served.tools or ()  # To name a tool in the audience is to know of it.
        if foreign := [tool for tool in schemas if tool not in listed and tool not in named]:
            yield f"not in the catalog: {', '.join(foreign)}"
        for tool in filter(schemas.get, listed):
            ours, theirs = program.signature(tool), self._signature(tool, Definition(schemas[tool]))
            if lacking := [name for name in ours.arguments if not theirs.takes(name)]:
                yield f"{tool} does not take {', '.join(lacking)}"
            if extra := [name for name in theirs.arguments if not ours.takes(name)]:
                yield f"{tool} also takes {', '.join(extra)}"


async def ask_about(request: Request, ask: Callable[[Request], Any]) -> Any:
    answer = ask(request)
    return await answer if answer is not None and isawaitable(answer) else answer


def _now(answer: object) -> object:
    if iscoroutine(answer):
        answer.close()
        raise TypeError("a synchronous call cannot wait for an async callback")
    return answer
