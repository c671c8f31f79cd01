"""Clients that are slow, or very many."""

import contextlib
import socket
import time

from bench import talk
from bench.hosting import Server
from bench.neighbours.scenes import Disturbance, Reply, ask, at_once, does, new_game, scene, statuses

STALLED = 40
READERS = 32
SECONDS = 10


@scene
def stalled_uploads() -> Disturbance:
    """Forty uploads stall."""
    slug = new_game("keeper").slug

    def stall(server: Server) -> str:
        with contextlib.ExitStack() as opened:
            links = [opened.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(STALLED)]
            for link in links:
                head = f"POST /api/v1/games/{slug}/actions/say/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999"
                link.sendall(f"{head}\r\n\r\n{{".encode())
            answers = [link.recv(1000) for link in links]
        return statuses([Reply(int(answer.split()[1]), len(answer), answer) for answer in answers], [408])

    return stall


@scene
def a_crowd() -> Disturbance:
    """Thirty-two strangers read one game's thread as fast as they can."""
    game = new_game("keeper")
    does(game, "keeper", "join")
    for _, text in talk.conversation(100):
        does(game, "keeper", "say", text=text)

    def read(server: Server) -> list[Reply]:
        stops = time.monotonic() + SECONDS
        replies = []
        while time.monotonic() < stops:
            replies.append(ask(server, game.get_absolute_url()))
        return replies

    def crowd(server: Server) -> str:
        each_reader = at_once([lambda: read(server)] * READERS)
        return statuses([reply for replies in each_reader for reply in replies], [200, 429])

    return crowd
