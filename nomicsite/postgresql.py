"""What the site needs of a PostgreSQL database, and of each connection to it."""

import logging
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.backends.base.base import BaseDatabaseWrapper

logger = logging.getLogger(__name__)

# Left alone, the server waits hours for a machine that has vanished, and so does a game which that machine had locked.
TIMEOUTS = "SET lock_timeout = '20s'; SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5"
CREATE_DATABASE = "createdb --template=template0 --encoding=UTF8 --locale=C.UTF-8 --owner=USER NAME"


def set_up_session(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """The timeouts are statements, since PgBouncer refuses a connection that asks for them in `options`."""
    if connection.vendor != "postgresql":
        return
    session = connection.connection
    if "options" not in connection.settings_dict["OPTIONS"]:
        session.execute(TIMEOUTS)
    [server_process] = session.execute("SELECT pg_backend_pid()").fetchone()
    # A pooler greets its clients with a process number of its own making.
    if server_process != session.info.backend_pid:
        # It may give each transaction another session, which would lack the last one's cursors.
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True


def check_database(connection: BaseDatabaseWrapper) -> None:
    """A wrong encoding is refused, since no post could be saved. A wrong locale harms only search, so the site runs."""
    name = connection.settings_dict["NAME"]
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
        if encoding != "UTF8":
            raise ImproperlyConfigured(
                f"The database {name} has the encoding {encoding}, and the site needs UTF8. Make one with: {CREATE_DATABASE}"
            )
        # Tried and not looked up by name, since each version and each provider of locales has its own ways.
        cursor.execute("SELECT to_tsvector('simple', 'Ж') @@ plainto_tsquery('simple', 'ж')")
        [knows_letters] = cursor.fetchone()
    if not knows_letters:
        logger.warning(
            "The database %s has a locale, such as C, that knows only ASCII, so search will miss words. "
            "Back the site up, and restore it into a database made with: %s",
            name,
            CREATE_DATABASE,
        )
