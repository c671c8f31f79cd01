"""For the tests that start the real command."""

import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "nomicsite"]
PATIENCE_SECONDS = 240


def eventually(holds, within=PATIENCE_SECONDS):
    gives_up = time.monotonic() + within
    while not (found := holds()):
        assert time.monotonic() < gives_up, "It never came to pass."
        time.sleep(0.1)
    return found


def living():
    """Each process's id, parent and group."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,pgid=,stat="], text=True)
    return [tuple(map(int, row[:3])) for row in map(str.split, listing.splitlines()) if not row[3].startswith("Z")]


def children(process):
    """The supervisor's each lead a group. On some Pythons, multiprocessing starts a helper too, which does not."""
    return {pid for pid, parent, group in living() if parent == process.pid and group == pid}
