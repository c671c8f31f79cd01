"""A game to tell stories in. Everything goes through the door, and is read back through the API."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from django.db import connections
from django.test import Client
from rest_framework.test import APIClient

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.turn import Turn
from games.engine.errors import DoorError, Malformed, Refusal, error_messages
from games.engine.models import Game
from games.engine.time import overdue
from games.pages.visits import seat_key
from games.presets.founding import found
from games.rulebook import history
from tests.factories import UserFactory

DAY_ZERO = datetime(2031, 3, 3, 12, tzinfo=UTC)


def day(days):
    return DAY_ZERO + timedelta(days=days)


class Player:
    """A puppet in a practice game, and an account in a real one."""

    def __init__(self, table, name):
        self.table, self.name = table, name

    @property
    def caller(self):
        if self.table.practice and self.name != "keeper":
            return Caller(self.table.owner, self.name)
        return Caller(UserFactory(username=self.name))

    def does(self, action, /, **data):
        return door.act(self.table.row, self.caller, ACTIONS[action], data).result

    def is_refused(self, action, /, **data):
        """Gives the refusal, having checked that it added no post."""
        return self._fails(Refusal, action, data)

    def errs(self, action, /, **data):
        """Gives the messages for malformed input, by dotted field."""
        return dict(error_messages(self._fails(Malformed, action, data).errors))

    def _fails(self, kind, action, data):
        before = self.table.game.last_hash
        with pytest.raises(kind) as raised:
            self.does(action, **data)
        assert self.table.game.last_hash == before
        return raised.value

    def posts(self, text="Every later rule names a bird.", **data):
        return self.does("post-fantasy-rule", text=text, **data)["number"]

    def proposes(self, *changes, **data):
        return self.does("propose", **{"title": "A proposal", "text": "Why not?", "changes": list(changes)} | data)[
            "number"
        ]

    @property
    def offers(self):
        return {offer["name"] for offer in self.reads("actions/")["results"]}

    @property
    def dues(self):
        return [due["label"] for due in self.reads("due/")["results"]]

    @property
    def api(self):
        client = APIClient(headers={"Play-As": self.caller.play_as} if self.caller.play_as else None)
        client.force_authenticate(self.caller.user)
        return client

    def reads(self, path):
        response = self.api.get(f"/api/v1/games/{self.table.slug}/{path}")
        assert response.status_code == 200, response.content
        return response.json()

    @property
    def client(self):
        """A browser without scripts, signed in and in this seat."""
        client = Client()
        client.force_login(self.caller.user)
        session = client.session
        session[seat_key(self.table.row)] = self.caller.play_as
        session.save()
        return client

    def sees(self, path=""):
        response = self.client.get(self.table.url(path), follow=True)
        assert response.status_code == 200
        return response.content.decode()


class Table:
    """`table.keeper` founded it. Any other attribute that is a name in PLAYERS is that player."""

    PLAYERS = ("keeper", "judy", "ada", "bob", "cy", "dee", "eve", "stranger")

    def __init__(self, preset="aptomic", settings=None, *, practice=True, starts_on=0, **asked):
        self.owner, self.practice = UserFactory(username="keeper"), practice
        clock = {"practice": True, "starts_at": day(starts_on).isoformat()} if practice else {}
        self.row = found(
            Caller(self.owner), {"name": "A test", "preset": preset, "settings": settings or {}, **clock, **asked}
        )
        self.slug = self.row.slug

    @classmethod
    def of(cls, slug, owner="keeper"):
        """A game that is there already."""
        table = cls.__new__(cls)
        table.row, table.slug, table.owner = Game.objects.get(slug=slug), slug, UserFactory(username=owner)
        table.practice = table.row.practice
        return table

    def __getattr__(self, name):
        if name not in self.PLAYERS:
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name):
        return Player(self, name)

    @property
    def game(self):
        return overdue.up_to_date(Game.objects.get(pk=self.row.pk))

    def url(self, path=""):
        return f"/games/{self.slug}/{path}"

    def read(self, path):
        return self.keeper.reads(path)

    def join(self, *names):
        for name in names:
            self[name].does("join")
        return self

    def wait(self, **period):
        self.keeper.does("advance-clock", to=(self.game.now() + timedelta(**period)).isoformat())

    def wait_until(self, days, **more):
        self.keeper.does("advance-clock", to=(day(days) + timedelta(**more)).isoformat())

    def amend(self, settings):
        """Changes settings at once, with no vote. None removes one."""
        with locked(self.game.pk) as game:
            turn = Turn(game, game.now(), cause="test")
            rules = list(game.rules.filter(in_force=True).order_by("pk"))
            for key, value in settings.items():
                rule = next((each for each in rules if key in each.settings), rules[0])
                rule.settings = {
                    name: each for name, each in (rule.settings | {key: value}).items() if each is not None
                }
                history.record(turn, rule, "Amended by a test")
            history.put_in_force(turn)
            finish(turn)

    def said(self, last=1):
        """The words of the latest posts, leaving out the moving of the clock."""
        posts = list(self.game.posts.exclude(action="advance-clock").order_by("-number")[:last])[::-1]
        return "\n".join(line for post in posts for line in (post.headline, post.text, *post.notes) if line)

    def status(self, name):
        return self.game.members.named(name).get().status

    def round(self, number=0):
        return self.read(f"rounds/{number}/")

    def fantasy_rule(self, number):
        return self.read(f"fantasy-rules/{number}/")

    def verdict(self, number):
        return self.fantasy_rule(number)["verdict"]

    def judge(self, number, verdict="valid", **data):
        self[self.fantasy_rule(number)["judge"]].does("judge", fantasy_rule=number, verdict=verdict, **data)
        return number

    def judged(self, author, verdict="valid", **data):
        return self.judge(self[author].posts(**data), verdict)

    def until(self, name, round=0):
        return datetime.fromisoformat(self.round(round)["eligibility"][name])

    def vote(self, proposal, yes=(), no=(), abstain=()):
        for choice, voters in (("yes", yes), ("no", no), ("abstain", abstain)):
            for voter in voters:
                self[voter].does("vote", proposal=proposal, choice=choice)

    def proposal(self, number):
        return self.read(f"proposals/{number}/")

    def carry(self, number, yes=("ada",)):
        """Votes a proposal through, and waits for its close."""
        self.vote(number, yes=yes)
        self.keeper.does("advance-clock", to=self.proposal(number)["closes_at"])
        assert self.proposal(number)["status"] == "adopted"
        return number

    def overrule(self, number, verdict):
        return self.carry(self.ada.does("propose-overrule", fantasy_rule=number, verdict=verdict)["number"])


def round_zero(members=("ada", "bob", "cy"), settings=None):
    """aPTomic on day 0, as round 0 begins. Judy is Judge, having been the only member."""
    table = Table("aptomic", settings, starts_on=-1).join("judy")
    table.wait_until(0)
    return table.join(*members)


def race(*attempts):
    """Runs them at once, each with its own connection, and gives each one's result or DoorError.

    The test needs the `transactional_db` fixture.
    """
    gate = Barrier(len(attempts))

    def run(attempt):
        try:
            gate.wait()
            return attempt()
        except DoorError as error:
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(run, attempts))
