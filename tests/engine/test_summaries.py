"""A summary is only a copy. After every action and every wait, each must equal one that is worked out afresh.

If this fails, call `outdate` on the summary that it names, where the step that it names changes what that reads.
`make soak` plays far longer games, and NOMICSITE_SEED chooses others.
"""

import os
import secrets
from random import Random

import pytest

from games.archive.exports.exporter import export
from games.archive.exports.verification import verify
from games.engine import summaries
from games.engine.models import Game
from games.engine.record import table_facts
from games.presets.catalogue import presets
from tests.lengths import length
from tests.random_play import RandomPlay
from tests.rights.scene import staged
from tests.rights.story import tell
from tests.table import Table

pytestmark = pytest.mark.django_db

SEED = os.environ.get("NOMICSITE_SEED", "0")
PLAYERS = ("ada", "bob", "cy", "dee")


class SummaryCheck:
    def __init__(self, table):
        self.table = table
        self.seen_with_facts = set()

    def after(self, step):
        game = Game.objects.get(pk=self.table.row.pk)
        fresh = summaries.recomputed(game, set(summaries.SUMMARIES))
        for name in summaries.SUMMARIES:
            assert game.summaries.get(name) == fresh.get(name), f"{name} is stale after {step}"
        self.seen_with_facts.update(fresh)
        self.check_stated_tables(game, step)

    def check_stated_tables(self, game, step):
        """Or an export made now would not verify."""
        for table in table_facts.vouched_tables().values():
            if short := game.tables_stated.get(table.name):
                assert table.statement(game)["digest"].startswith(short), f"{table.name} is unstated after {step}"

    def throughout(self, play, steps):
        for step in play.steps(steps):
            self.after(step)
        assert not self.table.game.posts.filter(action="deadline-failed").exists()
        assert play.done.total() > steps / 2
        verify(export(self.table.game, secrets=False))


@pytest.fixture
def random(request, monkeypatch):
    """The game's own draws are seeded too."""
    seeded = Random(f"{SEED} {request.node.name}")
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: seeded.randbytes(size).hex())
    return seeded


@pytest.mark.soak
@pytest.mark.slow
def test_every_summary_keeps_up_with_every_action_and_with_random_play_after_them(random):
    with staged() as scene:
        check = SummaryCheck(scene)
        played = ["the founding"]

        def before_each_action(who, action, data):
            check.after(played[-1])
            played.append(f"{who}: {action}")

        tell(scene, before_each_action)
        check.after(played[-1])
        # No action changes the game's webhooks, and the story's kinds of thing must stay for their pages.
        # Scripts rest only when nobody acts, which tests/scripts has.
        left_empty = {"webhooks", "repealed_things", "repealed_secret_kinds", "resting_scripts", "resting_deadlines"}
        made_by_actions = set(summaries.SUMMARIES) - left_empty
        assert check.seen_with_facts == made_by_actions, "Give a new summary some facts in rights/story.py."

        names = ("keeper", "judge", "member", "extra", "ada")
        play = RandomPlay(scene, names, random)
        check.throughout(play, length(60, 600))


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("preset", presets())
def test_every_summary_keeps_up_with_a_random_game(preset, random):
    for _ in range(length(1, 4)):
        table = Table(preset)
        check = SummaryCheck(table)
        check.after("the founding")
        table.join(*PLAYERS[:3])
        play = RandomPlay(table, ("keeper", *PLAYERS), random)
        check.throughout(play, length(40, 250))


def test_the_check_fails_when_an_action_forgets_to_outdate_a_summary(table, monkeypatch):
    monkeypatch.setattr(summaries.Summary, "outdate", lambda summary, turn: None)
    table.judy.does("set-theme", theme="Birds")
    with pytest.raises(AssertionError, match="current_round is stale after set-theme"):
        SummaryCheck(table).after("set-theme")
