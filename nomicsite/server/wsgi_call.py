"""One call of a WSGI application, whose answer is taken a piece at a time, on any thread."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import unquote_to_bytes

Application = Callable[[dict[str, Any], Callable[..., Any]], Iterable[bytes]]

PIECE_BYTES = 65_536
# A piece that is slow to make is sent short, so that the lane's other requests have their turn.
PIECE_SECONDS = 0.05
NOT_PREFIXED = ("CONTENT_TYPE", "CONTENT_LENGTH")


def environ_of(scope: dict[str, Any]) -> dict[str, Any]:
    """All but its body, from an ASGI scope."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # Otherwise X_Forwarded_For, which a proxy passes on, would pose as the proxy's own X-Forwarded-For.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key not in NOT_PREFIXED:
            key = f"HTTP_{key}"
        text = value.decode("latin-1")
        if key in environ:
            separator = "; " if key == "HTTP_COOKIE" else ","
            text = f"{environ[key]}{separator}{text}"
        environ[key] = text
    return environ


class WSGICall:
    def __init__(self, application: Application, environ: dict[str, Any]) -> None:
        self.application = application
        self.environ = environ
        self.status = 500
        self.headers: list[tuple[bytes, bytes]] = []
        self.has_more = False
        self._response: Iterable[bytes] = ()
        self._parts: Iterator[bytes] = iter(())

    def first_piece(self) -> bytes:
        """Nearly always the whole answer."""
        self._response = self.application(self.environ, self._start_response)
        self._parts = iter(self._response)
        self.has_more = True
        return self.next_piece()

    def _start_response(self, status: str, headers: list[tuple[str, str]], *_: object) -> None:
        self.status = int(status.partition(" ")[0])
        self.headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]

    def next_piece(self) -> bytes:
        piece = bytearray()
        stops = time.monotonic() + PIECE_SECONDS
        try:
            for part in self._parts:
                piece += part
                if len(piece) >= PIECE_BYTES or time.monotonic() >= stops:
                    return bytes(piece)
        except BaseException:
            self.close()
            raise
        self.close()
        return bytes(piece)

    def close(self) -> None:
        self.has_more = False
        if close := getattr(self._response, "close", None):
            close()
