"""A site in mid-play: one game for the quick run, and the examples and every preset for the long one."""

import sys
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.core.signals import got_request_exception
from django.db import connection, transaction

from games.engine.models import Game
from games.engine.time import clock
from games.presets.catalogue import presets
from nomicsite.accounts.models import User
from nomicsite.accounts.tokens import new_token
from nomicsite.demo import add_examples
from tests.changes import amend, enact
from tests.factories import UserFactory
from tests.fuzz.belongings import belongings_of
from tests.lengths import SOAKING
from tests.table import Table, round_zero

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Player:
    slug: str
    name: str
    keeper: bool
    user: User
    token: str
    puppet: bool

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} | ({"Play-As": self.name} if self.puppet else {})


def _with_business_in_hand():
    """What the example games have none of."""
    table = round_zero()
    table.judged("ada")
    table.bob.posts()
    table.ada.proposes(enact("50"), amend("2", text="Anyone may join."))
    table.keeper.does("hide", post=table.game.last_post, reason="Rude.")
    table.keeper.does("ban", member="cy", reason="Rude.")
    table.keeper.does("let-bot-act", bot=UserFactory(username="robin").username)
    return table


def _of_every_kind():
    add_examples()
    applied_to = Table("blank", {"members.admission": "approval"}).join("ada")
    applied_to.keeper.does("pause")
    for preset in sorted(set(presets()) - set(Game.objects.values_list("preset", flat=True))):
        Table(preset).join("ada", "bob", "cy").ada.proposes(enact())


class Club:
    def __init__(self):
        first = _with_business_in_hand()
        self.belongings = belongings_of(first.keeper)
        if SOAKING:
            _of_every_kind()
        tokens = {user: new_token(user, "fuzz") for user in User.objects.all()}
        self.players = []
        for game in Game.objects.order_by("pk"):
            members = list(game.members.filter(banned=False).order_by("pk"))
            for each in members:
                user = each.user or members[0].user
                self.players.append(Player(game.slug, each.name, each.keeper, user, tokens[user], not each.user))
        self.keepers = [each for each in self.players if each.keeper]
        self.owner = self.keepers[0]


class Findings:
    """Each kind of fault with its first example, so that one long run shows them all."""

    def __init__(self):
        self.examples, self.counts, self.raised = {}, Counter(), None
        got_request_exception.connect(self._note_exception)

    def _note_exception(self, **_):
        self.raised = sys.exception()

    def add(self, kind, example):
        self.counts[kind] += 1
        if kind not in self.examples:
            self.examples[kind] = ascii(example)[:700]
            print(kind, self.examples[kind], flush=True)  # noqa: T201

    def add_error(self, error, example):
        ours = [each for each in traceback.extract_tb(error.__traceback__) if ".venv" not in each.filename]
        where = [
            f"{Path(each.filename).relative_to(ROOT)}:{each.lineno}" for each in ours if str(ROOT) in each.filename
        ]
        self.add(f"{type(error).__name__} at {' '.join(where[-2:])}", (str(error)[:150], example))

    def check_status(self, response, example):
        # A busy machine may run out of patience with weeks of deadlines, and says so.
        status = 200 if response.status_code == 503 and "still catching up" in response.text else response.status_code
        if status >= 500 and self.raised:
            self.add_error(self.raised, example)
        elif status >= 500:
            self.add(f"Status {status}", example)
        self.raised = None
        return status < 500

    def assert_none(self):
        assert not self.examples, "\n".join(
            f"{kind} ({self.counts[kind]} times)\n    {example}" for kind, example in self.examples.items()
        )


@contextmanager
def undone():
    with transaction.atomic():
        yield
        if connection.vendor == "postgresql" and not transaction.get_rollback():
            connection.check_constraints()
        transaction.set_rollback(True)


def weeks_later():
    return clock.held_at(clock.now() + timedelta(weeks=2))
