import pytest

from tests.berserkers import berserker, values
from tests.court.cases import brings, case, history, rules

pytestmark = pytest.mark.django_db


def test_a_keeper_changes_the_judge_and_a_seat_on_the_panel():
    table = berserker(5)
    brings(table.ada)
    other = next(name for name in ("bob", "cy") if name != case(table)["judge"])
    handing = {"case": 1, "judge": other, "reason": "Fairer"}
    assert list(table.keeper.errs("correct-case-judge", **handing | {"judge": "keeper"})) == ["judge"]
    table.keeper.does("correct-case-judge", **handing)
    assert table.keeper.is_refused("correct-case-judge", **handing).code == "no_change"
    rules(table, "true", other)
    assert table.keeper.is_refused("correct-case-judge", **handing).code == "judged"
    table.ada.does("appeal", case=1)
    table.join("judy")
    assert set(table.keeper.errs("correct-case-judge", case=1, judge="judy", reason="Why")) == {"in_place_of"}
    first, *rest = case(table)["panel"]
    table.keeper.does("correct-case-judge", case=1, judge="judy", in_place_of=first, reason="Away")
    assert (case(table)["panel"], table[first].dues) == ([*rest, "judy"], [])
    assert table.judy.dues == ["Rule on the appeal of case 1"]


@pytest.mark.slow
def test_the_salary_follows_a_corrected_ruling():
    table = berserker(3)
    brings(table.ada, "bob")
    rules(table, "true")
    for ruling, salary in (("false", 3), ("true", 3), ("dismissed", 0), ("false", 3)):
        table.keeper.does("correct-ruling", case=1, ruling=ruling, reason="Misread", clarifies=["310"])
        assert (case(table)["status"], case(table)["ruling"], values(table)["cy"]) == ("closed", ruling, salary)
    assert "was DISMISSED, now FALSE" in table.said()
    assert table.keeper.is_refused("correct-ruling", case=1, ruling="false", reason="Again").code == "no_change"
    assert history(table, 310) == ["Clarified by Judgment 1"]


@pytest.mark.slow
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


def test_a_judge_who_never_ruled_is_not_paid_when_a_keeper_closes_the_case():
    table = berserker(3)
    brings(table.ada, "bob")
    table.keeper.does("correct-ruling", case=1, ruling="true", reason="Plain to all")
    assert values(table)["cy"] == 0
    assert "cy did not rule on it, and so is not paid." in table.said()
    page = table.ada.sees("cases/1/")
    assert "A keeper closed it before cy had ruled." in page
    assert "gained" not in page
