"""A keeper moves each kind of deadline, or pauses the game, and the API, the pages and what is due all follow."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import pytest

from games.engine import listeners
from games.engine.events import DeadlineMoved, GameResumed
from games.engine.registry import Registry
from games.engine.time import deadlines, running_times
from tests.scripts.market import market_with, perform
from tests.table import Table, day, round_zero

pytestmark = pytest.mark.django_db

OFFICE = {"office.treasurer": {"title": "Treasurer", "term": "P30D"}}
BATCH = {"proposals.schedule": "batch", "proposals.debate_period": "P2D"}


@dataclass
class Running:
    """A game with one deadline running, and the places that show its time."""

    table: Table
    subject: str
    # A path in the API, and then the keys that lead to the time.
    fields: list[tuple]
    # None where the only page that has the time is the thread, whose posts keep the old times too.
    page: str | None
    # A member, and the words with which their due begins.
    due: tuple[str, str] | None = None

    def times_shown(self):
        times = []
        for path, *keys in self.fields:
            found = self.table.read(path)
            for key in keys:
                found = found[key]
            times.append(found)
        if self.due:
            name, label = self.due
            (due,) = [each for each in self.table[name].reads("due/")["results"] if each["label"].startswith(label)]
            times.append(due["until"])
        return {datetime.fromisoformat(each) for each in times}

    def page_shows(self, moment):
        reader = self.table[self.due[0] if self.due else "ada"]
        # The posts of its discussion keep the old times.
        return f'datetime="{moment:%Y-%m-%dT%H:%M}' in reader.sees(self.page).partition('id="discussion"')[0]


def blank(settings=None):
    return Table("blank", settings).join("ada", "bob", "cy")


def a_poll():
    table = blank()
    table.ada.does("open-poll", title="Tea?", options=["Yes", "No"], closes_at=day(3).isoformat())
    return Running(table, "1", [("polls/1/", "closes_at")], "polls/1/", ("bob", "Vote in poll"))


def a_box():
    table = blank()
    table.ada.does("open-box", title="Bids", closes_at=day(3).isoformat())
    return Running(table, "1", [("boxes/1/", "closes_at")], "boxes/1/", ("bob", "Seal an entry"))


def a_motion():
    table = market_with()
    perform(table.ada, "beg", plea="A feast?")
    return Running(table, "1", [("motions/1/", "closes_at")], "motions/1/", ("bob", "Answer motion"))


def an_election():
    table = blank(OFFICE)
    table.ada.does("stand", office="treasurer")
    table.keeper.does("advance-clock", to=table.read("elections/1/")["closes_at"])
    return Running(table, "1", [("elections/1/", "closes_at")], "elections/1/", ("bob", "Elect the"))


def a_term():
    table = blank(OFFICE)
    table.keeper.does("set-office-holder", office="treasurer", member="ada", reason="Agreed.")
    return Running(table, "treasurer", [("offices/", "results", 0, "term_ends_at")], "house/")


def a_vote():
    table = blank()
    number = table.ada.proposes()
    fields = [(f"proposals/{number}/", "closes_at"), (f"proposals/{number}/", "expected_close")]
    return Running(table, str(number), fields, f"proposals/{number}/", ("bob", "Vote on proposal"))


def a_debate():
    return Running(blank(BATCH), "", [("schedule/", "ends_at")], "ballot/")


def a_ballot():
    table = blank(BATCH)
    number = table.ada.proposes()
    table.wait(days=2)
    fields = [("schedule/", "ends_at"), (f"proposals/{number}/", "closes_at")]
    return Running(table, "", fields, "ballot/", ("bob", "Vote on the ballot"))


def a_turn():
    table = blank({"proposals.schedule": "turns"})
    return Running(table, "", [("schedule/", "ends_at")], None, ("ada", "It is your turn"))


def a_case():
    table = blank({"court.judge": "drawn", "court.period": "P3D"})
    table.ada.does("call-for-judgment", statement="Hats are worn.")
    judge = table.read("cases/1/")["judge"]
    return Running(table, "1", [("cases/1/", "until")], "cases/1/", (judge, "Rule on"))


def a_judging_period():
    table = round_zero()
    table.ada.posts()
    return Running(
        table, "0.1", [("fantasy-rules/0.1/", "judging_ends_at")], "fantasy-rules/0.1/judge/", ("judy", "Judge")
    )


def a_round():
    fields = [("rounds/0/", "opening_ends_at"), ("rounds/0/", "eligibility", "ada")]
    return Running(round_zero(), "0", fields, "rounds/0/", ("ada", "Post a valid"))


def a_sign_up():
    table = round_zero()
    table.judged("ada")
    table.wait(days=9)
    table.ada.does("apto-open")
    return Running(table, "1", [], "apto/", ("bob", "Sign up"))


def a_move_on_the_tube():
    table = Table("mornington").join("ada", "bob", "cy")
    for name, home in (("ada", "Vauxhall"), ("bob", "Seven Sisters"), ("cy", "Pimlico")):
        table[name].does("mornington-enter", home=home)
    table.ada.does("mornington-start")
    return Running(table, "", [], None, (table.read("mornington/")["turn"], "Take your turn"))


STORIES = {
    "poll-closes": a_poll,
    "box-closes": a_box,
    "election-moves-on": an_election,
    "motion-closes": a_motion,
    "term-ends": a_term,
    "vote-closes": a_vote,
    "debate-ends": a_debate,
    "ballot-closes": a_ballot,
    "turn-lapses": a_turn,
    "case-moves-on": a_case,
    "judging-ends": a_judging_period,
    "round-ends": a_round,
    "apto-signup-ends": a_sign_up,
    "forced-pass": a_move_on_the_tube,
}
# No table or due holds the times of these.
SHOWN_ONLY_AS_DEADLINES = {
    "clerk-acts",
    "rules-are-rendered",
    "script-repeals",
    "secret-count",
    "ballot-goes-on-closing",
    "leavers-proposals-lapse",
    "silence-ends",
    "start-delay-ends",
    "timer-ends",
}


def pause_for(table, **period):
    table.keeper.does("pause")
    table.wait(**period)
    table.keeper.does("resume")


def test_every_kind_of_deadline_that_a_feature_shows_is_tied_and_has_a_story():
    tied = set(running_times.TIES)
    assert tied == set(deadlines.KINDS) - SHOWN_ONLY_AS_DEADLINES
    assert tied == {*STORIES, "keepers-vote-closes", "script-recurs"}


@pytest.mark.slow
@pytest.mark.parametrize("kind", STORIES)
def test_a_running_time_follows_its_deadline_through_a_move_and_a_pause(kind):
    running = STORIES[kind]()
    table = running.table
    at = table.game.deadlines.get(kind=kind, subject=running.subject).at
    assert running.times_shown() == {at}

    at += timedelta(hours=5)
    table.keeper.does("move-deadline", deadline=f"{kind}:{running.subject}", to=at.isoformat(), reason="A holiday.")
    assert running.times_shown() == {at}
    assert running.page is None or running.page_shows(at)

    pause_for(table, days=40)
    assert running.page is None or not running.page_shows(at)
    at += timedelta(days=40)
    assert table.game.deadlines.get(kind=kind, subject=running.subject).at == at
    assert running.times_shown() == {at}
    assert running.page is None or running.page_shows(at)


@pytest.mark.slow
def test_a_pause_moves_no_time_that_has_passed():
    table = round_zero()
    table.judged("ada")
    for days in (1, 9):
        table.ada.does("open-poll", title="Tea?", options=["Yes", "No"], closes_at=day(days).isoformat())
    number = table.ada.proposes()
    table.wait_until(1)
    table.ada.does("withdraw", proposal=number)
    table.wait_until(4)
    table.keeper.does("pause")
    table.wait_until(5)
    table.keeper.does("cancel-poll", poll=2, reason="Nobody drinks it.")
    table.wait_until(6)
    table.keeper.does("resume")
    ended = [
        table.read("polls/1/")["closes_at"],
        table.read("polls/2/")["closes_at"],
        table.proposal(number)["closes_at"],
        table.fantasy_rule("0.1")["judging_ends_at"],
    ]
    assert [datetime.fromisoformat(each) for each in ended] == [day(1), day(5), day(1), day(3)]


def test_a_pause_moves_the_time_to_change_a_verdict_though_its_deadline_is_gone():
    table = round_zero()
    table.judged("ada")
    pause_for(table, days=10)
    assert datetime.fromisoformat(table.fantasy_rule("0.1")["judging_ends_at"]) == day(13)


def test_a_vote_on_a_keeper_runs_on_through_a_pause_while_another_vote_waits():
    table = blank()
    ordinary = table.ada.proposes()
    on_a_keeper = table.ada.does("propose-keeper", member="bob")["number"]
    votes = [
        Running(table, "", [(f"proposals/{number}/", "closes_at")], "", ("cy", f"Vote on proposal {number}"))
        for number in (ordinary, on_a_keeper)
    ]
    (first,), (second,) = (vote.times_shown() for vote in votes)
    pause_for(table, hours=5)
    assert [vote.times_shown() for vote in votes] == [{first + timedelta(hours=5)}, {second}]


def test_a_third_party_hears_of_a_move_and_of_a_pause_once_the_times_have_moved(monkeypatch):
    table = a_poll().table
    heard = []

    def hear(turn, event):
        heard.append((event, turn.game.polls.get().closes_at))

    monkeypatch.setattr(listeners, "LISTENERS", Registry("listener"))
    listeners.on(DeadlineMoved)(hear)
    listeners.on(GameResumed)(hear)
    table.keeper.does("move-deadline", deadline="poll-closes:1", to=day(4).isoformat(), reason="A holiday.")
    pause_for(table, days=2)
    assert heard == [
        (DeadlineMoved("poll-closes", "1", day(3), day(4)), day(4)),
        (GameResumed(timedelta(days=2)), day(6)),
    ]
