"""Which addresses may be fetched. Nothing here opens a socket or resolves a name."""

import re
import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Final, TypeAlias

import httpx

from examples.web.errors import ToolError

Address: TypeAlias = IPv4Address | IPv6Address
Network: TypeAlias = IPv4Network | IPv6Network

_HOST_NAME: Final = re.compile(rb"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
_NAT64: Final = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST: Final = IPv6Network("2000::/3")
# `is_global` passes these, on some Python versions or on all.
_NOT_PUBLIC: Final = (
    IPv4Network("192.0.0.0/24"),  # Protocol assignments.
    IPv4Network("168.63.129.16/32"),  # Azure's platform services.
    IPv4Network("224.0.0.0/4"),  # Multicast.
    IPv6Network("2002::/16"),  # 6to4, which a relay may deliver to any IPv4 address.
)


def parse_url(text: str) -> httpx.URL:
    """An absolute http or https address without credentials, less its fragment."""
    try:
        url = httpx.URL(text.strip()).copy_with(fragment=None)
        host = url.host
    except (httpx.InvalidURL, UnicodeError):
        raise ToolError("bad_address", "That is not a valid address.") from None
    if url.scheme not in ("http", "https"):
        raise ToolError("bad_address", "The address must start with http:// or https://.")
    if url.userinfo:
        raise ToolError("bad_address", "The address must not hold a user name or password.")
    if not (":" in host or _HOST_NAME.fullmatch(url.raw_host)):
        raise ToolError("bad_address", "The address has no valid host.")
    if url.port is not None and not 0 < url.port < 65_536:
        raise ToolError("bad_address", "The port must be from 1 to 65535.")
    return url


def literal_address(host: str) -> Address | None:
    """The address that a host spells out, also as `127.1`, `0x7f000001` or `2130706433`."""
    try:
        return ip_address(host)
    except ValueError:
        pass
    try:
        return IPv4Address(socket.inet_aton(host.removesuffix(".")))
    except (OSError, ValueError):
        return None


def is_permitted(address: Address, allowed: Collection[Network] = ()) -> bool:
    """Whether an address is on the public internet, or in a network that the operator allows."""
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    if any(address in network for network in allowed):
        return True
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not any(address in network for network in _NOT_PUBLIC)
