"""A WSGI application that does as its path says, behind the real front."""

import threading
import time

from nomicsite import asgi
from nomicsite.server import front, request_bodies

request_bodies.STALLED_SECONDS = 1
request_bodies.ON_DISK_BYTES = 5_000_000
front.STALLED_DOWNLOAD_SECONDS = 2

released = threading.Event()
counts = {"held": 0, "pieces": 0, "closed": 0}


def endless():
    try:
        while True:
            counts["pieces"] += 1
            yield b"x" * 65_536
    finally:
        counts["closed"] += 1


def broken():
    yield b"x" * 100_000
    time.sleep(0.1)
    raise ValueError("An example of a fault.")


def example(environ, start_response):
    start_response("200 OK", [])
    match environ["PATH_INFO"].rpartition("/")[2]:
        case "hold":
            counts["held"] += 1
            released.wait(30)
        case "release":
            released.set()
        case "endless":
            return endless()
        case "broken":
            return broken()
        case "length":
            return [f"{environ.get('CONTENT_LENGTH')} {len(environ['wsgi.input'].read())}".encode()]
        case name if name in counts:
            return [str(counts[name]).encode()]
        case name if name.isupper():
            return [environ.get(name, "").encode("latin-1")]
    return [b"done"]


application = type(asgi.application)(example)
