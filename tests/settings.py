"""The site's own settings, in a folder that is thrown away, with nothing slow."""

import atexit
import gc
import os
import shutil
import tempfile

os.environ["NOMICSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="nomicsite-tests-")
os.environ["NOMICSITE_RATE_LIMITS"] = "off"
# Playwright keeps an event loop running in the thread where the tests use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# The ORM makes many short-lived objects, and collecting them at the default pace takes a good part of the run.
gc.set_threshold(50_000)
atexit.register(shutil.rmtree, os.environ["NOMICSITE_DATA_DIR"], ignore_errors=True)

from nomicsite.settings import *  # noqa: E402, F403
from nomicsite.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CACHES = {
    "default": {"BACKEND": "games.engine.infra.shared_cache.InAFile", "LOCATION": str(DATA_DIR / "cache.sqlite3")}
}
# Otherwise each test client lists every static file.
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads that share a database in memory do not wait for each other's locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
