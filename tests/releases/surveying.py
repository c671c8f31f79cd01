"""What a site holds and offers, taken in the same way when a release is frozen and when later code opens it.

Run as a program, it opens the site in NOMICSITE_DATA_DIR as of the time on standard input, and prints what it finds.
"""

import json
import re
import sys
from datetime import datetime, timedelta
from pathlib import Path

import django

KEEPER = "example-keeper"
PASSWORD = "the example keeper's password"
# These answer with what the code offers or how it words things, and not with what was stored.
NOT_STORED = ("actions/", "export/", "search/", "due/")
OWN_PACKAGES = ("games", "nomicsite", "scrabble", "apto", "mornington")


def answers(slug, token):
    """Every list of the game's that the API has, as its keeper reads it."""
    from django.test import Client

    from tests.routes import game_routes

    client, root = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"}), "/api/v1/games/{slug}/"
    paths = [route.removeprefix(root) for route in game_routes("*", "*") if route.startswith(root)]
    lists = [path for path in paths if "*" not in path and not path.startswith(NOT_STORED)]
    replies = {path: client.get(root.format(slug=slug) + path) for path in lists}
    return {path: reply.json() for path, reply in replies.items() if reply.status_code == 200}


def troubles_in_playing_on(slug, at):
    """Lets ten days pass and posts, then verifies the record and draws the game's pages."""
    from django.test import Client

    from games.archive.exports.exporter import export
    from games.archive.exports.verification import verify
    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from games.engine.models import Game
    from games.engine.time import clock
    from games.pages.navigation import TABS
    from nomicsite.accounts.models import User

    with clock.held_at(at + timedelta(days=10)):
        caller, game = door.Caller(User.objects.get(username=KEEPER)), Game.objects.get(slug=slug)
        game = door.act(game, caller, ACTIONS["say"], {"text": "Still here."}).game
        for secrets in (False, True):
            verify(export(game, secrets=secrets))
        client = Client(headers={"Host": "localhost"})
        failed = [deadline.label for deadline in game.deadlines.exclude(failed_post=None)]
        return failed + [tab.label for tab in TABS if client.get(game.url(tab.page)).status_code >= 500]


def site(at, token):
    from django.apps import apps
    from django.contrib.auth import authenticate

    from games.engine.models import Game
    from games.engine.time import clock
    from nomicsite import database

    database.migrate()
    models = [model for model in apps.get_models() if model.__module__.startswith(OWN_PACKAGES)]
    with clock.held_at(at):
        return {
            "rows": {model._meta.label: model.objects.count() for model in models},
            "signs_in": str(authenticate(username=KEEPER, password=PASSWORD)),
            "games": {slug: answers(slug, token) for slug in Game.objects.values_list("slug", flat=True)},
        }


def names_in_scripts():
    from games.language import vocabulary
    from games.scripts import extensions

    yield from (*vocabulary.SIGNATURES, *vocabulary.SPARE_SIGNATURES, *vocabulary.IRREGULAR)
    yield from (*vocabulary.GAME_NAMES, *vocabulary.INPUT_TYPES)
    yield from (f"time.{name}" for name in vocabulary.TIME_FIELDS)
    yield from (f"game.{name}" for name in extensions.GAME_FIELDS)
    yield from (f"{owner}.{name}" for owner, methods in vocabulary.METHODS.items() for name in methods)
    yield from (f"{owner}.{name}" for owner, record in extensions.RECORDS.items() for name in record.fields)
    for decorator, events in (("when", extensions.EVENTS), ("before", extensions.GUARDED)):
        for name, event in events.items():
            yield f"@{decorator} {name}"
            yield from (f"@{decorator} {name} gives {parameter}" for parameter in event.parameters)


def names():
    """What a program or a link can depend on, besides the API's schema."""
    from django.core.management import get_commands, load_command_class

    import nomicsite
    from games import sdk
    from games.engine.jobs.kinds import JOB_KINDS
    from games.engine.settings import definitions
    from games.engine.time import deadlines
    from games.presets.catalogue import presets
    from tests.routes import game_routes, site_routes

    commands = {name: load_command_class(app, name) for name, app in get_commands().items() if app == "nomicsite"}
    flags = {
        f"{name} {flag}"
        for name, command in commands.items()
        for argument in command.create_parser("nomicsite", name)._actions
        for flag in argument.option_strings
    }
    source = "".join(path.read_text() for path in Path(nomicsite.__file__).parent.rglob("*.py"))
    found = {
        "commands": {*commands, *flags},
        "environment": re.findall(r'"(NOMICSITE_[A-Z_]+|[A-Z]+_URL)"', source),
        "pages": [
            route for route in (*game_routes("N", "N"), *site_routes()) if not route.startswith(("/api", "/admin"))
        ],
        "presets": presets(),
        "settings": [*definitions.SETTINGS, *(f"{prefix}.*" for prefix in definitions.FAMILIES)],
        "deadlines": deadlines.KINDS,
        "jobs": JOB_KINDS,
        "scripts": names_in_scripts(),
        "sdk": sdk.__all__,
    }
    return {kind: sorted(set(each)) for kind, each in found.items()}


if __name__ == "__main__":
    django.setup()
    asked = json.load(sys.stdin)
    found = site(datetime.fromisoformat(asked["at"]), asked["token"])
    troubles = [
        each for slug in found["games"] for each in troubles_in_playing_on(slug, datetime.fromisoformat(asked["at"]))
    ]
    json.dump(found | {"troubles": troubles}, sys.stdout)
