import pytest

from tests.berserkers import amend, values
from tests.changes import enact, repeal, transmute
from tests.table import Table, day

ORDER = ("ada", "bob", "cy")


@pytest.fixture
def table(db):
    return Table("classic").join(*ORDER)


def floor(table):
    schedule = table.read("schedule/")
    return schedule["mover"], schedule["circuit"]


def moves(table, *changes, no=()):
    number = table[floor(table)[0]].proposes(*changes)
    table.vote(number, yes=[name for name in ORDER if name not in no], no=no)
    return table.proposal(number)["status"]


def passes(table, turns):
    for turn in range(turns):
        table[ORDER[turn % 3]].does("pass-turn")


def test_it_has_subers_numbers_and_credits_him(table):
    rules = table.read("rules/")["results"]
    assert [(int(rule["number"]), rule["mutable"]) for rule in rules] == [
        (number, number > 200) for number in (*range(101, 117), *range(201, 214))
    ]
    assert "Peter Suber" in rules[0]["text"]


def test_only_the_mover_proposes_and_only_once(table):
    assert (table.ada.dues, "pass-turn" in table.bob.offers) == (["It is your turn to propose"], False)
    assert table.bob.is_refused("propose", title="Mine").rule == "201"
    assert table.bob.is_refused("pass-turn").code == "not_your_turn"
    number = table.ada.proposes()
    assert table.ada.is_refused("propose", title="Another").code == "not_your_turn"
    table.ada.does("withdraw", proposal=number)
    assert (floor(table), values(table)["ada"]) == (("bob", 1), 0)


def test_an_inactive_proposal_is_the_turns_one_proposal(table):
    number = table.ada.proposes(active=False)
    for active in (False, True):
        assert table.ada.is_refused("propose", title="Another", active=active).rule == "201"
    assert table.ada.dues == ["Make proposal 301 active, or your turn lapses"]
    assert ("propose" in table.ada.offers, "pass-turn" in table.ada.offers) == (False, True)
    table.ada.does("set-active", proposal=number, active=True)
    table.vote(number, yes=ORDER)
    assert (floor(table), values(table)["ada"]) == (("bob", 1), 10)
    assert table.bob.proposes() == 302


def test_withdrawing_the_inactive_proposal_ends_the_turn(table):
    table.ada.does("withdraw", proposal=table.ada.proposes(active=False))
    assert floor(table) == ("bob", 1)


def test_a_mover_who_leaves_with_an_inactive_proposal_costs_nobody_else_a_turn(table):
    table.ada.proposes(active=False)
    table.ada.does("resign")
    assert floor(table) == ("bob", 1)


def test_one_left_inactive_can_be_a_later_turns_proposal_unless_that_has_another(table):
    old = table.ada.proposes(active=False)
    table.wait(days=3)
    assert "ada did not make proposal 301 active in time." in table.said(2)
    for name in ("bob", "cy"):
        table[name].does("pass-turn")
    table.ada.proposes(active=False)
    assert table.ada.is_refused("set-active", proposal=old, active=True).code == "not_your_turn"
    passes(table, 3)
    table.ada.does("set-active", proposal=old, active=True)
    assert table.proposal(old)["status"] == "open"


def test_a_turn_lapses_allowing_for_a_pause_and_a_leaver_hands_it_on(table):
    table.keeper.does("pause")
    table.wait(days=5)
    table.keeper.does("resume")
    table.wait(days=3, seconds=-1)
    assert (floor(table), table.read("schedule/")["ends_at"]) == (("ada", 1), "2031-03-11T12:00:00Z")
    table.wait(seconds=1)
    table.bob.does("resign")
    assert floor(table) == ("cy", 1)
    table.cy.does("resign")
    assert floor(table) == ("ada", 2)


@pytest.mark.slow
def test_unanimity_gives_way_to_a_majority_after_two_circuits(table):
    passes(table, 5)
    assert moves(table, no=["bob"]) == "rejected"
    assert values(table) == {"ada": 0, "bob": 0, "cy": 7 - 10}
    assert moves(table, no=["bob"]) == "adopted"
    assert values(table) == {"ada": 7, "bob": 10, "cy": -3}


