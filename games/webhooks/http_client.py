"""One request to a checked address, within a time limit. It follows no redirect, and uses no proxy."""

import contextlib
import functools
import http.client
import socket
import ssl
import threading
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import SplitResult, urlsplit

from games.webhooks import addresses
from games.webhooks.retries import Answer

CONNECT_SECONDS = 5
ADDRESSES_TRIED = 3
ANSWER_SECONDS = 15
# Discord answers with the whole message.
BODY_BYTES = 65_536


def post(
    url: str,
    headers: Mapping[str, str],
    body: bytes,
    allowed: addresses.Networks,
    resolve: addresses.Resolver = addresses.look_up,
    *,
    wants_body: bool = False,
    method: str = "POST",
) -> Answer:
    parts, late = urlsplit(url), threading.Event()
    port = parts.port or (443 if parts.scheme == "https" else 80)
    try:
        found = addresses.to_call(parts.hostname or "", allowed, resolve)
        with _connected(found[:ADDRESSES_TRIED], port) as line, _time_limit(line, late):
            answer = _exchange(line, method, parts, headers, body, wants_body)
        if not late.is_set():
            return answer
    except addresses.ForbiddenAddress as barred:
        return Answer(fault=str(barred))
    except (OSError, http.client.HTTPException, ValueError) as error:
        if not late.is_set():
            return Answer(fault=_told(error))
    return Answer(fault=_told(TimeoutError()))


def _told(error: Exception) -> str:
    """In our own words: the log never repeats what the receiver sent."""
    match error:
        case socket.gaierror():
            return "Its name could not be looked up."
        case ssl.SSLCertVerificationError():
            return "Its certificate is not to be trusted."
        case TimeoutError():
            return "It did not answer in time."
        case ConnectionRefusedError():
            return "It refused the connection."
        case _:
            return "The connection failed, or the answer was not HTTP."


def _connected(found: Sequence[str], port: int) -> socket.socket:
    for address in found[:-1]:
        with contextlib.suppress(OSError):
            return socket.create_connection((address, port), CONNECT_SECONDS)
    return socket.create_connection((found[-1], port), CONNECT_SECONDS)


@contextlib.contextmanager
def _time_limit(line: socket.socket, late: threading.Event) -> Iterator[None]:
    """A socket's own timeout starts again with each byte, so an answer that trickles would never meet it."""

    def cut() -> None:
        late.set()
        with contextlib.suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    line.settimeout(ANSWER_SECONDS)
    # TLS takes the first socket object over.
    with line.dup() as twin:
        timer = threading.Timer(ANSWER_SECONDS, cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


@functools.cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _exchange(
    line: socket.socket, method: str, parts: SplitResult, headers: Mapping[str, str], body: bytes, wants_body: bool
) -> Answer:
    with contextlib.closing(http.client.HTTPConnection(parts.netloc)) as link:
        link.auto_open = 0
        link.sock = _tls().wrap_socket(line, server_hostname=parts.hostname) if parts.scheme == "https" else line
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        link.request(method, target, body, {"Host": parts.netloc, **headers})
        with link.getresponse() as response:
            said = {name.lower(): value for name, value in response.getheaders()}
            content = response.read(BODY_BYTES) if wants_body or response.status == 429 else b""
            return Answer(response.status, "", said, content)
