"""A real game with one of each kind of person about it, whose players write nothing but markup."""

import socket
from contextlib import contextmanager
from datetime import timedelta
from ipaddress import ip_network
from unittest import mock

import time_machine
from django.db import transaction
from django.test import override_settings

from games.engine.actions.definitions import ACTIONS
from games.engine.actions.game_lock import locked
from games.engine.schema.fields import TextField
from games.engine.time import overdue
from games.presets.catalogue import presets
from nomicsite.accounts.tokens import new_token
from tests.factories import UserFactory
from tests.rights import markup
from tests.rights.rights import ACCOUNTS
from tests.table import Table, day

NAME = markup.line("Nightingales")
SETTINGS = {
    "proposals.schedule": "batch",
    "proposals.debate_period": "P1D",
    "proposals.period": "P2D",
    "proposals.resolution": "manual",
    "proposals.veto": True,
    "proposals.sharing": True,
    "court.judge": "drawn",
    "court.case_name": markup.name("case"),
    "court.appeal_window": "P1D",
    "court.panel_size": 1,
    "court.appeal_period": "P1D",
    "game.keeper_title": markup.name("speaker"),
    "mornington.turn_period": "P90D",
    "tracker.coins": {"title": markup.name("coins"), "start": 10, "transferable": True},
    "tracker.motto": {"type": "text", "start": markup.line("motto")},
    "tracker.bag": {"type": "list", "transferable": True},
    "tracker.mood": {"type": "choice", "of": "game", "choices": [markup.name("mood")]},
    "tracker.tide": {"title": markup.name("tide"), "of": "game", "open": True},
    "kind.card": {"title": markup.name("card"), "secret": True, "fields": [{"name": "name", "type": "text"}]},
    "kind.boat": {
        "title": markup.name("boat"),
        "open": True,
        "transferable": True,
        "fields": [
            *(
                {"name": each, "title": markup.name(each), "type": "text"}
                for each in ("name", "icon", "colour", "board")
            ),
            {"name": "x"},
            {"name": "y"},
        ],
    },
    "script.favours": f"""
@action({markup.name("beg")!r})
def beg(me):
    ask({markup.name("question")!r}, thank, me, within=days(900))
    after(days(900), thank, me)

def thank(beggar: Member):
    beggar.coins += 1
""",
    "office.treasurer": {"title": markup.name("treasurer"), "trackers": ["coins"], "term": "P90D"},
    "action.shop": {
        "title": markup.name("shop"),
        "every": "P1D",
        "effects": [{"tracker": "coins", "add": "-1"}, {"tracker": "bag", "give": markup.name("item")}],
    },
    "mornington.category.odd": f'{markup.name("odd").translate(str.maketrans("", "", chr(34) + "[]"))}: a name with "Bank"',
}


def texts_of(name):
    """An action's inputs of plain text. A move with words of its own would post a comment as talk, so that is left out."""
    action = ACTIONS[name]
    texts = {key: field for key, field in action.fields.items() if type(field) is TextField}
    if action.body:
        texts.pop("comment", None)
    return texts


class Scene(Table):
    """`parts` holds what a row of the table can name in braces. `before` is told of each action about to be played."""

    def __init__(self, clock, hook):
        self.clock, self.parts, self.before = clock, {"hook_url": hook}, lambda *_: None
        self.secrets = {}
        tube = {key: value for key, value in presets()["mornington"].settings.items() if key.startswith("mornington.")}
        # With one seed, every draw falls the same way in every run.
        with mock.patch("secrets.token_hex", lambda length: "5e" * length):
            super().__init__("aptomic", tube | SETTINGS, practice=False, name=NAME, slug="walked")
        elsewhere = {"name": "Elsewhere", "preset": "blank"}
        other = self["other-keeper"].api.post("/api/v1/games/", elsewhere, format="json").json()["slug"]
        self.practice_game = Table("blank", name="Practice")
        UserFactory(username="operator", is_staff=True, is_superuser=True)
        self.users = {who: UserFactory(username=who) for who in ACCOUNTS}
        self.tokens = {who: new_token(user, markup.name("token")) for who, user in self.users.items()}
        self.tokens["read-only-token"] = new_token(self.owner, "Reading", read_only=True)
        self.tokens["other-games-token"] = new_token(self.owner, "Elsewhere", game=other)
        self.cookies = {who: self[who].client.cookies for who in ACCOUNTS}

    def play(self, who, action, /, **data):
        """Any text that is left out is filled in with markup, so that a new input is tried by being declared."""
        for key, field in texts_of(action).items():
            data.setdefault(key, markup.for_field(field, f"{action}.{key}"))
        data = {key: value for key, value in data.items() if value is not None}
        self.before(who, action, data)
        return self[who].does(action, **data)

    def wait(self, **period):
        self.clock.shift(timedelta(**period))
        # Or each trial would settle the same deadlines, and take that back.
        with locked(self.row.pk) as game:
            while game.is_overdue(game.now()):
                overdue.settle_overdue(game, game.now())

    def after(self, **period):
        return (self.game.now() + timedelta(**period)).isoformat()


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def staged():
    """Its webhooks lead to a port of our own, and no test here runs the worker that would call them."""
    with (
        undone(),
        time_machine.travel(day(0), tick=False) as clock,
        socket.create_server(("127.0.0.1", 0)) as own,
        override_settings(WEBHOOK_NETWORKS=[ip_network("127.0.0.1")], SENDS_MAIL=True),
    ):
        yield Scene(clock, f"http://127.0.0.1:{own.getsockname()[1]}/")
