"""Two proposals that meet in one rule, and what becomes of a change that has to wait."""

import pytest
from django.test import Client

from games.proposals.models import Change
from tests.changes import amend, enact, replace
from tests.filling import Form
from tests.table import Table


def carry_together(table, *changes):
    numbers = [table.ada.proposes(change) for change in changes]
    for number in numbers:
        table.vote(number, yes=["ada"])
    table.keeper.does("advance-clock", to=table.proposal(numbers[-1])["closes_at"])
    return numbers


def status(table, number):
    return table.proposal(number)["changes"][0]["status"]


def settle(table, number, how):
    table.keeper.does("settle-change", proposal=number, change=1, how=how, reason="The first stands.")


def ways_to_settle(table):
    page = table.keeper.client.get(f"/panel/games/game/{table.row.pk}/settle-change/").text
    return [way for way in ("as_offered", "try_again", "done", "waived") if f'value="{way}"' in page]


def edit_in_place(player, rule, old, new):
    form = Form(player.client, player.table.url(f"proposals/new/?add=amend&which={rule}"), "editor")
    form.values["changes.0.text"] = [form.values["changes.0.text"][0].replace(old, new)]
    form.values["title"] = [new]
    return form


@pytest.mark.slow
def test_two_edits_to_the_same_words_conflict_and_the_second_waits(table):
    was = table.read("rules/2/")["text"]
    for player, who in ((table.ada, "Guests"), (table.bob, "Ghosts")):
        edit_in_place(player, "2", "Anyone may talk", f"{who} may talk").press("send", "anyway")
        table.vote(table.game.proposals.count(), yes=["ada"])
    assert ["It conflicts with" in table.cy.sees(f"proposals/{number}/") for number in (1, 2)] == [True, True]
    table.wait(days=7)
    assert (status(table, 2), table.read("rules/2/")["text"]) == ("needs_keeper", was.replace("Anyone", "Guests"))


@pytest.mark.slow
def test_so_do_two_that_were_stored_with_no_record_of_where_they_matched(table):
    was = table.read("rules/2/")["text"]
    first, second = (table.ada.proposes(replace("2", "Anyone may", f"{who} may")) for who in ("Guests", "Ghosts"))
    everywhere = table.ada.proposes({"kind": "replace_everywhere", "old": "stand-in", "new": "deputy"})
    Change.objects.update(manners=None, rule_text="")
    assert table.proposal(first)["conflicts_with"] == [second]
    for number in (first, second, everywhere):
        table.vote(number, yes=["ada"])
    table.wait(days=7)
    assert (status(table, second), table.read("rules/2/")["text"]) == ("needs_keeper", was.replace("Anyone", "Guests"))
    assert status(table, everywhere) == "applied"


def test_one_stored_by_the_first_release_still_reaches_inside_the_words_that_its_voters_saw(hats):
    hats.carry(hats.ada.proposes(enact("60", "A Judge picks the next Judges.")))
    number = hats.ada.proposes({"kind": "replace_everywhere", "old": "Judge", "new": "Umpire"})
    Change.objects.update(manners=None)
    hats.carry(number)
    assert hats.read("rules/60/")["text"] == "A Umpire picks the next Umpires."


@pytest.mark.slow
def test_an_author_is_told_when_the_words_that_they_are_changing_have_been_amended(hats):
    form = edit_in_place(hats.ada, "50", "Red hats", "Blue hats")
    hats.carry(hats.bob.proposes(replace("50", "Red hats", "Green hats")))
    form.press("send")
    assert (form.status, hats.game.proposals.count()) == (400, 2)
    assert ("amended since you began" in form.page, "<del>Green</del><ins>Blue</ins>" in form.page) == (True, True)
    form.press("send")
    assert hats.game.proposals.count() == 3


def test_voters_are_shown_a_sentence_that_two_proposals_would_make(hats):
    changes = replace("50", "hats", "caps"), replace("50", "worn", "doffed"), replace("50", "shoes", "boots")
    numbers = [hats.ada.proposes(change) for change in changes]
    assert [hats.proposal(each)["shares_a_sentence_with"] for each in numbers] == [[numbers[1]], [numbers[0]], []]
    assert ["Red caps are doffed." in hats.bob.sees(f"proposals/{each}/") for each in numbers] == [True, True, False]
    hats.keeper.does("hide", post=hats.proposal(numbers[1])["post"], reason="Abuse")
    assert "doffed" not in hats.bob.sees(f"proposals/{numbers[0]}/")


def extension(words, period, **more):
    return replace("5", "seven days", words, settings={"rounds.extension": period}, **more)


