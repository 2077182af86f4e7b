"""From a `Catalog` to a `Program`: closures and templates, checked as they are built."""
