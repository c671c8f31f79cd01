"""Reading the environment, with a fault told in a line that names the variable."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    """As it is written, less any space around it. django-environ would take one that begins with $ for another's name."""
    return os.environ.get(name, "").strip()


def items(name: str) -> list[str]:
    """With commas or spaces between them."""
    return text(name).replace(",", " ").split()


def count(name: str, default: int) -> int:
    given = text(name) or str(default)
    if not re.fullmatch("[1-9][0-9]{0,2}", given):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to 999, and not {given!r}.")
    return int(given)


def count_or_never(name: str, default: int) -> int | None:
    if text(name).lower() == "never":
        return None
    try:
        return count(name, default)
    except ImproperlyConfigured:
        raise ImproperlyConfigured(
            f"{name} must be never or a whole number from 1 to 999, and not {text(name)!r}."
        ) from None


def address(name: str) -> SplitResult:
    try:
        parts = urlsplit(text(name))
        _ = parts.port
    except ValueError:
        # Python's own message would quote part of a password.
        raise ImproperlyConfigured(
            f"{name} cannot be read as a URL. Check its port, and write any / # ? or [ in a password as a %-code."
        ) from None
    return parts


def choice(name: str, default: str, *others: str) -> str:
    given = (text(name) or default).lower()
    if given not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be {' or '.join([default, *others])}, and not {given!r}.")
    return given


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in items(name)]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} takes addresses or networks, such as ::1,10.0.0.0/8, but {error}."
        ) from None
