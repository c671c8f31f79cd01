"""What other proposals, and keepers, can do to a proposal before it is decided."""

import json

import pytest

from games.engine import limits
from tests.changes import amend, enact, renumber, repeal, replace, transmute
from tests.filling import Form


def corrects(table, *changes):
    table.keeper.does("correct-rules", reason="To tidy up.", changes=list(changes))


def statuses(table, number):
    return [change["status"] for change in table.proposal(number)["changes"]]


def test_a_proposal_is_shown_and_edited_under_its_rules_new_number(hats):
    number = hats.ada.proposes(replace("50", "worn", "doffed"))
    corrects(hats, renumber("50", "60"), enact("50", "Gloves are worn."))
    assert "when this was written" in hats.bob.sees(f"proposals/{number}/")
    Form(hats.ada.client, hats.url(f"proposals/{number}/edit/"), "editor").press("send")
    hats.carry(number)
    assert (hats.read("rules/50/")["text"], "doffed" in hats.read("rules/60/")["text"]) == ("Gloves are worn.", True)


def test_a_number_that_a_proposal_uses_again_means_its_own_new_rule(hats):
    hats.carry(hats.ada.proposes(repeal("50"), enact("50", "Gloves are worn."), replace("50", "worn", "lost")))
    assert hats.read("rules/50/")["text"] == "Gloves are lost."


def test_a_change_to_its_own_new_rule_leaves_alone_another_that_took_the_number(hats):
    number = hats.ada.proposes(enact("60"), repeal("60"))
    corrects(hats, enact("60"))
    assert statuses(hats, hats.carry(number)) == ["needs_keeper"] * 2
    assert hats.read("rules/60/")["in_force"]


def test_replacing_everywhere_minds_case_while_any_rule_matches_with_it(hats):
    corrects(hats, enact("60", "Bored of red."))
    hats.carry(hats.ada.proposes({"kind": "replace_everywhere", "old": "Red", "new": "Blue"}))
    assert (hats.read("rules/50/")["text"].count("Blue"), hats.read("rules/60/")["text"]) == (2, "Bored of red.")


def test_a_repeal_conflicts_with_whatever_needs_the_rule_or_its_tracker(hats):
    corrects(hats, enact("60", settings={"tracker.coins": {"start": 1}}))
    gift = hats.ada.proposes({"kind": "adjust", "member": "bob", "tracker": "coins", "amount": 1})
    same = hats.ada.proposes(amend("60", title="A rule"))
    gone = hats.ada.proposes(repeal("60"))
    assert [each["conflicts_with"] for each in hats.read("proposals/")["results"][1:]] == [[gone], [gone], [gift, same]]


def test_the_voting_page_says_why_nobody_can_vote(hats):
    page = f"proposals/{hats.ada.proposes()}/"
    hats.keeper.does("pause")
    assert "paused, and this vote with it" in hats.bob.sees(page)
    hats.keeper.does("resume")
    corrects(hats, repeal("1"))
    assert "It stands still" in hats.bob.sees(page)


def test_an_author_cannot_open_secret_ballots_by_editing(hats):
    hats.amend({"proposals.secret_ballots": True})
    number = hats.ada.proposes()
    hats.vote(number, no=["bob"])
    post = hats.game.posts.filter(number=hats.game.last_post)
    hats.ada.does("edit-proposal", proposal=number, title="Who is against me?")
    assert post.get().sealed
    hats.wait(days=3)
    assert not post.get().sealed


def test_a_hidden_proposals_words_are_not_quoted_in_its_warnings(hats):
    number = hats.ada.proposes(replace("50", "Rudeness", "More"))
    hats.keeper.does("hide", post=hats.game.last_post, reason="Abuse.")
    page = hats.bob.sees(f"proposals/{number}/")
    assert "Rudeness" not in json.dumps([hats.read("posts/"), hats.read("proposals/")]) + page
    assert "will make those changes all the same" in page
    copying = hats.keeper.api.post(f"/api/v1/games/{hats.slug}/copies/", {"proposal": number}, format="json")
    assert copying.json()["code"] == "nothing_to_try"


