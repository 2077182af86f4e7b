"""A search tool and an agent that does nothing but follow its hints."""
