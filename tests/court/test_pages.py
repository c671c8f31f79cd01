import re

import pytest

from tests.berserkers import berserker
from tests.court.cases import brings, case, rules
from tests.table import Table

pytestmark = pytest.mark.django_db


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


@pytest.mark.slow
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


def test_a_few_cases_need_no_search():
    table = berserker(3, {"court.limit": 6})
    for _ in range(5):
        brings(table.ada)
    assert "Search the cases" not in table.ada.sees("cases/")
    assert "Search the cases" in table.ada.sees("cases/?q=sky")
    brings(table.ada)
    assert "Search the cases" in table.ada.sees("cases/")


def test_the_form_gives_the_games_own_name_for_a_case():
    said = "name for that is “Point of Order”"
    assert said in Table("mornington").join("ada").ada.sees("actions/call-for-judgment/")
    assert "name for that" not in berserker().ada.sees("actions/call-for-judgment/")


def test_the_answer_to_a_ruling_that_can_be_appealed_says_what_it_was():
    table = Table("berserker", practice=False).join("ada", "bob", "cy")
    brings(table.ada, "bob")
    page = f"/panel/games/case/{table.game.cases.get().pk}/"
    [answer] = table.cy.client.post(page, {"confirm": "false"}, follow=True).context["messages"]
    assert str(answer).startswith("cy ruled on case 1: FALSE. ada or bob may appeal")


def test_a_keeper_who_opens_a_case_in_the_panel_is_offered_its_corrections():
    table = Table("berserker", practice=False).join("ada", "bob", "cy")
    brings(table.ada, "bob")
    page = f"/panel/games/case/{table.game.cases.get().pk}/"
    for correction in ("Change its judge", "Close it yourself"):
        assert correction in table.keeper.client.get(page).text
        assert correction not in table.cy.client.get(page).text
