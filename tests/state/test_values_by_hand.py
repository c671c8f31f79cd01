import pytest

from games.engine.errors import Refusal
from tests.state.island import PLOT, WHY, Island
from tests.table import race


def test_each_type_starts_empty(island):
    assert island.state()["members"]["ada"] == {
        "coins": 10,
        "motto": "",
        "bag": [],
        "afloat": False,
        "ally": None,
        "home": None,
        "rank": 0,
    }


@pytest.mark.parametrize(
    ("tracker", "typed", "held"),
    [("coins", "7", 7), ("afloat", "Yes", True), ("ally", "BOB", "bob"), ("bag", "oar, net", ["oar", "net"])],
)
def test_any_member_sets_anyones_open_value(island, tracker, typed, held):
    island.update(tracker, "ada", by="cy", value=typed)
    assert island.value(tracker) == held


def test_the_post_calls_a_value_by_its_title(island):
    island.update("coins", "ada", by="bob", amount=-3)
    assert island.said() == f"changed ada's Shells by \u22123\n{WHY}\nShells: was 10, now 7."


@pytest.mark.parametrize(
    ("tracker", "value", "message"),
    [
        ("coins", -1, "This cannot be below 0."),
        ("coins", 1.5, "1.5 is too precise: this is a whole number."),
        ("afloat", "perhaps", "This must be yes or no."),
        ("ally", "zed", "no member called"),
        ("home", 9, "This game has no thing 9."),
    ],
)
def test_a_value_that_does_not_fit_is_refused_at_its_field(island, tracker, value, message):
    assert message in island.ada.errs("update", tracker=tracker, member="ada", value=value, reason=WHY)["value"]


def test_an_amount_cannot_take_a_number_below_its_floor(island):
    assert island.ada.is_refused("update", tracker="coins", member="ada", amount=-11, reason=WHY).rule
    assert island.value("coins") == 10


def test_null_makes_a_member_nobody_and_is_not_the_same_as_no_value(island):
    island.update("ally", value="bob")
    assert "value" in island.ada.errs("update", tracker="ally", member="ada", reason=WHY)
    island.update("ally", value=None)
    assert island.value("ally") is None


def test_a_value_that_is_not_open_is_for_a_keeper_to_correct(island):
    assert island.ada.is_refused("update", tracker="rank", member="ada", value=1, reason=WHY).code == "not_open"
    post = island.update("rank", by="keeper", value=1)
    assert island.game.posts.get(number=post).badge == "correction"
    assert island.bob.is_refused("undo", post=post, reason=WHY).code == "correction"
    island.undo(post, by="keeper")
    assert island.value("rank") == 0


def test_only_a_keeper_changes_the_state_of_a_paused_game(island):
    island.keeper.does("pause", reason="A break.")
    assert island.ada.is_refused("update", tracker="coins", member="ada", amount=1, reason=WHY).code == "paused"
    island.update("coins", by="keeper", amount=1)
    assert island.value("coins") == 11


def test_of_two_who_change_one_value_at_once_one_is_told_of_the_other(transactional_db):
    island = Island()
    change = {"tracker": "coins", "member": "cy", "unchanged_since": island.game.last_post, "reason": WHY}
    outcomes = race(
        lambda: island.ada.does("update", value=3, **change), lambda: island.bob.does("update", value=4, **change)
    )
    [refusal] = [each for each in outcomes if isinstance(each, Refusal)]
    assert f"has just changed cy's Shells to {island.value('coins', 'cy')}" in refusal.detail


def test_a_whole_number_is_not_given_a_fraction_as_an_example(island):
    errors = island.ada.errs("update", tracker="coins", member="ada", value="", reason=WHY)
    assert errors == {"value": "This must be a whole number, such as 12, with no commas."}


def test_a_value_that_holds_a_thing_calls_its_kind_by_its_title(island):
    island.amend({"kind.plot": PLOT | {"title": "Allotment"}})
    for page in map(island.ada.sees, ("rules/1/", "state/")):
        assert ["Each member has one Allotment." in page, "Its Drains to is one Allotment." in page] == [True, True]


def test_a_form_for_a_thing_that_has_been_destroyed_says_by_whom_and_keeps_the_draft(island):
    number = island.plot()
    post = island.by_hand("bob", "destroy-thing", thing=number)
    answer = island.ada.client.post(island.url(f"things/{number}/"), {"fields.name": "Meadow", "reason": WHY})
    assert (answer.status_code, island.game.last_post) == (409, post)
    assert ["bob destroyed it, in " in answer.text, 'value="Meadow"' in answer.text] == [True, True]
