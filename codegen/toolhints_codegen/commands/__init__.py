"""One module for each command, with a function `command`.

Every run imports all of them, so a slow import belongs inside the function.
"""

from typing import Annotated

import typer

CatalogArgument = Annotated[
    str,
    typer.Argument(
        metavar="CATALOG", help="A JSON, TOML or YAML file, or the name of a bundled catalog."
    ),
]
