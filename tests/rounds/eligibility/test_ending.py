from datetime import datetime

import pytest

from tests.table import day, round_zero


def result(table, number=0):
    round = table.round(number)
    return round["winner"], round["ended_at"] and datetime.fromisoformat(round["ended_at"])


def valid_on(table, **days):
    rules = []
    for name, on in days.items():
        table.wait_until(on)
        rules.append(table.judged(name))
    return rules


def test_the_last_one_eligible_wins_and_the_rules_are_repealed(table):
    first, _ = valid_on(table, ada=1, bob=2)
    table.wait_until(8, seconds=-1)
    assert (result(table), table.fantasy_rule(first)["repealed"]) == ((None, None), False)
    table.wait(seconds=1)
    assert (result(table), table.fantasy_rule(first)["repealed"]) == (("bob", day(8)), True)
    assert table.round()["next_judge"] == "bob"
    assert table.ada.is_refused("post-fantasy-rule", text="At the deadline itself.").code == "between_rounds"


def test_the_end_waits_for_a_verdict_and_is_dated_back(table):
    valid_on(table, ada=2)
    table.wait_until(6.5)
    last_minute = table.bob.posts()
    table.wait_until(7)
    assert "Its result waits for the verdict on FR 0.2" in table.said()
    late, unjudged = table.judged("cy"), table.ada.posts()
    table.wait_until(8)
    table.judge(last_minute, "illegal")
    assert result(table) == ("ada", day(7))
    assert (table.verdict(late), table.verdict(unjudged), table.judy.dues) == ("irrelevant", "irrelevant", [])
    assert table.judy.is_refused("judge", fantasy_rule=unjudged, verdict="valid").rule == "8"


@pytest.mark.slow
def test_the_invalid_rule_that_brings_the_end_stands_with_all_before_it(table):
    valid_on(table, ada=2, bob=3)
    table.wait_until(8.5)
    before, fatal = table.judged("cy"), table.ada.posts()
    after = table.judged("bob")
    table.judge(fatal, "illegal")
    assert result(table) == ("bob", day(8.5))
    assert [table.verdict(each) for each in (before, fatal, after)] == ["valid", "illegal", "irrelevant"]


def test_a_resignation_brings_the_end_just_after_its_post(table):
    valid_on(table, ada=3, bob=4)
    table.wait_until(8)
    before = table.judged("cy")
    table.bob.does("resign")
    assert (result(table), table.verdict(before)) == (("ada", day(8)), "valid")


def test_resigning_cannot_end_the_opening_period(table):
    valid_on(table, ada=1)
    table.bob.does("resign")
    table.cy.does("resign")
    table.wait_until(7, seconds=-1)
    assert result(table) == (None, None)
    table.wait(seconds=1)
    assert result(table) == ("ada", day(7))


@pytest.mark.parametrize(
    ("away", "pool"),
    [([], ["ada", "bob", "cy"]), (["ada"], ["bob", "cy"]), (["ada", "bob", "cy"], ["judy"])],
)
def test_a_tie_draws_from_the_tied_who_are_here_or_else_from_all_who_are(table, away, pool):
    for name in away:
        table[name].does("go-on-holiday")
    table.wait_until(7)
    draw = table.game.draws.latest("number")
    assert (table.round()["winner"], table.round()["tied"]) == (None, ["ada", "bob", "cy"])
    assert (draw.purpose, draw.options, draw.outcome) == ("the next Judge", pool, [table.round()["next_judge"]])


def test_a_tie_passes_over_one_who_becomes_inactive_at_that_instant(db):
    table = round_zero(["ada", "bob"], {"members.inactive_after": "P7D"})
    table.wait_until(1)
    table.bob.does("say", text="Here.")
    table.wait_until(7)
    assert table.game.draws.latest("number").options == ["bob"]


def test_with_everyone_away_the_judge_stays(table):
    for name in ("ada", "bob", "cy", "judy"):
        table[name].does("go-on-holiday")
    table.wait_until(7)
    assert table.round()["next_judge"] == "judy"


def test_with_nobody_ever_eligible_the_judge_stays(db):
    table = round_zero([])
    table.wait_until(7)
    assert (result(table), table.round()["tied"], table.round()["next_judge"]) == ((None, day(7)), [], "judy")


def test_if_the_next_judge_resigns_another_is_drawn_and_the_win_stands(table):
    valid_on(table, ada=1)
    table.cy.does("go-on-holiday")
    table.wait_until(7)
    table.ada.does("resign")
    assert table.game.draws.latest("number").options == ["judy", "bob"]
    next_judge = table.round()["next_judge"]
    table.cy.posts(new_round=True)
    assert (table.round()["winner"], table.round(1)["judge"]) == ("ada", next_judge)


def test_at_one_instant_verdicts_come_first_then_votes_in_order_then_the_end(table):
    table.wait_until(4)
    rule = table.judged("ada", "illegal")
    for verdict in ("contradictory", "valid"):
        table.vote(table.ada.does("propose-overrule", fantasy_rule=rule, verdict=verdict)["number"], yes=["ada"])
    table.judy.posts()
    table.wait_until(7)
    settled = table.game.posts.filter(at=day(7), author=None).exclude(action="clerk").order_by("number")
    assert [post.action for post in settled] == ["judging-ends", "vote-closes", "vote-closes", "round-ends"]
    assert (table.verdict(rule), result(table)) == ("valid", ("ada", day(7)))
