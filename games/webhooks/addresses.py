"""Which addresses a webhook may call. Any player can name one, so the site's own network must be out of reach."""

import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

Networks = Sequence[IPv4Network | IPv6Network]
Resolver = Callable[[str], Sequence[str]]

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Tunnels and reserved blocks, which some versions of Python call global.
SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")]
NOT_PUBLIC = "is not a public address, and this site's operator has not allowed it."


class ForbiddenAddress(ValueError):
    pass


def may_call(text: str, allowed: Networks) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in NAT64):
        address = IPv4Address(address.packed[-4:])
    if any(address in network for network in allowed):
        return True
    if address.is_multicast or any(address in network for network in SPECIAL):
        return False
    return address.is_global and (address.version == 4 or address in GLOBAL_UNICAST)


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def to_call(host: str, allowed: Networks, resolve: Resolver) -> list[str]:
    """The caller connects to these very addresses, and never looks the name up again. Raises ForbiddenAddress or OSError."""
    found = [address for address in resolve(host) if may_call(address, allowed)]
    if not found:
        raise ForbiddenAddress(f"{host} {NOT_PUBLIC}")
    return found


def check_url(url: str, allowed: Networks) -> None:
    """What can be told without a look-up. Raises ValueError, in words for the player."""
    if not (url.isascii() and url.isprintable()) or " " in url:
        raise ValueError("Write spaces and letters beyond ASCII as %-codes, and a host's name in its xn-- form.")
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.port != 0 and (parts.hostname or "").encode("idna")
    except ValueError:
        whole = False
    if not whole:
        raise ValueError("Give a whole address, such as https://example.org/hook.")
    if parts.username is not None:
        raise ValueError("An address cannot hold a name and password. Check the signature instead.")
    try:
        barred = not may_call(parts.hostname or "", allowed)
    except ValueError:
        return
    if barred:
        raise ForbiddenAddress(f"{parts.hostname} {NOT_PUBLIC}")
