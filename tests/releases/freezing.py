"""Keeps this release's formats in a folder named for its version: `python -m tests.releases.freezing`."""

import json
import lzma
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import django

from tests.releases import scripted_games, surveying

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
# The scripted games' accounts are not kept, and the real hasher would take most of the time.
AS_IN_THE_TESTS = {
    "ALLOWED_HOSTS": ["testserver"],
    "RATE_LIMITS": False,
    "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
}


def language(folder):
    """It adds games to the database, so that must have been copied first."""
    from django.db import transaction
    from django.test import override_settings

    from tests.language.test_cases import cases, tried

    def undone(work, *given):
        with transaction.atomic(), override_settings(**AS_IN_THE_TESTS):
            result = work(*given)
            transaction.set_rollback(True)
        return result

    recording = [sys.executable, "-m", scripted_games.__name__, folder / "games.json"]
    subprocess.run(recording, cwd=ROOT, check=True)
    games = json.loads((folder / "games.json").read_text())
    scripts = {case.id: case.values[0] for case in cases("runs.txt")}
    return {
        "runs": [{"name": name, "script": each, "result": undone(tried, each)} for name, each in scripts.items()],
        "games": [game | {"outcome": undone(scripted_games.outcome_of, game)} for game in games],
    }


def frozen(folder):
    from django.db import connection
    from django.test import Client

    from games.archive.exports.exporter import export
    from games.engine.models import Game
    from games.engine.time import clock
    from nomicsite import database
    from nomicsite.accounts.models import User
    from nomicsite.accounts.tokens import new_token
    from nomicsite.demo import add_examples

    database.migrate()
    add_examples()
    keeper, at = User.objects.get(username=surveying.KEEPER), clock.now()
    keeper.set_password(surveying.PASSWORD)
    keeper.save()
    token = new_token(keeper, "An example")
    with clock.held_at(at):
        exports = {game.slug: export(game, secrets=True) for game in Game.objects.all()}
    documents = {
        "exports": exports,
        "site": {"at": at.isoformat(), "token": token, "found": surveying.site(at, token)},
        "schema": Client(headers={"Host": "localhost"}).get("/api/v1/schema/").json(),
    }
    connection.cursor().execute("VACUUM INTO %s", [str(folder / "whole.sqlite3")])
    documents["language"] = language(folder)
    return {
        "sub-games.md": (ROOT / "docs/sub-games.md").read_bytes(),
        "database.sqlite3.xz": lzma.compress((folder / "whole.sqlite3").read_bytes()),
        "names.json": json.dumps(surveying.names(), indent=1).encode() + b"\n",
        **{f"{name}.json.xz": lzma.compress(json.dumps(each).encode()) for name, each in documents.items()},
    }


def main():
    release = HERE / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if release.exists():
        sys.exit(f"{release.name} is frozen already. Give the new release its own version in pyproject.toml.")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="nomicsite.settings", NOMICSITE_DATA_DIR=folder, DATABASE_URL="")
        django.setup()
        files = frozen(Path(folder))
    release.mkdir()
    for name, content in files.items():
        (release / name).write_bytes(content)


if __name__ == "__main__":
    main()