def test_a_silent_player_has_not_voted_yes(table):
    number = table.ada.proposes()
    table.vote(number, yes=["ada", "bob"])
    table.wait(days=2, seconds=-1)
    assert table.proposal(number)["status"] == "open"
    table.wait(seconds=1)
    assert (table.proposal(number)["status"], floor(table)) == ("rejected", ("bob", 1))


@pytest.mark.slow
def test_making_a_rule_mutable_needs_everyone_however_rule_203_is_amended(table):
    amend(table, proposals__passes_when="yes > 0")
    assert moves(table, {"kind": "transmute", "rule": "116"}, no=["cy"]) == "rejected"
    assert moves(table, {"kind": "transmute", "rule": "210"}, no=["ada", "cy"]) == "adopted"
    assert moves(table, {"kind": "transmute", "rule": "116"}) == "adopted"
    assert [table.read(f"rules/{rule}/")["mutable"] for rule in (302, 303)] == [False, True]


@pytest.mark.slow
def test_an_amended_rule_takes_its_proposals_number_with_its_settings(table):
    moves(table, {"kind": "amend", "rule": "206", "settings": {"scoring.defeated": "-3"}})
    moves(table, no=ORDER)
    assert [(each["change"], each["rule"]) for each in table.read("ledger/")["results"]] == [(10, "202"), (-3, "301")]


@pytest.mark.slow
def test_it_is_played_from_its_founding_to_a_winner(db):
    table = Table("classic").join("ada", "bob")
    for _ in range(12):
        assert table.game.wins.count() == 0
        table.vote(table.ada.proposes(), yes=["ada", "bob"])
        table.bob.does("pass-turn")
    assert values(table)["ada"] == sum(range(10, 22)) == 186
    table.vote(table.ada.proposes(), yes=["ada", "bob"])
    assert ([win["member"] for win in table.read("wins/")["results"]], values(table)["ada"]) == (["ada"], 0)
    assert floor(table) == ("bob", 13)


def test_a_keeper_declares_a_win_by_paradox(table):
    moves(table)
    win = {"rule": "213", "reason": "The Judge found that Bob cannot finish his turn."}
    assert list(table.keeper.errs("declare-winner", member="keeper", **win)) == ["member"]
    table.keeper.does("declare-winner", member="bob", **win)
    assert ([win["member"] for win in table.read("wins/")["results"]], values(table)["ada"]) == (["bob"], 0)
    assert "bob wins the game, under rule 213" in table.said(1)


def test_players_who_were_brought_in_together_each_have_their_turn(db):
    table = Table("classic")
    table.keeper.does("import-players", text="Name\nada\nbob\ncy")
    passes(table, 4)
    assert floor(table) == ("bob", 2)
    table.cy.does("call-for-judgment", statement="Bob is slow.")
    assert table.read("cases/1/")["judge"] == "ada"


@pytest.mark.slow
def test_the_clerk_keeps_the_ceiling_on_mutable_rules(db):
    def made(*changes):
        assert moves(table, *changes) == "adopted"
        return [change["status"] for change in table.read("proposals/")["results"][-1]["changes"]]

    table = Table("classic", {"rules.most_mutable": 14}).join(*ORDER)
    assert "up to 14 mutable rules" in table.read("rules/209/")["text"]
    assert made(enact(), enact(), transmute("116")) == ["applied", "needs_keeper", "needs_keeper"]
    assert "it may hold 14" in table.proposal(301)["changes"][1]["problem"]
    assert made(repeal("210"), transmute("116"), transmute("207"), enact()) == ["applied"] * 4
    table.keeper.does("correct-rules", changes=[enact()], reason="The Judge allows it.")
    assert sum(rule["mutable"] for rule in table.read("rules/")["results"]) == 15


def test_nobody_proposes_before_play_starts_and_a_keeper_can_lengthen_a_turn(db):
    table = Table("classic").join("ada")
    assert "Play has not started" in table.ada.is_refused("propose", title="First").detail
    table.join("bob").keeper.does(
        "move-deadline", deadline="turn-lapses:", to=day(5).isoformat(), reason="She is away."
    )
    assert (
        table.read("schedule/")["ends_at"] == table.ada.reads("due/")["results"][0]["until"] == "2031-03-08T12:00:00Z"
    )
