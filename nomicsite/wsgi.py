import gc
import io
import os
import re
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

from games.engine import limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicsite.settings")
django_application = get_wsgi_application()
# All that is loaded stays for good, and a full collection through it would hold up a request.
gc.freeze()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    # Everything is read as UTF-8. Django would use any codec that a request names, and some do not give text.
    environ["CONTENT_TYPE"] = re.sub(r"(?i);\s*charset[^;]*", "", environ.get("CONTENT_TYPE", ""))
    # Django would take a body that is sent in chunks, with no length, for an empty one.
    if "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
        body = environ["wsgi.input"].read(limits.REQUEST_BYTES + 1)
        environ |= {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    return django_application(environ, start_response)
