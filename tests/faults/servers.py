"""Real `nomicsite serve` processes on loopback, and the site that they share."""

import contextlib
import http.client
import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import psycopg

from bench.hosting import free_port
from tests.processes import COMMAND, PATIENCE_SECONDS, eventually, living

ROOT = Path(__file__).parents[2]


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)


class Server:
    def __init__(self, site, only):
        self.site, self.only, self.port, self.process = site, only, free_port(), None

    def start(self):
        command = [*self.site.command, "serve", "--bind", f"127.0.0.1:{self.port}"]
        self.process = subprocess.Popen(
            command + (["--only", self.only] if self.only else []),
            env=self.site.env,
            cwd=self.site.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        )
        threading.Thread(target=self._listen, args=[self.process.stdout], daemon=True).start()
        return self

    def _listen(self, output):
        with output:
            for line in output:
                self.site.log.append(line)

    def ready(self):
        eventually(lambda: self.process.poll() is not None or self.health())
        assert self.process.poll() is None, self.site.said()
        return self

    def ask(self, method, path, body=None, headers=None):
        """None if the connection is refused or cut."""
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        with contextlib.suppress(ConnectionError, http.client.HTTPException), contextlib.closing(link):
            link.request(method, path, body, headers or {})
            response = link.getresponse()
            return Answer(response.status, response.headers, response.read())
        return None

    def health(self):
        answer = self.ask("GET", "/healthz")
        return answer.json() if answer and answer.status == 200 else None

    def family(self):
        """The group of the server and of each of its descendants, by process id."""
        everyone, found = living(), {self.process.pid: self.process.pid}
        while more := {pid: group for pid, parent, group in everyone if parent in found and pid not in found}:
            found |= more
        return found

    def kill(self):
        """As in a power cut. Its children have groups of their own, so all are frozen before any can see another die."""
        if self.process is None:
            return
        groups = set()
        while more := set(self.family().values()) - groups:
            self._signal(more, signal.SIGSTOP)
            groups |= more
        self._signal(groups, signal.SIGKILL)
        self.process.wait()
        self.process = None
        eventually(lambda: not any(group in groups for _, _, group in living()))

    @staticmethod
    def _signal(groups, number):
        for group in groups:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(group, number)


class Site:
    """A database with accounts in it, the servers that run on it, and all that they have logged."""

    def __init__(self, folder, disk, postgres, players, **env):
        self.folder, self.disk, self.postgres = folder, disk, postgres
        self.servers, self.log, self.clock_offset = [], [], 0
        self.command = COMMAND
        self.step_clock(0)
        self.break_votes_of("")
        self.stall_jobs_of("")
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tests.faults.rigged",
            "PYTHONPATH": str(ROOT),
            "RIGGING": str(folder),
            "NOMICSITE_DATA_DIR": str(disk / "data"),
            "DATABASE_URL": postgres.url if postgres else "",
            **env,
        }
        command = [sys.executable, "-m", "tests.faults.accounts", str(players)]
        self.tokens = json.loads(subprocess.check_output(command, env=self.env)) if players else {}

    def serve(self, only=None):
        self.servers.append(Server(self, only).start())
        return self.servers[-1]

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.check_output(command, env=self.env, cwd=self.folder, text=True).strip()

    def running(self):
        """Whatever an earlier test left running, if it has a worker and a web server. Starting one takes seconds."""
        for role in ("web", "worker"):
            if not any(server.only in (None, role) for server in self.servers):
                self.serve(role if self.servers else None)
        for server in self.web:
            server.ready()
        return self

    @property
    def web(self):
        return [server for server in self.servers if server.only != "worker"]

    def stop(self, *only):
        for server in [each for each in self.servers if not only or each.only in only]:
            server.kill()
            self.servers.remove(server)

    def said(self):
        return "".join(self.log)

    def _rig(self, name, text):
        (self.folder / "draft").write_text(text)
        (self.folder / "draft").replace(self.folder / name)

    def step_clock(self, seconds):
        self.clock_offset += seconds
        self._rig("clock", str(self.clock_offset))

    def now(self):
        return datetime.fromtimestamp(time.time() + self.clock_offset, UTC)

    def break_votes_of(self, slug):
        self._rig("broken", slug)

    def stall_jobs_of(self, kind):
        (self.folder / "stalled").unlink(missing_ok=True)
        self._rig("stall", kind)

    def has_stalled(self):
        return (self.folder / "stalled").exists()

    def connect(self):
        if self.postgres:
            return psycopg.connect(self.postgres.url)
        return sqlite3.connect(self.disk / "data" / "nomicsite.sqlite3", timeout=60)

    def count(self, rows):
        """Straight from the database, since a visit would settle what is overdue."""
        with contextlib.closing(self.connect()) as link:
            return link.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
