"""The guard as a pure function: no test here opens a socket or resolves a name."""

from ipaddress import IPv6Address, ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.web.errors import ToolError
from examples.web.guard import is_permitted, literal_address, parse_url

NOT_PUBLIC = """
    127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1
    169.254.169.254 100.64.0.1 100.100.100.200 168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1 ff0e::1 2001:db8::1
    ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::ffff:0:10.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1
    64:ff9b:1::1 2002:7f00:1:: 2001:0:4136:e378:8000:63bf:3fff:fdd2
    127.1 127.0.1 2130706433 0x7f000001 0X7F.1 0177.0.0.1 017700000001 0 127.0.0.1. 0xa9fea9fe
    169.254.43518 127.000.000.001
"""
PUBLIC = "93.184.216.34 172.32.0.1 2606:4700::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822 0x5db8d822"


@pytest.mark.parametrize("host", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused(host):
    assert not is_permitted(literal_address(host))


@pytest.mark.parametrize("host", PUBLIC.split())
def test_a_public_address_passes(host):
    assert is_permitted(literal_address(host))


@pytest.mark.parametrize("host", ["example.com", "localhost", "1.2.3.4.example", "0x.example", ""])
def test_a_name_is_not_an_address(host):
    assert literal_address(host) is None


@given(st.ip_addresses(v=4))
def test_every_spelling_of_an_address_gets_its_verdict(address):
    number, octets = int(address), address.packed
    spellings = [str(number), hex(number), ".".join(f"0{octet:o}" for octet in octets)]
    assert {literal_address(spelling) for spelling in spellings} == {address}
    for prefix in ("::ffff:", "64:ff9b::"):
        assert is_permitted(IPv6Address(f"{prefix}{address}")) == is_permitted(address)


def test_an_allowed_network_lets_in_its_own_addresses_only():
    allowed = [ip_network("10.1.0.0/16")]
    hosts = ["10.1.2.3", "::ffff:10.1.2.3", "10.2.0.1", "::1"]
    assert [is_permitted(ip_address(h), allowed) for h in hosts] == [True, True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "example.com/page",
        "file:///etc/hosts",
        "ftp://example.com/",
        "javascript:alert(1)",
        "http://",
        "http:///path",
        "http://user:secret@example.com/",
        "http://example.com\\@other.example/",
        "http://exa mple.com/",
        "http://example..com/",
        "http://%31%32%37.0.0.1/",
        "http://example.com:0/",
        "http://example.com:99999/",
        "http://example.com/\r\nHost: other",
        "http://[::1/",
        "http://xn--a/",
        "http://example.com/\ud800",
    ],
    ids=ascii,
)
def test_a_bad_address_is_refused_without_repeating_it(text):
    with pytest.raises(ToolError) as raised:
        parse_url(text)
    assert raised.value.kind == "bad_address"
    assert "secret" not in str(raised.value)


def test_a_good_address_is_normalised():
    assert parse_url(" HTTPS://Bücher.Example/a b#top ") == "https://xn--bcher-kva.example/a%20b"
