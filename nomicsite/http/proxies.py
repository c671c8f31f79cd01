"""What a request really was, before a reverse proxy passed it on."""

from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

Networks = Sequence[IPv4Network | IPv6Network]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_among(text: str, proxies: Networks) -> bool:
    address = _address(text)
    return address is not None and any(address in network for network in proxies)


def client_of(peer: str, forwarded_for: str, proxies: Networks) -> str:
    """Each proxy adds its own client at the right. Whatever is left of the first stranger is only that stranger's word."""
    client = peer
    for hop in reversed(forwarded_for.split(",")):
        if not _is_among(client, proxies) or _address(hop) is None:
            break
        client = str(_address(hop))
    return client


class ProxyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.site = urlsplit(settings.SITE_URL)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta, proxies, scheme = request.META, settings.TRUSTED_PROXIES, None
        if proxies and _is_among(meta.get("REMOTE_ADDR", ""), proxies):
            meta["REMOTE_ADDR"] = client_of(meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_FOR", ""), proxies)
            scheme = meta.get("HTTP_X_FORWARDED_PROTO")
        if scheme != "http" and split_domain_port(meta.get("HTTP_HOST", ""))[0] == self.site.hostname:
            # Unless a proxy says otherwise, so that one which says nothing causes no endless redirect.
            scheme = "https" if self.site.scheme == "https" else scheme
        if scheme == "https":
            meta["wsgi.url_scheme"] = scheme
        return self.get_response(request)
