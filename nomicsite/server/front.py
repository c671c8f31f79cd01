"""What stands between the web server and Django. It does all the waiting for clients, so that no thread does any.

Django's own ASGI handler would do that too, but it gives each request a new thread and so a new database connection,
with no limit on their number and none on a body's size or time.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpResponse

from games.engine.infra import outages
from games.rest.problems import problem
from nomicsite.server import request_bodies
from nomicsite.server.lanes import Lanes, lane_of
from nomicsite.server.request_bodies import ClientLeft, NoRoom, Receive, RequestBodies
from nomicsite.server.wsgi_call import Application, WSGICall, environ_of

Send = Callable[[dict[str, Any]], Awaitable[None]]

STALLED_DOWNLOAD_SECONDS = 120
READING = ("GET", "HEAD")


class Front:
    """An ASGI application."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.lanes = Lanes()
        self.bodies = RequestBodies()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        with self.bodies.room_for_one() as body, contextlib.suppress(ClientLeft):
            try:
                await self.bodies.read(receive, body, environ)
            except TimeoutError:
                await _refuse(send, _stalled())
            except NoRoom:
                await _refuse(send, _no_room())
            else:
                await self._answer(WSGICall(self.application, environ), receive, send)

    async def _answer(self, call: WSGICall, receive: Receive, send: Send) -> None:
        lane = self.lanes.named(lane_of(call.environ))
        client = Client(receive)
        try:
            # What was sent is done even if its sender has not waited, but a page that nobody will read is not made.
            if lane.locked() and call.environ["REQUEST_METHOD"] in READING:
                client.watch()
            async with lane:
                client.check()
                piece = await self.lanes.run(call.first_piece)
            await send({"type": "http.response.start", "status": call.status, "headers": call.headers})
            while call.has_more:
                client.watch()
                await _send_piece(send, piece)
                async with lane:
                    client.check()
                    piece = await self.lanes.run(call.next_piece)
            await send({"type": "http.response.body", "body": piece})
        finally:
            client.forget()
            if call.has_more:
                await self.lanes.run(call.close)


class Client:
    """Finds out whether whoever asked is still there."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._leaving: asyncio.Task[None] | None = None

    def watch(self) -> None:
        self._leaving = self._leaving or asyncio.create_task(self._until_gone())

    async def _until_gone(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    def check(self) -> None:
        if self._leaving and self._leaving.done():
            raise ClientLeft

    def forget(self) -> None:
        if self._leaving:
            self._leaving.cancel()


async def _send_piece(send: Send, piece: bytes) -> None:
    try:
        async with asyncio.timeout(STALLED_DOWNLOAD_SECONDS):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    except TimeoutError:
        raise ClientLeft from None


def _stalled() -> HttpResponse:
    detail = f"No more of the request came for {request_bodies.STALLED_SECONDS} seconds, so nothing was done."
    return problem(408, "stalled", detail)


def _no_room() -> HttpResponse:
    response = problem(503, "no_room", "The site has no room for this upload just now. Send it again in a moment.")
    response["Retry-After"] = outages.RETRY_SECONDS
    return response


async def _refuse(send: Send, response: HttpResponse) -> None:
    response["Connection"] = "close"
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