def test_changes_that_would_keep_the_game_waiting_are_refused_or_left_to_a_keeper(hats, monkeypatch):
    there_and_back = [replace("50", "hats", "caps"), replace("50", "caps", "hats")]
    number = hats.ada.proposes(*there_and_back)
    for limit, most in (("SEARCHED_CHARACTERS", 50), ("REWRITTEN_CHARACTERS", limits.REWRITTEN_A_RULE)):
        monkeypatch.setattr(limits, limit, most)
        assert "split this up" in hats.ada.errs("propose", title="Much", changes=there_and_back)["changes.1"]
        monkeypatch.undo()
    monkeypatch.setattr(limits, "SEARCHED_CHARACTERS", 50)
    assert statuses(hats, hats.carry(number)) == ["applied", "needs_keeper"]


def test_huge_proposals_on_one_rule_are_taken_to_conflict(hats, monkeypatch):
    first, second = (hats.ada.proposes(replace("50", old, "boots")) for old in ("hats", "shoes"))
    monkeypatch.setattr(limits, "SEARCHED_LIGHTLY", 50)
    assert hats.proposal(first)["conflicts_with"] == [second]


def test_a_keepers_renumbering_confirms_nothing(hats):
    hats.carry(hats.ada.proposes(amend("1", text="Votes take a year.")))
    corrects(hats, renumber("1", "2"))
    assert hats.read("rules/2/")["unconfirmed"]


def test_an_edit_needs_words_to_look_for(hats):
    blanks = [{"op": "insert_after", "anchor": " ", "text": "More."}, {"op": "remove_paragraph", "starting": " "}]
    errors = hats.ada.errs("propose", title="Blank", changes=[amend("50", edits=blanks)])
    assert list(errors) == ["changes.0.edits.0.anchor", "changes.0.edits.1.starting"]


def test_two_transmutations_of_one_rule_conflict_and_do_not_undo_each_other(hats):
    first, second = hats.ada.proposes(transmute("50")), hats.bob.proposes(transmute("50"))
    assert hats.proposal(first)["conflicts_with"] == [second]
    assert "making it immutable" in hats.bob.sees(f"proposals/{second}/")
    hats.vote(first, yes=["ada"])
    hats.carry(second)
    assert (statuses(hats, second), hats.read("rules/50/")["mutable"]) == (["needs_keeper"], False)


def test_a_vote_that_stood_still_keeps_its_period_and_threshold(hats):
    number, settings = hats.ada.proposes(), hats.read("rules/1/")["settings"]
    hats.vote(number, yes=["ada"])
    corrects(hats, repeal("1"))
    hats.wait(days=10)
    corrects(hats, enact("1", settings=settings | {"proposals.period": "PT1H", "proposals.passes_when": "yes > 5"}))
    hats.wait(days=3, seconds=-1)
    assert hats.proposal(number)["status"] == "open"
    hats.wait(seconds=1)
    assert hats.proposal(number)["status"] == "adopted"


def rules(table):
    return {rule["number"]: (rule["text"], rule["settings"]) for rule in table.read("rules/")["results"]}


@pytest.mark.slow
def test_correcting_an_adoption_undoes_its_changes_and_correcting_it_back_makes_them_again(hats):
    corrects(hats, enact("60", settings={"tracker.coins": {"start": 1}}), enact("61"))
    before, gift = rules(hats), {"kind": "adjust", "member": "bob", "tracker": "coins", "amount": 2}
    changes = [replace("50", "worn", "doffed"), renumber("50", "51"), repeal("61"), enact("61", "Gloves."), gift]
    number = hats.carry(hats.ada.proposes(*changes, amend("1", settings={"proposals.period": "PT1H"})))
    after = rules(hats)
    for outcome, book, coins, period in [("rejected", before, 1, "P3D"), ("adopted", after, 3, "PT1H")] * 2:
        hats.keeper.does("correct-outcome", proposal=number, outcome=outcome, reason="A recount.")
        assert (rules(hats), hats.read("scores/")["bob"]["coins"]) == (book, coins)
        assert hats.game.settings.stored["proposals.period"] == period
    assert hats.keeper.api.post("/api/v1/imports/", hats.read("export/"), format="json").status_code == 201


