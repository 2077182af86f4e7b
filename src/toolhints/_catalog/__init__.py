"""From a file to a `Catalog`: the format, its readers and its diagnostics."""
