"""PostgreSQL's own programs: `pg_dump` reads one snapshot, and `psql` puts it back in one transaction."""

import os
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo

from nomicsite.backups import sql_script

# Taking every table's lock can deadlock with a running site, and PostgreSQL may end either side.
TRIES = 5
TABLES_OF_EXTENSIONS = """
    SELECT relname FROM pg_class JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = pg_class.oid
    WHERE deptype = 'e' AND pg_table_is_visible(pg_class.oid)
"""


def _run(program: str, *arguments: str | Path) -> str:
    """Gives its complaint, if it fails."""
    if not shutil.which(program):
        raise CommandError(f"This needs PostgreSQL's {program}, which is not on the PATH. Install the client programs.")
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    given = {name: value for name, value in connection.get_connection_params().items() if name in known}
    # Any user of the machine can read a command line.
    env = os.environ | ({"PGPASSWORD": given.pop("password")} if "password" in given else {})
    command = [program, "--no-password", "--dbname", make_conninfo(**given), *arguments]
    done = subprocess.run(command, env=env, capture_output=True, text=True, errors="replace")  # noqa: S603
    return f"{program} failed: {' '.join(done.stderr.split())}" if done.returncode else ""


def dump(path: Path) -> None:
    if complaint := _run("pg_dump", "--no-owner", "--no-privileges", "--clean", "--if-exists", "--file", path):
        raise CommandError(complaint)


def load(path: Path) -> None:
    script = path.with_suffix(".sql")
    # A newer pg_dump wraps its script in this command, which an older psql does not know.
    can_restrict = not _run("psql", "--no-psqlrc", "--command", r"\restrict probe")
    with path.open("rb") as dumped, script.open("wb") as written:
        written.writelines(sql_script.fitted(dumped, psql_can_restrict=can_restrict))
    options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=verbose"]
    for _ in range(TRIES):
        # The script's settings, an empty search path among them, must not outlast it in a pooler's session.
        complaint = _run("psql", *options, "--command", _clearing(), "--file", script, "--command", "RESET ALL")
        if "40P01" not in complaint:
            break
    if complaint:
        raise CommandError(f"Nothing was restored. {complaint}")


def _clearing() -> str:
    """The script drops only the tables that it holds, and a later version's would stand in its way."""
    with connection.cursor() as cursor:
        cursor.execute(TABLES_OF_EXTENSIONS)
        of_extensions = {name for (name,) in cursor.fetchall()}
    tables = [
        connection.ops.quote_name(name) for name in connection.introspection.table_names() if name not in of_extensions
    ]
    statements = ["SET client_min_messages = error", "SET lock_timeout = '20s'"]
    if tables:
        statements.append(f"DROP TABLE {', '.join(tables)} CASCADE")
    return "; ".join(statements)
