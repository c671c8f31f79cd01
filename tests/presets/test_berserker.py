import pytest

from tests.berserkers import PLAYERS, berserker, values
from tests.table import Table

pytestmark = pytest.mark.django_db


def decides(table, number, yes=(), no=(), abstain=(), turn=1):
    table.wait_until(10 * turn - 2)
    table.vote(number, yes=yes, no=no, abstain=abstain)
    table.wait_until(10 * turn)


def test_play_starts_after_a_day_or_with_the_second_player_who_is_then_a_founder():
    table = Table("berserker").join("ada")
    table.wait_until(3)
    assert table.read("schedule/")["turn"] == 0
    table.join("bob", "cy")
    assert table.read("schedule/")["ends_at"] == "2031-03-14T12:00:00Z"
    assert values(table, "subers") == {"ada": 1000, "bob": 1000, "cy": 500}


def test_five_to_three_rounds_a_half_up_and_shares_it():
    table = berserker(5).join("judy", "keeper", "stranger")
    number = table.ada.proposes(shared_with=["bob", "cy"])
    decides(table, number, PLAYERS, ["judy", "keeper", "stranger"])
    assert list(values(table).values()) == [77 + 5, 77 + 4, 77 + 4, 77, 77, 38 + 3, 38 + 3, 38 + 3]
    results = table.game.posts.get(badge="results").html
    assert "round(20 * 5 / (5 + 3)) = 13 points, shared: 5 to ada, 4 to bob and 4 to cy" in results
    assert "round(500 * 500 / 6500) = 38" in results
    cited = {(each["member"], each["rule"]) for each in table.read("ledger/?tracker=points")["results"]}
    assert {("ada", "222"), ("bob", "530"), ("judy", "204"), ("eve", "347")} <= cited


@pytest.mark.slow
def test_a_tie_is_a_defeat_that_costs_the_author_alone():
    table = berserker()
    decides(table, table.ada.proposes(shared_with=["bob"]), ["ada", "bob"], ["cy", "dee"])
    assert values(table) == {"ada": 120, "bob": 125, "cy": 125, "dee": 125}


def test_only_what_is_active_when_debate_ends_is_on_the_ballot_and_it_stays_as_it_is():
    table = berserker()
    held, ready = table.ada.proposes(), table.ada.proposes(active=False)
    table.wait_until(8, seconds=-1)
    assert "not open yet" in table.bob.is_refused("vote", proposal=held, choice="yes").detail
    table.ada.does("set-active", proposal=held, active=False)
    table.ada.does("set-active", proposal=ready, active=True)
    table.ada.does("share", proposal=ready, shared_with=["dee"])
    table.wait(seconds=1)
    late = table.ada.proposes()
    assert [table.proposal(each)["status"] for each in (held, ready, late)] == ["waiting", "open", "waiting"]
    for action, more in {
        "withdraw": {},
        "share": {},
        "set-active": {"active": False},
        "edit-proposal": {"title": "New"},
    }.items():
        assert table.ada.is_refused(action, proposal=ready, **more).code == "on_the_ballot"
    table.ada.proposes(), table.ada.proposes()
    assert table.ada.is_refused("propose", title="A sixth").rule == "205"


def test_without_a_quorum_it_waits_with_its_votes_cleared_and_an_abstention_makes_one():
    table = berserker()
    number = table.ada.proposes()
    decides(table, number, ["ada", "bob"])
    assert (table.proposal(number)["status"], table.proposal(number)["ballots"], values(table)["ada"]) == (
        "waiting",
        [],
        125,
    )
    decides(table, number, ["ada"], abstain=["bob", "cy"], turn=2)
    assert (table.proposal(number)["status"], values(table)["ada"]) == ("adopted", 145)


def test_a_transmutation_needs_no_dissent_and_a_new_rule_takes_its_proposals_number():
    table = berserker()
    freeing = [table.ada.proposes({"kind": "transmute", "rule": rule}) for rule in ("101", "102")]
    new = table.bob.proposes({"kind": "enact", "title": "Shrubs", "text": "There are shrubs."})
    table.wait_until(8)
    table.vote(freeing[0], yes=["ada", "bob", "cy"], no=["dee"])
    table.vote(freeing[1], yes=["ada"], abstain=["bob", "cy"])
    decides(table, new, PLAYERS[:3])
    assert [table.read(f"rules/{rule}/")["mutable"] for rule in (101, 102)] == [False, True]
    assert table.read("rules/303/")["history"][0]["text"] == "Created by Proposal 303"


@pytest.mark.slow
def test_a_ballot_is_scored_under_the_old_rules_and_rule_347_under_the_new():
    table = berserker(2)
    stingy = {"kind": "amend", "rule": "222", "settings": {"scoring.adopted": "1"}}
    flat = {"kind": "amend", "rule": "347", "settings": {"scoring.turn_component": "100"}}
    strict = {"kind": "amend", "rule": "203", "settings": {"proposals.passes_when": "yes > 2"}}
    first, second = table.ada.proposes(stingy, flat, strict), table.bob.proposes()
    table.wait_until(8)
    table.vote(first, yes=["ada", "bob"])
    decides(table, second, ["ada", "bob"])
    assert values(table) == {"ada": 120, "bob": 120}


