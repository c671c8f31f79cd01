import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.faults.postgres import ON_POSTGRES, Postgres
from tests.faults.servers import Site
from tests.lengths import length

pytest.register_assert_rewrite("tests.faults.audit")

PLAYERS = length(4, 32)


@contextlib.contextmanager
def new_site(tmpfs_megabytes=None, players=PLAYERS, **env):
    """On a PostgreSQL server of its own in the run on PostgreSQL, and otherwise on SQLite."""
    with contextlib.ExitStack() as stack:
        # Not pytest's folder, which PostgreSQL's account may not enter.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nomicsite-faults-")))
        folder.chmod(0o755)
        disk = folder / "disk"
        disk.mkdir()
        if tmpfs_megabytes:
            mount = ["mount", "-t", "tmpfs", "-o", f"size={tmpfs_megabytes}m", "tmpfs", disk]
            if sys.platform != "linux" or os.getuid() or subprocess.run(mount).returncode:
                pytest.skip("Only root, on Linux, can mount a tmpfs.")
            stack.callback(subprocess.run, ["umount", disk])
        postgres = Postgres(folder, disk) if ON_POSTGRES else None
        if postgres:
            stack.callback(postgres.stop)
        site = Site(folder, disk, postgres, players, **env)
        stack.callback(site.stop)
        yield site


@pytest.fixture(scope="module")
def shared_site():
    with new_site() as site:
        yield site


@pytest.fixture
def site(shared_site):
    """Each test plays a game of its own there. What the servers logged is shown with a failure."""
    shared_site.log.clear()
    yield shared_site
    sys.stdout.write(shared_site.said())


@pytest.fixture
def own_site():
    with contextlib.ExitStack() as stack:

        def make(**given):
            site = stack.enter_context(new_site(**given))
            stack.callback(lambda: sys.stdout.write(site.said()))
            return site

        yield make
