"""Where conversations are kept between calls."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Protocol, TypeVar

from toolhints._runtime.conversation import Conversation

T = TypeVar("T")


class ConversationStore(Protocol):
    """Conversations by key.

    An update loads the conversation or starts one, calls `change` with it, saves it, and returns
    what `change` returned. `change` does no I/O. To keep replicas from overwriting each other a
    store may hold a lock, or call `change` again on a fresh copy; observers see every attempt.

    A store that is down calls `change(None)`, and nothing is suppressed. One that raises is logged
    and treated alike.
    """

    def update(self, key: str, change: Callable[[Conversation | None], T], /) -> T:
        """Load, change and save one conversation."""
        ...

    async def aupdate(self, key: str, change: Callable[[Conversation | None], T], /) -> T:
        """The same, without blocking the event loop."""
        ...


class MemoryStore:
    """This process's conversations. Past `capacity`, the one unused for longest is forgotten."""

    def __init__(self, capacity: int = 1_000, *, repeat_after: int = 100) -> None:
        if capacity < 1:
            raise ValueError(f"capacity must be 1 or more, not {capacity}")
        Conversation(repeat_after=repeat_after)  # Refuses a bad value now, not on the first call.
        self._capacity, self._repeat_after = capacity, repeat_after
        self._conversations: OrderedDict[str, Conversation] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._conversations)

    def update(self, key: str, change: Callable[[Conversation], T], /) -> T:
        """Call `change` with the conversation of this key."""
        with self._lock:
            conversation = self._conversations.get(key)
            if conversation is None:
                conversation = Conversation(repeat_after=self._repeat_after)
                self._conversations[key] = conversation
                if len(self._conversations) > self._capacity:
                    self._conversations.popitem(last=False)
            else:
                self._conversations.move_to_end(key)
        return change(conversation)

    async def aupdate(self, key: str, change: Callable[[Conversation], T], /) -> T:
        """The same: there is nothing to wait for."""
        return self.update(key, change)
