"""Release 0.1.0 kept sessions in a table of its own. Whoever was signed in then must still be."""

import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
# Release 0.1.0 wrote this session, under this secret key, when the keeper of its frozen site signed in.
SECRET_KEY = "an example key"
SESSION_KEY = "ettr704xmyu17jyt8l4rvut57f0xe6r1"
SESSION_DATA = (
    ".eJyFj8FuhDAMRP_FZ4oMCQS4tb9RrZATuwItBESCuqvV_nuBcln10Js1nnmjeQA5N60-trTGTnzsHcV-8u0osZs4QPP5gN8bGpgphO9pYUiAIjSZ"
    "qStVYW3KNM8xy4oE1iCLp1E2s9xonAd5u4rMssDzkvzT1e7hLZht-MNyCG3PfzVL7ip-f9Aw7HJ6otPDc75D-v5S9HGmXlAdhW7j5I70tqEoRRWl"
    "q7jWqHLKnRXrGLnQ2qJWjg2yKiwLcVWRKzOsUbP9Ujs0SAj7HrnN_XKHxhhTIuLzBxQqeUY"
    ":1xhp2m:rc-oOLXkSA2fooU6Fcw7nt1ZrJEYD4Jt1vWQvfx9u3U"
)
UPGRADE_AND_VISIT = f"""
from django.test import Client
from nomicsite import database

database.migrate()
browser = Client(headers={{"Host": "localhost"}})
browser.cookies["sessionid"] = "{SESSION_KEY}"
print(browser.get("/manual/").wsgi_request.user)
"""


@pytest.mark.slow
@pytest.mark.process
def test_the_upgrade_signs_nobody_out(tmp_path):
    frozen = ROOT / "tests/releases/0.1.0/database.sqlite3.xz"
    database = tmp_path / "nomicsite.sqlite3"
    database.write_bytes(lzma.decompress(frozen.read_bytes()))
    with closing(sqlite3.connect(database)) as link, link:
        link.execute(
            "INSERT INTO accounts_session (session_key, session_data, expire_date, user_id) "
            "VALUES (?, ?, datetime('now', '+1 day'), 1)",
            [SESSION_KEY, SESSION_DATA],
        )
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "nomicsite.settings",
        "NOMICSITE_DATA_DIR": str(tmp_path),
        "NOMICSITE_SECRET_KEY": SECRET_KEY,
        "DATABASE_URL": "",
    }
    command = [sys.executable, "-m", "django", "shell", "--no-imports", "--command", UPGRADE_AND_VISIT]
    assert subprocess.check_output(command, env=env, cwd=ROOT, text=True).strip() == "example-keeper"
