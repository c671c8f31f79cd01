"""A request's body is read whole before the request takes a thread, so a stalled upload holds only its socket."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from nomicsite.http import body_size

Receive = Callable[[], Awaitable[dict[str, Any]]]

STALLED_SECONDS = 30
IN_MEMORY_BYTES = 262_144
# Of all the bodies that are too large for memory, together.
ON_DISK_BYTES = 1_000_000_000
# If a body is left unread, nginx gives 502 and a browser loses our answer. So this much past the limit is thrown away.
DISCARDED_BYTES = 64_000_000


class ClientLeft(Exception):
    pass


class NoRoom(Exception):
    pass


class RequestBodies:
    """For one event loop."""

    def __init__(self) -> None:
        self._on_disk: dict[IO[bytes], int] = {}

    @contextlib.contextmanager
    def room_for_one(self) -> Iterator[IO[bytes]]:
        body = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        try:
            yield body
        finally:
            self._on_disk.pop(body, None)
            # On a full disk, closing fails as the write did.
            with contextlib.suppress(OSError):
                body.close()

    async def read(self, receive: Receive, body: IO[bytes], environ: dict[str, Any]) -> None:
        """Puts it in the environ. Django refuses one that is too large, by its length.

        Raises TimeoutError, ClientLeft or NoRoom.
        """
        environ["wsgi.input"] = body
        declared = environ.get("CONTENT_LENGTH", "")
        is_chunked = "HTTP_TRANSFER_ENCODING" in environ
        if not is_chunked and declared in ("", "0"):
            return
        most_kept = body_size.most_bytes(environ)
        if declared.isdecimal() and float(declared) > most_kept + DISCARDED_BYTES:
            return
        length = 0
        has_more = True
        while has_more and length <= most_kept + DISCARDED_BYTES:
            async with asyncio.timeout(STALLED_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ClientLeft
            if length <= most_kept:
                self._keep(body, message["body"])
            length += len(message["body"])
            has_more = message.get("more_body", False)
        if declared.isdecimal() and length < float(declared):
            raise ClientLeft
        body.seek(0)
        # Django would take a body that is sent in chunks, with no length, for an empty one.
        environ["CONTENT_LENGTH"] = str(length)

    def _keep(self, body: IO[bytes], piece: bytes) -> None:
        size = body.tell() + len(piece)
        if size > IN_MEMORY_BYTES:
            self._on_disk[body] = size
            if sum(self._on_disk.values()) > ON_DISK_BYTES:
                raise NoRoom
        try:
            body.write(piece)
            body.flush()
        except OSError as error:
            raise NoRoom from error
