"""From PostgreSQL to a real site on SQLite, and back."""

import io
import os
import subprocess
import sys

import pytest
from django.core.management import call_command
from django.db import connection

from games.archive.exports.exporter import as_file
from games.engine.models import Game
from games.engine.record.export_sections import SECTIONS
from games.engine.time import clock
from nomicsite.demo import add_examples

pytestmark = [pytest.mark.process, pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL")]

# One process for all the games, at the moment of their export, so that no deadline falls between the two.
THROUGH_SQLITE = """
from datetime import datetime
from pathlib import Path
from django.core.management import call_command
from django.db import connection
from games.engine.time import clock

assert connection.vendor == "sqlite"
with clock.held_at(datetime.fromisoformat({now!r})):
    for file in Path({folder!r}).glob("*.json"):
        call_command("import", file)
        with file.with_suffix(".back").open("w") as out:
            call_command("export", file.stem, stdout=out)
"""


@pytest.mark.slow
def test_every_example_is_the_same_file_on_either_database(db, tmp_path):
    add_examples()
    with clock.held_at(now := clock.now()):
        files = {game.slug: as_file(game, secrets=True) for game in Game.objects.all()}
        for section in SECTIONS.values():
            assert any(table.model.objects.exists() for table in section.tables), f"no example has {section.name}"
        for slug, text in files.items():
            (tmp_path / f"{slug}.json").write_text(text)
        own = {"DJANGO_SETTINGS_MODULE": "nomicsite.settings", "DATABASE_URL": "", "NOMICSITE_DATA_DIR": str(tmp_path)}
        script = THROUGH_SQLITE.format(now=now.isoformat(), folder=str(tmp_path))
        subprocess.run([sys.executable, "-m", "nomicsite", "shell", "-c", script], env=os.environ | own, check=True)

        Game.objects.all().delete()
        for slug, text in files.items():
            back = tmp_path / f"{slug}.back"
            assert back.read_text().splitlines() == text.splitlines(), slug
            call_command("import", back, stdout=io.StringIO())
            assert as_file(Game.objects.get(slug=slug), secrets=True).splitlines() == text.splitlines(), slug
