import functools
import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class Versioned(StaticFilesStorage):
    """Files are served from where they are installed, with no build step. A changed one gets a new address."""

    def url(self, name: str | None) -> str:
        return (_address.__wrapped__ if settings.DEBUG else _address)(name)


@functools.cache
def _address(name: str | None) -> str:
    script = f"{settings.SCRIPT_FOLDER}/{name}"
    if script.endswith(".js") and finders.find(script):
        return StaticFilesStorage().url(script)
    path = finders.find(name) if name else None
    version = f"?v={hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]}" if path and Path(path).is_file() else ""
    return StaticFilesStorage().url(name) + version
