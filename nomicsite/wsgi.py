import gc
import os
import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from django.core.wsgi import get_wsgi_application

from games.engine.infra.writers import writing_in_turn

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicsite.settings")
django_application = get_wsgi_application()
import_module("nomicsite.urls")
# All that is loaded stays for good, and a full collection through it would hold up a request.
gc.freeze()
# A request makes thousands of objects that are gone by its end, and looking through them sooner finds little.
gc.set_threshold(20_000)


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    # Everything is read as UTF-8. Django would use any codec that a request names, and some do not give text.
    environ["CONTENT_TYPE"] = re.sub(r"(?i);\s*charset[^;]*", "", environ.get("CONTENT_TYPE", ""))
    with writing_in_turn():
        return django_application(environ, start_response)
