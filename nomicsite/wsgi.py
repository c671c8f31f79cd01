import gc
import io
import os
import re
import time
from collections.abc import Iterable
from importlib import import_module
from typing import Any, BinaryIO

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import DEFAULT_DB_ALIAS, connections

from games.engine import limits

TRUSTED_SECONDS = 5
# Above what the manual's nginx lets through.
MOST_DISCARDED_BYTES = 16_000_000
PIECE_BYTES = 65_536

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicsite.settings")
django_application = get_wsgi_application()
import_module("nomicsite.urls")
# All that is loaded stays for good, and a full collection through it would hold up a request.
gc.freeze()
# A request makes thousands of objects that are gone by its end, and looking through them sooner finds little.
gc.set_threshold(20_000)


def trust_a_busy_connection(**_: Any) -> None:
    """Django tries its connection before each request, which is a fifth of a poll's cost. One just tried is spared."""
    link: Any = connections[DEFAULT_DB_ALIAS]
    now = time.monotonic()
    if link.connection is not None and now < getattr(link, "trusted_until", 0):
        link.health_check_done = True
    else:
        link.trusted_until = now + TRUSTED_SECONDS


request_started.connect(trust_a_busy_connection)


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    # Everything is read as UTF-8. Django would use any codec that a request names, and some do not give text.
    environ["CONTENT_TYPE"] = re.sub(r"(?i);\s*charset[^;]*", "", environ.get("CONTENT_TYPE", ""))
    stream = environ["wsgi.input"]
    # Django would take a body that is sent in chunks, with no length, for an empty one.
    if "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
        body = stream.read(limits.REQUEST_BYTES + 1)
        environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    response = django_application(environ, start_response)
    length = environ.get("CONTENT_LENGTH", "")
    if length.isdecimal() and 0 < float(length) <= MOST_DISCARDED_BYTES:
        _discard_the_rest(stream)
    return response


def _discard_the_rest(body: BinaryIO) -> None:
    """The server hangs up on a body that was not read, and then nginx gives 502 and a browser loses our answer."""
    for _ in range(MOST_DISCARDED_BYTES // PIECE_BYTES + 1):
        if not body.read(PIECE_BYTES):
            return
