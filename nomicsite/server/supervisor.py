"""Keeps child processes running until a signal comes, and then stops them all."""

import contextlib
import enum
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.context import ForkProcess, SpawnProcess
from multiprocessing.process import BaseProcess

GRACE_SECONDS = 15
LONGEST_WAIT_SECONDS = 30
# A child that ran this long was healthy, so its next start is not put off.
HEALTHY_SECONDS = 10
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
# The system libraries of macOS are not safe to use after a fork.
ChildProcess = SpawnProcess if sys.platform == "darwin" else ForkProcess


class Ending(enum.Enum):
    SIGNALLED = enum.auto()
    OUTDATED = enum.auto()


@dataclass
class Child:
    name: str
    work: Callable[[], None]
    process: BaseProcess | None = None
    starts_at: float = 0
    wait: float = 0

    def tend(self) -> None:
        now = time.monotonic()
        if self.process and not self.process.is_alive():
            if now - self.starts_at > HEALTHY_SECONDS:
                self.wait = 0
            else:
                self.wait = min(2 * self.wait + 0.5, LONGEST_WAIT_SECONDS)
            status = self.process.exitcode
            sys.stderr.write(f"The {self.name} stopped with status {status}, and is being started again.\n")
            self.kill()
            self.starts_at = now + self.wait
        if self.process is None and now >= self.starts_at:
            self.process = ChildProcess(target=_run_as_a_child, args=[self.work], name=self.name)
            self.process.start()
            self.starts_at = now

    def kill(self) -> None:
        if self.process and self.process.pid:
            # One that has only just started has no group yet.
            self.process.kill()
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join()
            self.process = None


def supervise(children: list[Child], is_outdated: Callable[[], bool]) -> Ending:
    signals: list[int] = []
    for number in STOP_SIGNALS:
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        while not signals and not is_outdated():
            for child in children:
                child.tend()
            time.sleep(0.2)
    finally:
        running = [child.process for child in children if child.process]
        for process in running:
            process.terminate()
        gives_up = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < gives_up and len(signals) < 2 and any(process.is_alive() for process in running):
            time.sleep(0.05)
        for child in children:
            child.kill()
    return Ending.SIGNALLED if signals else Ending.OUTDATED


def _run_as_a_child(work: Callable[[], None]) -> None:
    # Its own group lets its workers be swept up if it dies.
    os.setpgid(0, 0)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_die_with_the_supervisor, daemon=True).start()
    work()


def _die_with_the_supervisor() -> None:
    """If the supervisor is killed outright, nothing must be left holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.killpg(0, signal.SIGKILL)
