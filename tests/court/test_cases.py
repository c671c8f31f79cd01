import pytest

from games.court import judge_choice
from tests.berserkers import amend, berserker, values
from tests.court.cases import brings, case, history, rules
from tests.table import Table, day

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("ruling", "salary"), [("true", 3), ("false", 3), ("dismissed", 0)])
def test_a_case_closes_and_pays_once_the_time_to_appeal_is_over(ruling, salary):
    table = berserker(3)
    brings(table.ada, "bob")
    assert table.cy.dues == ["Rule on case 1"]
    rules(table, ruling, "cy", clarifies=["310"])
    table.wait(hours=36, seconds=-1)
    assert (case(table)["status"], values(table)["cy"], history(table, 310), table.cy.dues) == ("ruled", 0, [], [])
    table.wait(seconds=1)
    assert (case(table)["status"], values(table)["cy"]) == ("closed", salary)
    assert (history(table, 310), table.read("rules/310/")["revision"]) == (["Clarified by Judgment 1"], 0)
    assert table.ada.is_refused("appeal", case=1).rule == "212"


def test_a_defendant_judges_only_if_nobody_else_can():
    table = berserker(2)
    brings(table.ada, "bob")
    assert case(table)["judge"] == "bob"


def test_only_its_judge_rules_and_only_once():
    table = berserker(3)
    brings(table.ada, "bob")
    for player in (table.ada, table.bob, table.keeper, table.stranger):
        assert player.is_refused("rule-on-case", case=1, ruling="true").rule == "211"
    rules(table, "true")
    assert "only an appeal" in table.cy.is_refused("rule-on-case", case=1, ruling="false").detail


def test_bad_input_names_its_field():
    table = berserker(3)
    table.cy.does("resign")
    assert set(table.ada.errs("call-for-judgment", statement=" ")) == {"statement"}
    assert set(table.ada.errs("call-for-judgment", statement="So.", defendants=["cy"])) == {"defendants"}
    brings(table.ada)
    errors = table.bob.errs("rule-on-case", case=2, ruling="maybe", clarifies=["999"])
    assert set(errors) == {"case", "ruling", "clarifies.0"}


def test_a_player_has_one_case_until_it_closes():
    table = berserker(3)
    brings(table.ada)
    rules(table, "true")
    assert "call-for-judgment" not in table.ada.offers
    assert table.ada.is_refused("call-for-judgment", statement="Again.").code == "too_many_cases"
    table.wait(hours=36)
    assert brings(table.ada) == 2


def test_late_judges_are_replaced_until_everyone_has_been_tried():
    table = berserker(4)
    brings(table.ada)
    judges = []
    for _ in range(3):
        judges.append(case(table)["judge"])
        table.wait(days=4, seconds=-1)
        assert case(table)["judge"] == judges[-1]
        table.wait(seconds=1)
        assert "Rule on case 1" not in table[judges[-1]].dues
    assert sorted(judges) == ["bob", "cy", "dee"]
    assert case(table)["judge"] in judges[:2]


def test_a_case_waits_for_a_judge_and_outlasts_one_who_leaves():
    table = berserker(2)
    brings(table.ada)
    table.bob.does("resign")
    assert (case(table)["judge"], case(table)["until"]) == (None, None)
    table.join("cy")
    assert (case(table)["judge"], table.cy.dues) == ("cy", ["Rule on case 1"])


def test_a_judge_who_has_left_is_not_paid():
    table = berserker(3)
    brings(table.ada, "bob")
    rules(table, "true")
    table.cy.does("resign")
    table.wait(hours=36)
    table.join("cy")
    assert (case(table)["status"], values(table)["cy"]) == ("closed", 0)


def test_a_case_keeps_its_periods_through_an_amendment_a_pause_and_a_moved_deadline():
    table = berserker(3)
    brings(table.ada, "bob")
    amend(table, court__appeal_window="PT1H")
    table.keeper.does("pause")
    assert table.cy.is_refused("rule-on-case", case=1, ruling="true").code == "paused"
    table.wait(days=1)
    table.keeper.does("resume")
    assert case(table)["until"] == "2031-03-08T12:00:00Z"
    table.keeper.does("move-deadline", deadline="case-moves-on:1", to=day(6).isoformat(), reason="Away")
    assert case(table)["until"] == table.cy.reads("due/")["results"][0]["until"] == "2031-03-09T12:00:00Z"
    rules(table, "true")
    assert case(table)["until"] == "2031-03-06T00:00:00Z"


def test_cases_wait_while_no_rule_provides_for_a_court():
    table = berserker(4)
    brings(table.ada, "bob")
    judge = case(table)["judge"]
    amend(table, court__judge=None)
    assert (table[judge].is_refused("rule-on-case", case=1, ruling="true").rule, table[judge].dues) == (None, [])
    table[judge].does("resign")
    table.wait(days=5)
    assert "no rule provides" in table.ada.sees("cases/1/")
    amend(table, court__judge="drawn")
    (other,) = {"cy", "dee"} - {judge}
    assert (case(table)["judge"], table[other].dues) == (other, ["Rule on case 1"])


def test_a_keeper_who_is_no_member_can_be_the_whole_court():
    table = Table("blank", {"court.judge": "keeper", "court.case_name": "Point of Order"}).join("ada", "bob")
    brings(table.ada)
    assert table.keeper.dues == ["Rule on Point of Order 1"]
    assert f'<a href="{table.url("cases/1/")}">Point of Order 1</a>' in table.ada.sees()
    table.bob.is_refused("rule-on-case", case=1, ruling="true")
    rules(table, "false", "keeper")
    assert (case(table)["status"], table.ada.is_refused("appeal", case=1).code) == ("closed", "no_appeal")


def test_a_keepers_case_goes_with_the_office():
    table = Table("blank", {"court.judge": "keeper", "court.case_name": "inquiry"}, practice=False).join("ada", "bob")
    brings(table.ada)
    table.keeper.does("name-keeper", member="bob")
    table.keeper.does("step-down")
    assert (table.keeper.dues, table.bob.dues) == ([], ["Rule on inquiry (case 1)"])
    assert table.keeper.is_refused("rule-on-case", case=1, ruling="true").code == "not_the_judge"


def test_a_member_keeps_a_case_that_a_keeper_handed_them_whoever_else_comes_to_keep():
    table = Table("blank", {"court.judge": "keeper"}).join("ada", "bob", "cy")
    brings(table.ada)
    table.keeper.does("correct-case-judge", case=1, judge="bob", reason="I am a friend of hers.")
    table.keeper.does("name-keeper", member="cy")
    assert (case(table)["judge"], table.bob.dues) == ("bob", ["Rule on case 1"])


def test_in_the_classic_game_the_player_before_the_mover_judges():
    table = Table("classic").join("ada", "bob", "cy")
    table.wait(days=2)
    table.ada.does("pass-turn")
    brings(table.cy)
    assert case(table)["judge"] == "ada"
    table.wait(days=2)
    assert case(table)["judge"] == "cy"


@pytest.mark.parametrize(("late", "judge"), [([], "a"), (["a"], "d"), (["a", "d"], "c"), (["d", "c"], "a")])
def test_the_bench_passes_backwards_and_never_to_the_mover(late, judge):
    assert judge_choice.player_before("abcd", "b", late) == judge
