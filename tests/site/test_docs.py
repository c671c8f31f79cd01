import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

ROOT = Path(__file__).parents[2]
FROZEN_MANUALS = sorted(str(page.parent.relative_to(ROOT)) for page in ROOT.glob("tests/releases/*/sub-games.md"))


def test_the_page_of_settings_is_what_their_declarations_say():
    call_command("list_settings", stdout=(page := io.StringIO()))
    assert (ROOT / "docs/settings.md").read_text() == page.getvalue(), "Run: nomicsite list-settings > docs/settings.md"


def test_every_link_between_the_docs_leads_to_a_file():
    pages = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
    prose = {page: re.sub("(?s)```.*?```", "", page.read_text()) for page in pages}
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose[page])]
    links += [(page, link) for page in pages for link in re.findall(r'<img src="([^"]+)"', prose[page])]
    assert len(links) > len(pages)
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.slow
@pytest.mark.process
@pytest.mark.parametrize("folder", ["docs", *FROZEN_MANUALS])
def test_the_example_sub_game_plays_with_no_change_to_the_site(tmp_path, folder):
    page = (ROOT / folder / "sub-games.md").read_text()
    for content, name in [*re.findall(r"(?s)```\w+\n(\{?# (bell/\S+).*?)```", page), ("", "bell/__init__.py")]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    env = os.environ | {"PYTHONPATH": str(tmp_path), "NOMICSITE_SUB_GAMES": "bell", "DATABASE_URL": ""}
    for command in ("nomicsite makemigrations bell", "pytest -q -p no:cacheprovider tests/site/bell_story.py"):
        done = subprocess.run(
            [sys.executable, "-m", *command.split()], cwd=ROOT, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
