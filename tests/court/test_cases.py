import re

import pytest

from games.court import choosing
from tests.berserkers import amend, berserker, values
from tests.table import Table, day

pytestmark = pytest.mark.django_db


def brings(player, *defendants, statement="The sky is green."):
    return player.does("call-for-judgment", statement=statement, defendants=list(defendants))["number"]


def case(table, number=1):
    return table.read(f"cases/{number}/")


def rules(table, ruling, by=None, **more):
    judge = by or case(table)["judge"]
    table[judge].does("rule-on-case", case=1, ruling=ruling, **more)
    return judge


def appealed(count=5, ruling="true", **more):
    table = berserker(count)
    brings(table.ada)
    judge = rules(table, ruling, **more)
    table.ada.does("appeal", case=1)
    return table, judge, case(table)["panel"]


def history(table, rule):
    return [line["text"] for line in table.read(f"rules/{rule}/")["history"]][1:]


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


def test_a_panel_reverses_the_ruling_and_the_first_judge_is_still_paid():
    table, judge, panel = appealed(clarifies=["310"])
    assert sorted([*panel, judge]) == ["bob", "cy", "dee", "eve"]
    assert table[judge].is_refused("rule-on-case", case=1, ruling="true").code == "not_the_judge"
    assert "once already" in table.ada.is_refused("appeal", case=1).detail
    rules(table, "false", panel[0], clarifies=["204"])
    rules(table, "dismissed", panel[1], clarifies=["206"])
    assert (case(table)["status"], table[panel[0]].dues) == ("appealed", [])
    rules(table, "false", panel[2], clarifies=["204"])
    assert (case(table)["status"], case(table)["ruling"], values(table)[judge]) == ("closed", "false", 3)
    assert [history(table, rule) for rule in (310, 204, 206)] == [[], ["Clarified by Judgment 1"], []]


def test_a_split_panel_leaves_the_first_ruling_after_seven_days():
    table, _, panel = appealed(clarifies=["310"])
    rules(table, "true", panel[0], clarifies=["204"])
    rules(table, "false", panel[1])
    table.wait(days=7, seconds=-1)
    assert case(table)["status"] == "appealed"
    table.wait(seconds=1)
    assert (case(table)["ruling"], history(table, 310), history(table, 204)) == (
        "true",
        ["Clarified by Judgment 1"],
        [],
    )
    assert table[panel[2]].dues == []


def test_an_appeal_with_nobody_to_hear_it_closes_at_once():
    table, judge, panel = appealed(2)
    assert (panel, case(table)["status"], values(table)[judge]) == ([], "closed", 3)


def test_only_a_party_appeals():
    table = berserker(4)
    brings(table.ada, "bob")
    assert "no ruling yet" in table.ada.is_refused("appeal", case=1).detail
    judge = rules(table, "true")
    assert table[judge].is_refused("appeal", case=1).code == "not_a_party"
    assert "appeal" in table.bob.offers
    table.bob.does("appeal", case=1)
    assert set(case(table)["panel"]) == {"cy", "dee"} - {judge}


def test_a_justice_who_leaves_takes_their_ruling_with_them():
    table, _, panel = appealed()
    rules(table, "dismissed", panel[0])
    rules(table, "false", panel[1])
    table[panel[0]].does("resign")
    assert (case(table)["status"], case(table)["panel"]) == ("appealed", panel[1:])
    table[panel[2]].does("resign")
    assert (case(table)["status"], case(table)["ruling"]) == ("closed", "false")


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


def test_a_keeper_changes_the_judge_and_a_seat_on_the_panel():
    table = berserker(5)
    brings(table.ada)
    other = next(name for name in ("bob", "cy") if name != case(table)["judge"])
    table.keeper.does("correct-case-judge", case=1, judge=other, reason="Fairer")
    rules(table, "true", other)
    table.ada.does("appeal", case=1)
    table.join("judy")
    assert set(table.keeper.errs("correct-case-judge", case=1, judge="judy", reason="Why")) == {"in_place_of"}
    first, *rest = case(table)["panel"]
    table.keeper.does("correct-case-judge", case=1, judge="judy", in_place_of=first, reason="Away")
    assert (case(table)["panel"], table[first].dues) == ([*rest, "judy"], [])
    assert table.judy.dues == ["Rule on the appeal of case 1"]


