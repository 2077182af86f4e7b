"""From a catalog to one typed Python module."""
