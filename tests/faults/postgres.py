"""A PostgreSQL server of a test's own, which it can stop and start."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from bench.hosting import free_port

ON_POSTGRES = bool(os.environ.get("DATABASE_URL"))
needs_postgres = pytest.mark.skipif(not ON_POSTGRES, reason="Only in the run on PostgreSQL.")
# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.getuid() == 0 else None


def _programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return (debians[-1] if debians else Path(shutil.which("initdb"))).parent


class Postgres:
    """Its data goes in `disk`, and its log in `folder`."""

    def __init__(self, folder, disk):
        self.folder, self.data, self.port = folder / "postgres", disk / "postgres-data", free_port()
        self.url = f"postgres://nomicsite@127.0.0.1:{self.port}/postgres"
        for each in (self.folder, self.data):
            each.mkdir(mode=0o700)
            if OWNER:
                shutil.chown(each, OWNER)
        self._run("initdb", "-U", "nomicsite", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync")
        self.start()

    def _run(self, program, *arguments, check=True):
        command = [_programs() / program, "-D", self.data, *arguments]
        subprocess.run(command, user=OWNER, cwd="/", stdout=subprocess.DEVNULL, check=check)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "-l", self.folder / "log", "-w", "-t", "300", "-o", options, "start")

    def stop(self, mode="immediate"):
        """An immediate stop is a crash, from which the next start recovers."""
        self._run("pg_ctl", "-m", mode, "-w", "stop", check=False)