def test_the_salary_follows_a_corrected_ruling():
    table = berserker(3)
    brings(table.ada, "bob")
    rules(table, "true")
    for ruling, salary in (("false", 3), ("true", 3), ("dismissed", 0), ("false", 3)):
        table.keeper.does("correct-ruling", case=1, ruling=ruling, reason="Misread", clarifies=["310"])
        assert (case(table)["status"], case(table)["ruling"], values(table)["cy"]) == ("closed", ruling, salary)
    assert "was DISMISSED, now FALSE" in table.said()
    assert history(table, 310) == ["Clarified by Judgment 1"]


def test_hiding_a_post_hides_the_statement_or_the_reason():
    table = berserker(3)
    brings(table.ada, "bob", statement="A rude statement.")
    rules(table, "true", reason="A rude reason.")
    posts = (case(table)["post"], case(table)["opinions"][0]["post"])
    for post in posts:
        table.keeper.does("hide", post=post, reason="Abuse")
    assert "rude" not in str(case(table)) + table.ada.sees("cases/1/") + table.ada.sees("cases/")
    assert "Nothing matches" in table.ada.sees("cases/?q=rude")
    table.keeper.does("unhide", post=posts[0], reason="Harmless")
    assert case(table)["statement"] == "A rude statement."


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
    assert choosing.player_before("abcd", "b", late) == judge


def test_the_archive_is_searched_by_words_names_and_ruling():
    table = berserker(3)
    brings(table.ada, "bob", statement="Subers can be <b>eaten</b>.")
    rules(table, "false", reason="They are indigestible.")
    table.wait(hours=36)
    brings(table.bob, statement="Turns are too long.")

    def found(query):
        page = table.ada.sees(f"cases/?{query}")
        return [number for number in (1, 2) if f"<strong>Case {number}</strong>" in page]

    assert [found(each) for each in ("q=INDIGESTIBLE+subers", "q=turns", "q=bob", "q=2")] == [[1], [2], [1, 2], [2]]
    assert [found(each) for each in ("only=false", "only=pending", "before=2", "only=x&before=x")] == [
        [1],
        [2],
        [1],
        [1, 2],
    ]
    assert "<b>" not in table.ada.sees("cases/") + table.ada.sees("cases/1/")


def test_a_judge_rules_in_the_panel_which_shows_nobody_else_the_case():
    table = Table("berserker", practice=False).join("ada", "bob", "cy")
    brings(table.ada, "bob")
    page = f"/panel/games/case/{table.game.cases.get().pk}/"
    assert page in table.cy.client.get("/panel/").content.decode()
    assert table.bob.client.get(page).status_code == 404
    assert table.bob.client.get(table.url("cases/1/rule/")).url == table.url("cases/1/")
    assert "Case 1" in table.cy.client.get("/panel/games/case/?status__exact=open").content.decode()
    preview = table.cy.client.post(page, {"ruling": "true", "reason": "Plainly so."}).content.decode()
    assert ("ada or bob may appeal" in preview, "Plainly so." in preview, case(table)["status"]) == (True, True, "open")
    table.cy.client.post(page, {"confirm": "true", "reason": "Plainly so.", "clarifies": ["204", "310"]})
    assert case(table)["opinions"][0]["clarifies"] == ["204", "310"]
    assert page not in table.cy.client.get("/panel/").content.decode()


def test_a_judge_is_shown_the_rules_that_the_case_names():
    table = Table("berserker", practice=False).join("ada", "bob")
    brings(table.ada, statement="Rule 206 outranks rule 999, whatever proposal 204 says.")
    page = table.bob.client.get(f"/panel/games/case/{table.game.cases.get().pk}/").text
    assert re.findall(r"<summary>Rule (\d+)", page) == ["206"]
    assert ["when one of yours has closed" in table[name].sees("cases/") for name in ("ada", "bob")] == [True, False]
