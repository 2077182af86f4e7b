"""Bring hints to the model. Each framework has a module here, behind an extra of its name."""

from toolhints.adapter._adviser import Options
from toolhints.adapter._definitions import parse_call
from toolhints.adapter._stores import ConversationStore, MemoryStore
from toolhints.integrations._functions import hinted

__all__ = ["ConversationStore", "MemoryStore", "Options", "hinted", "parse_call"]
