"""Where the back ends are, and what may be fetched."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_network
from typing import Final, Self

from examples.web.errors import ToolError
from examples.web.guard import Network, parse_url

_GITHUB: Final = {
    "WEB_GITHUB_URL": "https://github.com",
    "WEB_GITHUB_API_URL": "https://api.github.com",
    "WEB_GITHUB_RAW_URL": "https://raw.githubusercontent.com",
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Base addresses have no final slash. Timeouts are in seconds, for a whole request."""

    search_url: str | None
    github_url: str
    github_api_url: str
    github_raw_url: str
    github_token: str | None = field(default=None, repr=False)
    allowed: tuple[Network, ...] = ()
    search_timeout: float = 15
    fetch_timeout: float = 15
    github_timeout: float = 10

    @classmethod
    def from_environment(cls, environ: Mapping[str, str]) -> Self:
        """Raises `ValueError`, which names the variable at fault."""
        given = {name: value.strip() for name, value in environ.items() if value.strip()}
        # With only some of them set, a private server's token or names would go to github.com.
        if 0 < len(_GITHUB.keys() & given.keys()) < len(_GITHUB):
            raise ValueError(f"set all of {', '.join(_GITHUB)}, or none")
        site, api, raw = (_base(name, given.get(name, url)) for name, url in _GITHUB.items())
        search, token = given.get("WEB_SEARCH_URL"), given.get("WEB_GITHUB_TOKEN")
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError("WEB_GITHUB_TOKEN holds a character that no token has")
        try:
            allowed = tuple(map(ip_network, given.get("WEB_ALLOW", "").replace(",", " ").split()))
        except ValueError as error:
            raise ValueError(f"WEB_ALLOW: {error}") from None
        return cls(
            search_url=search and _base("WEB_SEARCH_URL", search),
            github_url=site,
            github_api_url=api,
            github_raw_url=raw,
            github_token=token,
            allowed=allowed,
        )


def _base(name: str, value: str) -> str:
    try:
        url = parse_url(value)
    except ToolError as error:
        raise ValueError(f"{name}: {error}") from None
    return str(url.copy_with(query=None)).rstrip("/")