def test_a_change_that_has_been_built_on_is_not_undone(hats):
    number = hats.carry(hats.ada.proposes(replace("50", "worn", "doffed"), enact("60")))
    hats.carry(hats.ada.proposes(replace("50", "doffed", "eaten")))
    hats.keeper.does("correct-outcome", proposal=number, outcome="rejected", reason="A recount.")
    assert "Rule 50 has changed since." in hats.said()
    assert ("eaten" in rules(hats)["50"][0], "60" in rules(hats)) == (True, False)


def test_two_proposals_that_want_the_last_room_in_the_book_conflict(hats):
    hats.amend({"rules.most_mutable": 3})
    first, second = hats.ada.proposes(enact("60")), hats.bob.proposes(enact("70"))
    assert hats.proposal(first)["conflicts_with"] == [second]


def gift(member, tracker="coins"):
    return {"kind": "adjust", "member": member, "tracker": tracker, "amount": 2}


def test_a_gift_or_a_win_waits_for_a_keeper_if_its_member_or_tracker_has_gone(hats):
    hats.amend({"tracker.coins": {}, "tracker.gems": {}})
    number = hats.ada.proposes(gift("bob"), {"kind": "victory", "member": "bob"}, gift("cy", "gems"), gift("cy"))
    page = hats.cy.sees(f"proposals/{number}/")
    assert ("bob: +2 coins" in page, "Declare bob the winner" in page) == (True, True)
    hats.bob.does("resign")
    hats.amend({"tracker.gems": None})
    assert [change["problem"] for change in hats.proposal(hats.carry(number))["changes"]] == [
        "bob is not a member.",
        "bob is not a member.",
        "There is no such number as gems now.",
        "",
    ]


def test_what_cannot_be_undone_stays_and_the_post_says_why(hats):
    by_hand = {"kind": "by_hand", "text": "Dance."}
    half = replace("1", "gloves", "mittens", settings={"members.holidays": True})
    changes = [
        renumber("50", "60"),
        {"kind": "victory", "member": "bob"},
        by_hand,
        by_hand,
        half,
        replace("60", "x", "y"),
    ]
    number = hats.carry(hats.ada.proposes(*changes))
    hats.keeper.does("settle-change", proposal=number, change=3, how="done", reason="We danced.")
    corrects(hats, enact("50"), amend("1", title="Voting"))
    hats.keeper.does("correct-outcome", proposal=number, outcome="rejected", reason="A recount.")
    assert [line.partition("too. ")[2] for line in hats.said().splitlines() if "stays" in line] == [
        "A keeper made it by hand.",
        "A win cannot be taken back.",
        "Rule 1 has changed since.",
        "There is another rule 50 now.",
    ]
    assert statuses(hats, number) == ["applied", "applied", "applied", "pending", "waived", "pending"]
    assert (
        hats.keeper.is_refused("correct-outcome", proposal=number, outcome="rejected", reason="?").code == "no_change"
    )


def test_trying_a_change_again_leaves_alone_the_settings_that_it_gave_the_first_time(hats):
    number = hats.carry(hats.ada.proposes(replace("50", "gloves", "mittens", settings={"proposals.limit": 2})))
    corrects(hats, amend("50", text="Red gloves.", settings={"proposals.limit": 3}))
    hats.keeper.does("settle-change", proposal=number, change=1, how="try_again", reason="It fits now.")
    assert rules(hats)["50"] == ("Red mittens.", {"proposals.limit": 3})
