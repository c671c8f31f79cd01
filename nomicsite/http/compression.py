"""Django's gzip would take a seventh of the thread's time. This takes a tenth as long, for a page a little larger."""

import gzip
import secrets

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers
from isal import igzip

LEVEL = 1
# In a gzip file's header.
FLAGS_AT, NAME_AT = 3, 10
# Below this the time hardly differs.
LARGE_BYTES = 8000


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith("text/html")
            and len(response.content) >= LARGE_BYTES
            and re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
        ):
            return super().process_response(request, response)
        # As in Django's, a name of random length hides the exact size, from which a secret could be guessed.
        name = b"a" * secrets.randbelow(self.max_random_bytes) + b"\0"
        packed = bytearray(igzip.compress(response.content, LEVEL, mtime=0))
        packed[FLAGS_AT], packed[NAME_AT:NAME_AT] = gzip.FNAME, name
        response.content = bytes(packed)
        response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        patch_vary_headers(response, ["Accept-Encoding"])
        return response
