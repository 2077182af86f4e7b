"""The generator, the linter and the command line."""
