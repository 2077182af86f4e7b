"""The `toolhints` command."""

import sys
from importlib.util import find_spec

_CLI_PACKAGES = ("typer", "datamodel_code_generator", "jsonschema", "yaml", "tomlkit")


def main() -> None:
    if sys.version_info < (3, 11):
        print(
            "The toolhints command needs Python 3.11 or later. The modules it writes run on 3.10.",
            file=sys.stderr,
        )
        sys.exit(2)
    if missing := [name for name in _CLI_PACKAGES if find_spec(name) is None]:
        print(
            f"The toolhints command needs its `cli` extra (missing: {', '.join(missing)}).\n"
            "Install it from where you installed toolhints:\n"
            '    pip install "/path/to/toolhints[cli]"\n'
            '    pip install "toolhints[cli] @ git+URL"',
            file=sys.stderr,
        )
        sys.exit(2)
    from toolhints_codegen.cli import app

    for stream in (sys.stdout, sys.stderr):
        # Catalogs come in any script, and a console's encoding may not.
        getattr(stream, "reconfigure", dict)(errors="backslashreplace")
    app(prog_name="toolhints")


if __name__ == "__main__":
    main()
