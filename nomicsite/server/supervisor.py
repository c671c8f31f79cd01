"""Keeps child processes running until a signal comes, and then stops them all."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

GRACE_SECONDS = 15
LONGEST_WAIT_SECONDS = 30
# A child that ran this long was healthy, so its next start is not put off.
HEALTHY_SECONDS = 10


@dataclass
class Child:
    name: str
    command: list[str]
    process: "subprocess.Popen[bytes] | None" = None
    starts_at: float = 0
    wait: float = 0

    def tend(self) -> None:
        now = time.monotonic()
        if self.process and self.process.poll() is not None:
            self.wait = 0 if now - self.starts_at > HEALTHY_SECONDS else min(2 * self.wait + 0.5, LONGEST_WAIT_SECONDS)
            sys.stderr.write(
                f"The {self.name} stopped with status {self.process.returncode}, and is being started again.\n"
            )
            self.kill()
            self.starts_at = now + self.wait
        if self.process is None and now >= self.starts_at:
            # Its own group lets its workers be swept up if it dies. The pipe tells it if we do.
            self.process = subprocess.Popen(self.command, stdin=subprocess.PIPE, process_group=0)  # noqa: S603
            self.starts_at = now

    def kill(self) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()
            self.process = None


def supervise(children: list[Child], basis: Callable[[], object]) -> None:
    """The children are started again whenever `basis` gives something new."""
    started_on = basis()
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        while not signals:
            latest = basis()
            for child in children:
                if latest != started_on and child.process:
                    child.process.terminate()
                child.tend()
            started_on = latest
            time.sleep(0.2)
    finally:
        running = [child.process for child in children if child.process]
        for process in running:
            process.terminate()
        gives_up = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < gives_up and len(signals) < 2 and any(process.poll() is None for process in running):
            time.sleep(0.05)
        for child in children:
            child.kill()


def die_with_the_supervisor() -> None:
    """For a child: if the supervisor is killed outright, nothing must be left holding the port."""

    def watch() -> None:
        while os.read(0, 1):
            pass
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
