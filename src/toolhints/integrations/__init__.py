"""Bring hints to the model. Each framework has a module here, behind an extra of its name."""

from toolhints.adapter import ConversationStore, MemoryStore, Options, parse_call
from toolhints.integrations._functions import hinted

__all__ = ["ConversationStore", "MemoryStore", "Options", "hinted", "parse_call"]
