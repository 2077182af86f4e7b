"""The JSON Schema of the catalog format, for editors. Run as a module, it prints the schema."""

import json
import sys

import msgspec

from toolhints._catalog.model import Catalog


def format_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | msgspec.json.schema(Catalog), indent=2) + "\n"


if __name__ == "__main__":
    sys.stdout.write(format_schema())
