"""The reader of one request."""

from collections.abc import Callable, Collection
from typing import Any, Generic, TypeVar

from msgspec import Struct

from toolhints._compile.signatures import Signature
from toolhints._hints import Hints
from toolhints._runtime.advice import Advice
from toolhints._runtime.audience import Audience
from toolhints._runtime.bulk import BulkResult
from toolhints._runtime.conversation import Conversation
from toolhints._runtime.facts import warn
from toolhints._runtime.results import Result
from toolhints.adapter._stores import ConversationStore

Advised = TypeVar("Advised", bound=Advice | Result[Any] | BulkResult[Any])


class Reader(Struct, frozen=True):
    """`tools` are the registered ones, by catalog name. Without a `key` nothing is remembered.

    `signature` gives a tool as it is registered. A `stranger` is one whose callbacks failed.
    """

    hints: Hints
    audience: Audience
    tools: Collection[str]
    store: ConversationStore
    key: str | None
    signature: Callable[[str], Signature]
    stranger: bool = False

    def tailor(self, advised: Advised) -> Advised:
        """What this reader should get. It counts as one call of their conversation."""
        change = _Tailoring(self, advised)
        if self.key is None:
            return change(None)
        try:
            return self.store.update(self.key, change)
        except Exception as error:
            return change.despite(error)

    async def atailor(self, advised: Advised) -> Advised:
        change = _Tailoring(self, advised)
        if self.key is None:
            return change(None)
        try:
            return await self.store.aupdate(self.key, change)
        except Exception as error:
            return change.despite(error)


class _Tailoring(Struct, Generic[Advised]):
    """The change that a store makes. It keeps its outcome, in case saving fails."""

    reader: Reader
    advised: Advised
    tailored: Advised | None = None

    def __call__(self, conversation: Conversation | None) -> Advised:
        advised: Any = self.advised  # The overloads of `tailor` do not take their union.
        tailored: Advised = self.reader.hints.tailor(
            advised, self.reader.audience, conversation=conversation
        )
        self.tailored = tailored
        return tailored

    def despite(self, error: Exception) -> Advised:
        tailored = self(None) if self.tailored is None else self.tailored
        warn(f"the conversation store failed and was skipped: {error!r}")
        return tailored
