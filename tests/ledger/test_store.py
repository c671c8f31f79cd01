"""A turn has one store of values, so nothing that happens within it can lose a change."""

from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

import pytest

from games.archive.exports.exporter import export
from games.archive.exports.verification import verify
from games.engine import limits
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.text.words import Titles
from games.engine.time.overdue import settle_overdue
from games.ledger.declarations.value_rules import ValueRules, kind_called
from games.ledger.declarations.value_types import Holds, TimeValue
from games.ledger.models import Entry
from games.ledger.reading.values import Values
from games.ledger.store import Store, store_of
from games.members.events import MemberLeft
from tests.inventions.house import doing, has, house
from tests.table import day

pytestmark = pytest.mark.django_db

FIFTEEN_WINS = {"victory.when": "coins >= 15"}


@contextmanager
def a_turn(table):
    with locked(table.game.pk) as game:
        turn = Turn(game, game.now(), cause="test")
        turn.announce("A test.")
        yield turn, game.members.get(name="ada")
        finish(turn)


def add(turn, member, amount, tracker="coins"):
    store_of(turn).add(member, tracker, amount, "3", "A test")


def coins_in_the_ledger(table):
    return [(entry.change, entry.value) for entry in table.game.entries.filter(member__name="ada", tracker="coins")]


def test_a_change_made_in_the_middle_of_another_is_not_lost():
    table = house()
    with a_turn(table) as (turn, ada):
        outer = store_of(turn)
        outer.add(ada, "coins", 1, "3", "The outer change")
        add(turn, ada, 5)
        assert outer.count(ada, "coins") == 16
    assert has(table, "ada") == 16
    assert coins_in_the_ledger(table) == [(10, 10), (1, 11), (5, 16)]


def test_a_listener_sees_and_adds_to_what_the_turn_has_changed():
    table = house({"tracker.pot": {"of": "game"}, "tracker.gems": {"forfeited_to": "pot"}})
    with a_turn(table) as (turn, ada):
        add(turn, None, 1, "pot")
        add(turn, ada, 5, "gems")
        turn.emit(MemberLeft(ada))
        add(turn, None, 10, "pot")
    assert table.read("game-values/")["pot"] == 16


def test_each_change_is_recorded_with_its_value_before_and_after():
    table = house({"tracker.bag": {"type": "list", "start": ["rope"]}})
    with a_turn(table) as (turn, ada):
        store = store_of(turn)
        add(turn, ada, 1)
        add(turn, ada, 0)
        store.give(ada, "bag", "lamp", "2", "Found")
        turn.write_stores()
        store.take(ada, "bag", "rope", "2", "Lost")
    assert [(each.tracker, each.before, each.after) for each in store.changes] == [
        ("coins", 10, 11),
        ("bag", ["rope"], ["rope", "lamp"]),
        ("bag", ["rope", "lamp"], ["lamp"]),
    ]


@pytest.mark.parametrize(
    "read",
    [
        lambda game, ada: Values(game).count(ada, "coins"),
        lambda game, ada: game.holdings.get(member=ada, tracker="coins").value,
        lambda game, _: game.entries.last().value,
    ],
)
def test_the_store_is_written_before_the_tables_are_read_and_no_change_is_written_twice(read):
    table = house()
    with a_turn(table) as (turn, ada):
        add(turn, ada, 1)
        assert not Entry.objects.filter(reason="A test").exists()
        assert read(turn.game, ada) == 11
        add(turn, ada, 5)
        assert read(turn.game, ada) == 16
    assert coins_in_the_ledger(table) == [(10, 10), (1, 11), (5, 16)]
    assert verify(export(table.game, secrets=True)).posts == table.game.last_post


def test_a_win_is_found_when_the_turn_finishes():
    table = house(FIFTEEN_WINS)
    with a_turn(table) as (turn, ada):
        add(turn, ada, 5)
        assert not turn.game.wins.exists()
    assert table.game.wins.get().member == ada


def test_an_unreported_change_wins_nothing_and_does_not_silence_an_earlier_one():
    table = house(FIFTEEN_WINS)
    with a_turn(table) as (turn, ada), store_of(turn).unreported() as changes:
        add(turn, ada, 5)
    assert [change.after for change in changes] == [15]
    assert not table.game.wins.exists()

    with a_turn(table) as (turn, ada):
        add(turn, ada, 1)
        with store_of(turn).unreported():
            add(turn, ada, 1, "hats")
    assert table.game.wins.get().member == ada


def test_a_refused_turn_keeps_nothing():
    table = house(doing({"tracker": "hats", "add": "1"}, {"tracker": "coins", "add": "-11"}))
    with pytest.raises(Refusal):
        table.ada.does("perform", name="go")
    assert (has(table, "ada", "hats"), has(table, "ada")) == (0, 10)


def test_a_deadline_that_fails_leaves_no_change_for_a_later_query_to_write(monkeypatch):
    table = house(doing({"tracker": "coins", "add": "1"}, who="clerk", every="P1D"))

    def fail(_):
        raise RuntimeError("A fault after the coins were added")

    monkeypatch.setattr(Store, "report_changes", fail)
    with locked(table.game.pk) as game:
        settle_overdue(game, day(1))
        assert not game.entries.filter(reason="Go").exists()
    assert "could not settle" in table.said()


@dataclass
class Tally:
    """A store that the engine knows nothing about."""

    turn: Turn
    finished: bool = False
    written_after_finishing: bool = False

    def finish(self):
        self.finished = True

    def write(self):
        self.written_after_finishing = self.finished


def test_any_package_can_give_the_turn_a_store():
    with a_turn(house()) as (turn, _):
        tally = turn.store(Tally)
        assert turn.store(Tally) is tally
        assert not tally.finished
    assert tally.written_after_finishing


def test_the_net_changes_are_each_values_first_and_last_since_they_were_taken():
    with a_turn(house()) as (turn, ada):
        store = store_of(turn)
        add(turn, ada, 1)
        add(turn, ada, 2)
        assert [(first.before, last.after) for first, last in store.take_net_changes()] == [(10, 13)]
        assert store.take_net_changes() == []


def test_the_games_own_value_is_taken_back_in_its_name():
    with a_turn(house({"tracker.pot": {"of": "game", "start": 5}})) as (turn, _):
        told = store_of(turn).take_back(None, "pot", Fraction(2), turn.post.number, "2", "A test")
    assert told == "The game gives back 2 pot."


def test_a_value_that_was_never_held_has_no_part_from_a_turn():
    with a_turn(house()) as (turn, ada):
        assert store_of(turn).turn_part(ada, "stamps") == 0


def test_a_full_list_refuses_an_item_or_stops_as_it_is_told(monkeypatch):
    table = house({"tracker.bag": {"type": "list"}})
    monkeypatch.setattr(limits, "LIST_ITEMS", 1)
    with a_turn(table) as (turn, ada):
        store = store_of(turn)
        assert store.give(ada, "bag", "Rope", "2", "A test")
        assert not store.give(ada, "bag", "Lamp", "2", "A test", stop=True)
        with pytest.raises(Refusal, match="is full"):
            store.give(ada, "bag", "Lamp", "2", "A test")
    assert has(table, "ada", "bag") == ["Rope"]


def test_an_emptied_box_gives_the_empty_value_and_a_numbers_is_zero():
    assert ValueRules(type=Holds.TIME).read("") == TimeValue()
    assert ValueRules(type=Holds.NUMBER).empty_value() == 0


def test_a_kind_with_no_title_goes_by_its_name():
    assert kind_called(Titles(), "crop_plot") == "crop plot"
