from django.apps import apps
from django.db import connection

from games.engine.deletion.deletion import GRACE
from games.engine.jobs import steps
from tests.notices.club import run_the_queue

# These belong to the site or to an account.
NO_GAMES = {"Job", "Mailbox", "MailLock", "QueuedMail", "Device", "PictureFile"}


def rows_by_table():
    """Found without the site's own list of a game's tables, which is what is under test."""
    tables = [
        table
        for table in apps.get_models(include_auto_created=True)
        if table._meta.app_label in ("games", "scrabble", "apto", "mornington") and table.__name__ not in NO_GAMES
    ]
    return {table._meta.label: count for table in tables if (count := table._base_manager.count())}


def erase(clock):
    clock.shift(GRACE)
    steps.sweep()
    run_the_queue()
    connection.check_constraints()
