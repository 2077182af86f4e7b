"""The linter behind `toolhints check`."""