def test_a_rule_is_unconfirmed_while_a_change_waits_and_waiving_takes_its_settings_back(table):
    _, second = carry_together(table, extension("two days", "P2D"), extension("one hour", "PT1H", title="Haste"))
    assert (table.read("rules/5/")["unconfirmed"], table.read("settings/")["rounds.extension"]) == (True, "PT1H")
    assert "unconfirmed" in table.bob.sees("rules/")
    assert "until a keeper has settled change 1 of" in table.bob.sees("rules/5/")
    assert "until a keeper has settled" in table.keeper.is_refused("confirm-rule", rule="5").detail
    settle(table, second, "waived")
    rule = table.read("rules/5/")
    assert (rule["unconfirmed"], rule["title"], "two days" in rule["text"]) == (False, "Staying eligible", True)
    assert table.read("settings/")["rounds.extension"] == "P2D"
    assert "was one hour, now two days" in table.said()
    table.keeper.does("correct-outcome", proposal=second, outcome="rejected", reason="Miscounted.")
    assert "stays as it is" not in table.said()


@pytest.mark.parametrize("third", ["PT1H", "PT9H"])
@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
def test_two_waiting_changes_can_be_waived_in_either_order(table, order, third):
    carry_together(table, extension("two days", "P2D"), extension("one hour", "PT1H"), extension("hours", third))
    settle(table, order[0], "waived")
    assert table.read("settings/")["rounds.extension"] == ("PT1H" if order[0] == 3 else third)
    settle(table, order[1], "waived")
    assert table.read("settings/")["rounds.extension"] == "P2D"


def test_waiving_leaves_a_value_that_has_been_voted_for_since(table):
    agreeing = replace("5", "two days", "one hour", settings={"rounds.extension": "PT1H"})
    carry_together(table, extension("two days", "P2D"), extension("an hour", "PT1H"), agreeing)
    settle(table, 2, "waived")
    assert table.read("settings/")["rounds.extension"] == "PT1H"


def test_waiving_a_change_to_the_proposals_own_new_rule(hats):
    number = hats.carry(hats.ada.proposes(enact("60"), replace("60", "Hats", "Caps", settings={"tracker.caps": {}})))
    assert hats.read("rules/60/")["unconfirmed"]
    hats.keeper.does("settle-change", proposal=number, change=2, how="waived", reason="A slip.")
    assert "tracker.caps" not in hats.read("settings/")


def test_the_clerk_has_no_wording_for_most_changes(hats):
    number = hats.carry(hats.ada.proposes(amend("50", edits=[{"op": "remove", "old": "gloves"}])))
    refusal = hats.keeper.is_refused("settle-change", proposal=number, change=1, how="as_offered", reason="Go on.")
    assert refusal.code == "nothing_offered"
    assert ways_to_settle(hats) == ["try_again", "done", "waived"]


def test_trying_again_quotes_no_hidden_words(hats):
    number = hats.carry(hats.ada.proposes(replace("50", "Rudewords", "x")))
    hats.keeper.does("hide", post=hats.proposal(number)["post"], reason="Abuse")
    refusal = hats.keeper.is_refused("settle-change", proposal=number, change=1, how="try_again", reason="Go on.")
    assert (refusal.code, "Rudewords" in refusal.detail) == ("still_waiting", False)


def week_35(*adopted):
    table = Table("mornington-week-35").join("ada")
    for number in adopted:
        table.vote(number, yes=["ada"])
    table.wait(days=7)
    return table


def test_with_229_alone_the_rule_on_hats_counts_six(db):
    rule = week_35(229).read("rules/1062/")
    assert (rule["text"].count("six categories"), "five" in rule["text"], rule["unconfirmed"]) == (2, False, False)


@pytest.mark.slow
def test_the_speaker_accepts_the_wording_for_224_with_229_in_one_press(db):
    table = week_35(224, 229)
    assert table.read("rules/1062/")["unconfirmed"]
    offered = table.proposal(229)["changes"][0]["offered_text"]
    assert ("Terminus" in offered, "Holy: a name with" in offered, offered.count("six categories")) == (False, True, 2)
    assert "The clerk offers this wording" in Client().get(table.url("proposals/229/")).text
    assert "Accept this wording" not in Client().get(table.url("proposals/229/")).text
    for page in (table.url("proposals/229/"), "/panel/"):
        assert "Accept this wording" in table.keeper.client.get(page).text
    assert "as_offered" in ways_to_settle(table)
    sent = {"proposal": 229, "change": 1, "how": "as_offered", "reason": "As voted."}
    assert table.keeper.client.post(f"/panel/games/game/{table.row.pk}/settle-change/", sent).status_code == 302
    rule = table.read("rules/1062/")
    assert (rule["text"], rule["unconfirmed"], status(table, 229)) == (offered, False, "applied")


@pytest.mark.parametrize("order", [(228, 229), (229, 228)])
def test_accepting_both_wordings_gives_the_rule_of_the_later_preset(db, order):
    table = week_35(224, 227, 228, 229)
    for number in order:
        settle(table, number, "as_offered")
    assert table.read("rules/1062/")["text"] == Table("mornington").read("rules/1062/")["text"]
