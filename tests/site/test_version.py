import subprocess
import tomllib
from pathlib import Path

from tests.processes import COMMAND


def test_the_command_gives_the_sites_release_and_not_djangos():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert subprocess.check_output([*COMMAND, "--version"], text=True) == f"{project['version']}\n"
