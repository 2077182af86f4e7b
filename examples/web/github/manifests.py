"""What the well-known files of a repository say about it."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Final

import msgspec
from msgspec import Struct, field

from examples.web.errors import ToolError


class Package(Struct, omit_defaults=True):
    name: str | None = None
    version: str | None = None
    dependencies: list[str] = []
    scripts: dict[str, str] = {}


class _Json(Struct):
    """package.json and composer.json."""

    name: str | None = None
    version: str | None = None
    dependencies: dict[str, str] = {}
    require: dict[str, str] = {}
    scripts: dict[str, object] = {}


class _Table(Struct):
    """A TOML table in which a value may point elsewhere, as `version.workspace = true` does."""

    name: str | None = None
    version: object = None
    dependencies: list[str] | dict[str, object] = []
    scripts: dict[str, object] = {}


class _Tools(Struct):
    poetry: _Table = field(default_factory=_Table)


class _Toml(Struct):
    """pyproject.toml and Cargo.toml."""

    project: _Table | None = None
    package: _Table | None = None
    tool: _Tools = field(default_factory=_Tools)
    dependencies: dict[str, object] = {}


def _from_json(text: str) -> Package:
    found = msgspec.json.decode(text, type=_Json)
    dependencies = _pairs(found.dependencies or found.require)
    return Package(found.name, found.version, dependencies, _commands(found.scripts))


def _from_toml(text: str) -> Package:
    found = msgspec.convert(tomllib.loads(text), _Toml)
    table = found.project or found.package or found.tool.poetry
    needs = table.dependencies or found.dependencies
    return Package(
        table.name,
        table.version if isinstance(table.version, str) else None,
        needs if isinstance(needs, list) else _pairs(needs),
        _commands(table.scripts),
    )


def _from_go_mod(text: str) -> Package:
    name, block, needs = None, None, []
    for line in text.splitlines():
        match line.partition("//")[0].split():
            case ["module", module]:
                name = module
            case [directive, "("]:
                block = directive
            case [")"]:
                block = None
            case ["require", module, version]:
                needs.append(f"{module} {version}")
            case [module, version] if block == "require":
                needs.append(f"{module} {version}")
    return Package(name, dependencies=needs)


def _from_requirements(text: str) -> Package:
    lines = (re.split(r"\s#|\\$", line)[0].strip() for line in text.splitlines())
    return Package(dependencies=[line for line in lines if line[:1].isalnum()])


def _pairs(dependencies: Mapping[str, object]) -> list[str]:
    versions = {n: v.get("version") if isinstance(v, dict) else v for n, v in dependencies.items()}
    optional = {n for n, v in dependencies.items() if isinstance(v, dict) and v.get("optional")}
    return [
        (f"{name} {v}" if isinstance(v, str) else name) + " (optional)" * (name in optional)
        for name, v in versions.items()
    ]


def _commands(scripts: dict[str, object]) -> dict[str, str]:
    return {name: command for name, command in scripts.items() if isinstance(command, str)}


_MANIFESTS: Final[dict[str, Callable[[str], Package]]] = {
    "pyproject.toml": _from_toml,
    "Cargo.toml": _from_toml,
    "go.mod": _from_go_mod,
    "composer.json": _from_json,
    "package.json": _from_json,
    "requirements.txt": _from_requirements,
}
_STACK: Final = {
    "Python": "pyproject.toml setup.py requirements.txt",
    "Cargo": "Cargo.toml",
    "Go modules": "go.mod",
    "Composer": "composer.json",
    "Node.js": "package.json",
    "TypeScript": "tsconfig.json",
    "Bundler": "Gemfile",
    "Maven": "pom.xml",
    "Gradle": "build.gradle*",
    "CMake": "CMakeLists.txt",
    "Make": "Makefile",
    "Docker": "Dockerfile *compose.y*ml",
}
_CONFIG: Final = (
    "Dockerfile *compose.y*ml Makefile CMakeLists.txt tsconfig*.json *.config.* .eslintrc* "
    ".prettierrc* .editorconfig .env.example .pre-commit-config.yaml .gitlab-ci.yml *ruff.toml "
    "*.ini setup.cfg noxfile.py *rustfmt.toml .golangci.y*ml"
)


def manifests(names: Iterable[str]) -> list[str]:
    """The names that are package manifests, the most telling one first."""
    present = set(names)
    return [name for name in _MANIFESTS if name in present]


def read_package(name: str, text: str) -> Package:
    try:
        return _MANIFESTS[name](text)
    except (msgspec.DecodeError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise ToolError("malformed", f"{name} is not valid: {error}") from None


def stack(names: list[str]) -> list[str]:
    """The build tools that these file names give away."""
    return [tool for tool, patterns in _STACK.items() if any(_fits(n, patterns) for n in names)]


def is_config(name: str) -> bool:
    return _fits(name, _CONFIG)


def _fits(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())
