"""Each folder here is a release, frozen by `freezing.py`. Never change one: change the code, or write a migration."""

import copy
import json
import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from games.archive.exports.verification import parsed
from games.engine.time import clock
from games.presets.imports import import_for_accounts
from nomicsite.accounts.tokens import new_token
from tests.factories import UserFactory
from tests.releases import surveying
from tests.releases.comparing import Schemas, losses

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/names.json"))
# A model that was removed has None.
RENAMED_OR_REMOVED_MODELS = {
    "accounts.Session": None,
    "games.Chore": "games.ScheduledAction",
    "games.Floor": "games.ScheduleState",
    "games.Letter": "games.QueuedMail",
    "games.Postbag": "games.MailLock",
    "games.Sitting": "games.ClosedBallot",
    "games.Watch": "games.NotifiedDue",
}
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def read(release, name):
    return json.loads(lzma.decompress((release / f"{name}.json.xz").read_bytes()))


def unpacked(release, folder):
    """Gives the environment of a site that has its database."""
    (folder / "nomicsite.sqlite3").write_bytes(lzma.decompress((release / "database.sqlite3.xz").read_bytes()))
    return os.environ | {
        "DJANGO_SETTINGS_MODULE": "nomicsite.settings",
        "NOMICSITE_DATA_DIR": str(folder),
        "DATABASE_URL": "",
    }


@each_release
@pytest.mark.process
@pytest.mark.slow
def test_its_database_migrates_with_posts_hidden(release, tmp_path):
    """The frozen games have none, and a migration that reads them runs today's code on that day's tables."""
    env = unpacked(release, tmp_path)
    with closing(sqlite3.connect(tmp_path / "nomicsite.sqlite3")) as database, database:
        database.execute("UPDATE games_post SET hidden = 1, changed_by = number WHERE author_id IS NOT NULL")
    subprocess.run([sys.executable, "-m", "django", "migrate"], env=env, cwd=release.parents[2], check=True)


@each_release
@pytest.mark.process
@pytest.mark.slow
def test_its_database_opens_whole_and_plays_on(release, tmp_path):
    env = unpacked(release, tmp_path)
    site, command = read(release, "site"), [sys.executable, "-m", surveying.__name__]
    found = json.loads(
        subprocess.check_output(command, input=json.dumps(site).encode(), env=env, cwd=release.parents[2])
    )
    rows = site["found"]["rows"]
    for old, new in RENAMED_OR_REMOVED_MODELS.items():
        if old in rows:
            count = rows.pop(old)
            if new is not None:
                rows[new] = count
    assert list(losses(site["found"] | {"signs_in": surveying.KEEPER, "troubles": []}, found)) == []


@each_release
@pytest.mark.slow
def test_its_exports_import_whole_and_play_on(release, db):
    site = read(release, "site")
    at, token = datetime.fromisoformat(site["at"]), new_token(UserFactory(username=surveying.KEEPER), "A test")
    for slug, export in read(release, "exports").items():
        for member in export["sections"]["thread"]["members"]:
            UserFactory(username=member["name"])
        with clock.held_at(at):
            import_for_accounts(parsed(json.dumps(export).encode()), slug)
            assert list(losses(site["found"]["games"][slug], surveying.answers(slug, token), slug)) == []
        assert surveying.troubles_in_playing_on(slug, at) == []


@each_release
def test_all_of_its_api_is_offered(release, client):
    assert list(Schemas(read(release, "schema"), client.get("/api/v1/schema/").json()).breaks()) == []


@each_release
def test_its_commands_settings_and_pages_keep_their_names(release):
    old, new = json.loads((release / "names.json").read_text()), surveying.names()
    assert [(kind, name) for kind, names in old.items() for name in names if name not in new[kind]] == []


def _of(schema, name):
    return schema["components"]["schemas"][name]


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda new: new["paths"].pop("/api/v1/games/{slug}/posts/"), True),
        (lambda new: _of(new, "Post")["properties"].pop("hash"), True),
        (lambda new: _of(new, "Post")["properties"]["number"].update(type="string"), True),
        (lambda new: _of(new, "Post")["properties"]["hash"].update(nullable=True), True),
        (lambda new: _of(new, "SayInputRequest")["required"].append("plain"), True),
        (lambda new: _of(new, "SayInputRequest")["properties"]["text"].update(maxLength=5), True),
        (lambda new: _of(new, "VoteInputRequest")["properties"]["choice"]["enum"].remove("abstain"), True),
        (lambda new: _of(new, "VoteInputRequest")["properties"]["choice"]["enum"].append("perhaps"), False),
        (lambda new: _of(new, "Post")["properties"].update(mood={"type": "string"}), False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(change, breaks):
    old = read(RELEASES[0], "schema")
    change(new := copy.deepcopy(old))
    assert any(Schemas(old, new).breaks()) == breaks