@pytest.mark.slow
def test_repealing_rule_347_takes_its_part_away():
    table = berserker(2)
    table.wait_until(10)
    decides(table, table.ada.proposes({"kind": "repeal", "rule": "347"}), ["ada", "bob"], turn=2)
    assert table.read("scores/") == {"ada": {"points": 20, "wins": 0}, "bob": {"points": 0, "wins": 0}}
    assert not table.game.entries.filter(rule="").exists()


@pytest.mark.slow
def test_a_leaver_forfeits_and_comes_back_with_only_their_debt_until_the_next_win():
    table = berserker()
    active, inactive = table.dee.proposes(shared_with=["ada"]), table.dee.proposes(active=False)
    shared = table.bob.proposes(shared_with=["dee"])
    table.keeper.does("adjust", member="dee", tracker="points", amount=-7, rule="310", reason="A fine")
    table.wait_until(8)
    table.vote(active, no=["dee"])
    table.dee.does("resign")
    table.vote(shared, yes=["ada", "bob"])
    decides(table, active, ["ada", "bob"])
    assert (table.proposal(active)["tally"]["no"], table.proposal(inactive)["status"]) == (0, "withdrawn")
    assert (values(table), table.read("game-values/")) == ({"ada": 177, "bob": 177, "cy": 167}, {"treasury": 1000})
    table.join("dee")
    assert table.read("scores/")["dee"] == {"points": -7, "subers": 0, "wins": 0}
    table.dee.does("resign")
    table.keeper.does("adjust", member="ada", tracker="points", amount=400, rule="310", reason="Owed")
    table.wait_until(20)
    table.join("dee")
    assert table.read("scores/")["dee"] == {"points": 0, "subers": 500, "wins": 0}


@pytest.mark.parametrize(("bobs", "wins"), [(333, [1, 0, 0]), (334, [1, 1, 0]), (335, [0, 1, 0])])
def test_the_highest_score_wins_at_the_turns_end_and_equals_share(bobs, wins):
    table = berserker(3)
    for name, amount in (("ada", 334), ("bob", bobs)):
        table.keeper.does("adjust", member=name, tracker="points", amount=amount + 200, rule="310", reason="Owed")
    table.wait_until(10, seconds=-1)
    assert table.read("wins/")["results"] == []
    table.wait(seconds=1)
    assert list(values(table, "wins").values()) == wins


def test_all_the_subers_win_in_one_turn_but_a_lone_player_wins_nothing():
    table = berserker(2)
    table.bob.does("transfer", tracker="subers", to="ada", amount=1000)
    table.wait_until(10)
    assert (values(table, "wins"), values(table, "subers")) == ({"ada": 1, "bob": 0}, {"ada": 1000, "bob": 1000})
    table.bob.does("resign")
    table.wait_until(20)
    assert table.read("scores/") == {"ada": {"points": 500, "subers": 1000, "wins": 1}}


@pytest.mark.slow
def test_it_is_played_from_its_founding_to_a_winner_and_goes_on():
    table = berserker(2)
    for turn in (1, 2, 3):
        votes = {str(table.ada.proposes()): "yes" for _ in range(5)}
        table.wait_until(10 * turn - 2)
        for player in (table.ada, table.bob):
            player.does("vote-on-ballot", votes=votes)
        assert values(table)["ada"] == [0, 350, 450][turn - 1]
        table.wait_until(10 * turn)
    assert "ada wins the game, under rule 208" in table.said(2)
    assert (values(table), values(table, "wins")) == ({"ada": 0, "bob": 0}, {"ada": 1, "bob": 0})
    table.wait_until(40)
    assert values(table) == {"ada": 250, "bob": 250}


def test_a_change_that_a_rule_makes_names_that_rule_in_the_history(db):
    table = berserker(2)
    changes = [{"kind": "amend", "rule": rule, "edits": [{"op": "append", "text": "So."}]} for rule in ("347", "310")]
    table.keeper.does("correct-rules", changes=changes, under_rule="347", reason="Its time has come.")
    lines = [table.read(f"rules/{rule}/")["history"][-1]["text"] for rule in (347, 310)]
    assert lines == ["Self-amended", "Amended by Rule 347/0"]


def test_the_ballot_paper_warns_of_no_quorum_and_leads_to_the_results(db):
    table = berserker(3)
    number = table.ada.proposes()
    table.wait_until(8)
    blank = table.ada.client.post(table.url("ballot/"), {})
    assert (blank.status_code, ">Vote on at least one proposal.<" in blank.text) == (400, True)
    table.vote(number, yes=["ada"])
    assert "not yet a quorum" in table.ada.sees("ballot/")
    table.vote(number, no=["bob"])
    assert "not yet a quorum" not in table.ada.sees("ballot/")
    table.wait_until(10)
    assert "See the results of turn 1" in table.ada.sees("ballot/")
