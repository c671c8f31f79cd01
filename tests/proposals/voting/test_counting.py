import json
import re
from datetime import timedelta
from fractions import Fraction

import pytest

from games.language.formulas import Formula
from games.proposals.voting import tally
from tests.changes import amend, transmute
from tests.table import Table

MEMBERS = ("ada", "bob", "cy", "dee")


def game(**settings):
    return Table("blank", {key.replace("__", "."): value for key, value in settings.items()}).join(*MEMBERS)


def outcome(table, *changes, **votes):
    number = table.ada.proposes(*changes)
    table.vote(number, **votes)
    table.wait(days=3)
    return table.proposal(number)["status"]


pytestmark = pytest.mark.django_db


def test_abstentions_make_a_quorum_and_count_for_neither_side():
    table = game(proposals__quorum="ballots > members / 2")
    assert outcome(table, yes=["ada", "bob"]) == "no_quorum"
    assert outcome(table, yes=["ada"], abstain=["bob", "cy"]) == "adopted"


def test_weights_are_read_at_the_close_and_then_kept():
    table = game(proposals__weight="clout", tracker__clout={"start": 1, "decimals": 1})
    number = table.ada.proposes()
    table.vote(number, yes=["ada"], no=["bob", "cy", "dee"])
    for member, amount in (("ada", "1.1"), ("dee", -5)):
        table.keeper.does("adjust", member=member, tracker="clout", amount=amount, rule="1", reason="Earned")
    table.wait(days=3)
    table.keeper.does("adjust", member="ada", tracker="clout", amount=-2, rule="1", reason="Spent")
    proposal = table.proposal(number)
    assert (proposal["status"], proposal["tally"]) == ("adopted", {"yes": 2.1, "no": 2, "abstain": 0})
    assert [ballot["weight"] for ballot in proposal["ballots"]] == [2.1, 1, 1, 0]


def test_an_open_vote_keeps_its_period_and_threshold():
    table = game()
    number = table.ada.proposes()
    table.vote(number, yes=["ada", "bob"], no=["cy"])
    stricter = amend("1", settings={"proposals.passes_when": "no == 0", "proposals.period": "PT1H"})
    table.keeper.does("correct-rules", reason="Stricter", changes=[stricter])
    table.wait(days=3, seconds=-1)
    assert table.proposal(number)["status"] == "open"
    table.wait(seconds=1)
    assert (table.proposal(number)["status"], table.proposal(number)["terms"]["proposals.passes_when"]) == (
        "adopted",
        "yes > no",
    )


def test_a_transmutation_has_its_own_threshold():
    table = game(proposals__transmutes_when="yes > 0 and no == 0")
    assert outcome(table, transmute("1"), yes=["ada", "bob"], no=["cy"]) == "rejected"
    assert outcome(table, transmute("1"), yes=["ada"]) == "adopted"


def test_a_leavers_vote_is_dropped_and_a_newcomer_may_be_kept_out():
    table = game(proposals__newcomers_vote=False)
    number = table.ada.proposes()
    table.vote(number, yes=["bob"])
    table.bob.does("resign")
    table.join("bob", "eve")
    assert table.proposal(number)["tally"]["yes"] == 0
    assert (table.eve.is_refused("vote", proposal=number, choice="yes").rule, table.eve.dues) == ("1", [])


def test_with_manual_resolution_the_clerk_counts_and_a_keeper_declares():
    table = game(proposals__resolution="manual")
    assert outcome(table, amend("1", title="Ours"), no=["ada"]) == "waiting"
    assert table.bob.is_refused("vote", proposal=1, choice="yes").code == "vote_closed"
    assert "is counted" in table.keeper.client.get("/panel/").content.decode()
    table.keeper.does("declare", proposal=1, outcome="adopted", reason="The eldest member nodded.")
    assert table.read("rules/1/")["title"] == "Ours"


def everything_shown(table, number):
    """With what differs between any two requests or games left out."""
    paths = ["posts/", "proposals/", f"proposals/{number}/", "deadlines/"]
    pages = [
        "",
        "proposals/",
        f"proposals/{number}/",
        *(f"posts/{post}/record/" for post in range(6, table.game.last_post + 1)),
    ]
    shown = [json.dumps(table.read(path)) for path in paths] + [table.keeper.sees(page) for page in pages]
    shown += [
        table.keeper.client.get(f"/panel/games/proposal/?game__id__exact={table.row.pk}")
        .content.decode()
        .split("<table")[1]
    ]
    keys = r'[0-9a-f]{32,}|name="(csrfmiddlewaretoken|key)" value="[^"]*"|key=[^&]*|data-watch="[^"]*"'
    noise = rf"{table.slug}|{keys}|__exact%3D[0-9]+|/panel/games/\w+/[0-9]+"
    return re.sub(noise, "", "\n".join(shown))


@pytest.mark.slow
def test_nothing_shown_depends_on_a_secret_ballot_until_the_close():
    tables = [game(proposals__secret_ballots=True) for _ in range(2)]
    for table, choice in zip(tables, ("yes", "no"), strict=True):
        table.vote(table.ada.proposes(), **{choice: ["bob"]})
    assert everything_shown(tables[0], 1) == everything_shown(tables[1], 1)
    assert 'aria-pressed="true">Yes' in tables[0].bob.sees("proposals/1/")
    tables[0].wait(days=3)
    vote = next(post for post in tables[0].read("posts/")["results"] if post["action"] == "vote")
    assert (vote["input"]["choice"], tables[0].proposal(1)["tally"]["yes"]) == ("yes", 1)


@pytest.mark.parametrize("schedule", ["rolling", "weekly"])
def test_no_deadline_hints_at_a_secret_count_and_the_vote_still_closes_on_time(schedule):
    early = {"proposals__closes_early_when": "hours_open >= 12 and yes > no", "proposals__secret_ballots": True}
    shown, status = {}, {}
    for choice in ("yes", "no"):
        table = game(proposals__schedule=schedule, **early)
        number = table.ada.proposes()
        if schedule == "weekly":
            table.wait(days=3)
        table.vote(number, **{choice: ["bob"]})
        table.wait(hours=12, seconds=-1)
        shown[choice] = (table.read("deadlines/"), table.game.next_deadline_at, table.proposal(number)["status"])
        table.wait(seconds=1)
        status[choice] = (table.proposal(number)["status"], table.game.deadlines.filter(kind="secret-count").count())
    assert shown["yes"] == shown["no"]
    assert status == {"yes": ("adopted", 0), "no": ("open", 1)}


@pytest.mark.parametrize(("no", "needed"), [(0, 1), (1, 2), (2, None)])
def test_how_many_more_yeses_would_carry_it(no, needed):
    counted = tally.Tally.of({"no": no, "ballots": no, "members": 3})
    assert tally.yeses_needed(counted, [Formula.parse("yes > no")], None) == needed


def test_a_condition_that_names_no_hour_is_looked_at_evenly_to_the_very_end():
    assert tally.looks(Formula.parse("hours_open > members"), 0, 1600) == list(range(100, 1601, 100))


def test_the_next_look_at_a_secret_vote_is_never_skipped():
    when, period = Formula.parse("hours_open >= 48"), timedelta(days=7)
    assert tally.next_look(when, Fraction(48 * 3600 - 1, 3600), period) == timedelta(hours=48)
    assert tally.next_look(when, Fraction(48), period) == timedelta(hours=48, seconds=1)
