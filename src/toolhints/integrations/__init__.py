"""Bring hints to the model. Each framework has a module here, behind an extra of its name."""

from toolhints.integrations._adviser import Options
from toolhints.integrations._definitions import parse_call
from toolhints.integrations._functions import hinted
from toolhints.integrations._stores import ConversationStore, MemoryStore

__all__ = ["ConversationStore", "MemoryStore", "Options", "hinted", "parse_call"]
