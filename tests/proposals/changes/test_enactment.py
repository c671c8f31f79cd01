import pytest

from games.engine.errors import Refusal
from tests.changes import amend, enact, renumber, repeal, replace, transmute
from tests.table import Table


def statuses(table, number):
    return [change["status"] for change in table.proposal(number)["changes"]]


def text(table, number="50"):
    return table.read(f"rules/{number}/")["text"]


def carry_together(table, *numbers):
    for number in numbers:
        table.vote(number, yes=["ada"])
    table.wait(days=3)


def test_the_game_follows_an_amendment_from_its_deadline(table):
    number = table.ada.proposes(replace("7a", "three days", "one day", settings={"rounds.judging_period": "1 day"}))
    table.vote(number, yes=["ada", "bob"], no=["cy"])
    table.wait(days=7, seconds=-1)
    assert table.read("settings/")["rounds.judging_period"] == "P3D"
    table.wait(seconds=1)
    rule = table.ada.posts(new_round=True)
    table.wait(days=1)
    assert table.verdict(rule) == "valid"
    assert not table.read("rules/7a/")["unconfirmed"]


def test_a_refusal_cites_the_rule_by_its_new_number(table):
    table.carry(table.ada.proposes(renumber("2", "20")))
    assert table.stranger.is_refused("go-on-holiday").rule == "20"


@pytest.mark.slow
def test_a_repealed_mechanism_stops_and_can_be_brought_back(table):
    table.wait(days=5)
    number = table.ada.proposes(repeal("7a"))
    table.judged("ada")
    table.judged("bob")
    table.wait(days=5)
    table.judged("ada")
    table.judged("bob")
    waiting = table.cy.posts()
    table.carry(number)
    assert table.ada.is_refused("post-fantasy-rule", text="More.").rule is None
    table.wait(days=2)
    assert table.verdict(waiting) is None
    table.keeper.does("correct-rules", reason="Oops", changes=[enact("7a", settings={"rounds.judging_period": "P3D"})])
    table.wait(days=3)
    assert table.verdict(waiting) == "valid"


def test_edits_apply_all_or_none_while_settings_and_other_changes_go_ahead(hats):
    edits = [{"op": "replace", "old": "worn", "new": "doffed"}, {"op": "remove", "old": "Red"}]
    first = amend("50", edits=edits, settings={"members.holidays": True})
    number = hats.carry(
        hats.ada.proposes(first, replace("50", "shoes", "boots"), {"kind": "by_hand", "text": "Dance."})
    )
    assert statuses(hats, number) == ["needs_keeper", "applied", "needs_keeper"]
    assert text(hats) == "Red hats are worn.\n\nRed boots are not."
    assert hats.read("settings/")["members.holidays"] is True


def test_an_earlier_proposal_may_supply_an_edits_words(hats):
    first = hats.ada.proposes(replace("50", "worn", "doffed"))
    second = hats.bob.does("propose", title="More", changes=[replace("50", "doffed", "eaten")])
    assert second["warnings"] == ["As the rules stand, change 1 would wait for a keeper."]
    assert '"doffed" is not in the text' in hats.proposal(second["number"])["changes"][0]["problem"]
    carry_together(hats, second["number"], first)
    assert text(hats).startswith("Red hats are eaten.")


def test_a_whole_new_text_waits_if_the_rule_has_changed_since(hats):
    first, second = hats.ada.proposes(replace("50", "worn", "doffed")), hats.bob.proposes(amend("50", text="No hats."))
    assert hats.proposal(first)["conflicts_with"] == [second]
    carry_together(hats, first, second)
    assert (statuses(hats, second), text(hats)[:20]) == (["needs_keeper"], "Red hats are doffed.")


def test_a_change_follows_its_rule_and_not_the_number(hats):
    first = hats.ada.proposes(renumber("50", "60"), enact("50", "Red gloves are worn."))
    carry_together(hats, first, hats.bob.proposes(replace("50", "worn", "doffed")))
    assert (text(hats), text(hats, "60")[:20]) == ("Red gloves are worn.", "Red hats are doffed.")


def test_one_proposal_can_build_on_its_own_changes(hats):
    hats.carry(hats.ada.proposes(transmute("50")))
    number = hats.carry(
        hats.ada.proposes(transmute("50"), repeal("50"), enact(text="Caps."), replace("51", "Caps", "Berets"))
    )
    assert (set(statuses(hats, number)), text(hats, "51")) == ({"applied"}, "Berets.")


def test_an_immutable_rule_is_refused_and_skipped(hats):
    hats.carry(hats.ada.proposes(enact("60", "Red socks."), transmute("50")))
    for change in (repeal("50"), renumber("50", "5"), amend("50", title="Caps")):
        assert hats.ada.is_refused("propose", title="No", changes=[change]).code == "immutable"
    hats.carry(hats.ada.proposes({"kind": "replace_everywhere", "old": "Red", "new": "Blue"}))
    assert (text(hats)[:3], text(hats, "60")) == ("Red", "Blue socks.")


@pytest.mark.parametrize(
    ("one", "other", "conflict"),
    [
        (replace("50", "Red hats", "Caps"), replace("50", "hats are", "hats were"), True),
        (replace("50", "hats", "caps"), replace("50", "shoes", "boots"), False),
        (replace("50", "hats", "shoes"), replace("50", "shoes", "boots"), True),
        (repeal("50"), amend("50", title="Caps"), True),
        (transmute("50"), repeal("50"), True),
        (enact("60"), renumber("50", "60"), True),
        (enact(), enact(), False),
        (enact(), enact("51"), True),
        (amend("1", settings={"proposals.period": "P1D"}), enact(settings={"proposals.period": "P2D"}), True),
        (
            amend("1", settings={"proposals.period": "P1D"}),
            amend("1", settings={"proposals.period": "24 hours"}),
            False,
        ),
    ],
)
def test_conflicts(hats, one, other, conflict):
    first, second = hats.ada.proposes(one), hats.bob.proposes(other)
    assert [hats.proposal(each)["conflicts_with"] for each in (first, second)] == (
        [[second], [first]] if conflict else [[], []]
    )


@pytest.mark.parametrize(
    ("change", "field"),
    [
        (repeal("99"), "rule"),
        (repeal("seven"), "rule"),
        (enact("50"), "number"),
        (renumber("50", "1"), "to"),
        ({"kind": "abolish"}, "kind"),
        (amend("50"), ""),
        (replace("50", " ", "x"), "edits.0.old"),
        (replace("50", "a\0", "x"), "edits.0.old"),
        (amend("50", edits=[{"op": "append", "text": "x", "where": 1}]), "edits.0.where"),
        (amend("1", settings={"proposals.period": "soon"}), "settings.proposals.period"),
        (amend("1", settings={"proposals.quorum": "voters > 2"}), "settings.proposals.quorum"),
        (amend("1", settings={"proposals.weight": "gold"}), "settings.proposals.weight"),
        (amend("1", settings={"proposals.schedule": "batch"}), "settings.proposals.schedule"),
        (enact(settings={"victory.when": "gold > 3"}), "settings.victory.when"),
        (enact(settings={"tracker.gold": {"start": 1, "min": 2}}), "settings.tracker.gold.start"),
        (
            amend("1", settings={"proposals.schedule": "weekly", "proposals.period": "PT9S"}),
            "settings.proposals.schedule",
        ),
        (enact(settings={"court.appeal_window": "P1D"}), "settings.court.appeal_window"),
        (enact(settings={"tracker.gold": {"forfeited_to": "bank"}}), "settings.tracker.gold"),
        ({"kind": "victory", "member": "keeper"}, "member"),
        (enact(settings={"tracker.if": {}}), "settings.tracker.if"),
        ({"kind": "adjust", "member": "ada", "tracker": "gold", "amount": 1}, "tracker"),
        ({"kind": "adjust", "member": "nobody", "tracker": "gold", "amount": 1}, "member"),
    ],
)
def test_what_cannot_work_is_refused_naming_the_field(hats, change, field):
    assert list(hats.ada.errs("propose", title="Bad", changes=[enact("70"), change])) == [
        f"changes.1.{field}".rstrip(".")
    ]


def test_a_proposal_can_fill_the_tracker_that_it_declares(hats):
    gift = {"kind": "adjust", "member": "bob", "tracker": "gold", "amount": "2.5"}
    too_much = gift | {"member": "cy", "amount": -9}
    number = hats.carry(
        hats.ada.proposes(gift, too_much, enact(settings={"tracker.gold": {"start": 1, "min": 0, "decimals": 1}}))
    )
    assert hats.read("scores/") == {"ada": {"gold": 1}, "bob": {"gold": 3.5}, "cy": {"gold": 1}}
    assert statuses(hats, number) == ["applied", "needs_keeper", "applied"]


def test_new_words_with_old_settings_are_unconfirmed_until_a_keeper_looks(hats):
    hats.carry(hats.ada.proposes(replace("1", "three days", "two days"), replace("50", "worn", "doffed")))
    assert [rule["unconfirmed"] for rule in hats.read("rules/")["results"]] == [True, False]
    assert "Rule 1</a> has new words" in hats.keeper.client.get("/panel/").text
    assert hats.keeper.is_refused("confirm-rule", rule="50").code == "no_change"
    hats.keeper.does("correct-rules", reason="To match", changes=[amend("1", settings={"proposals.period": "P2D"})])
    assert not hats.read("rules/1/")["unconfirmed"]
    assert "Time to vote on a proposal: was three days, now two days." in hats.said()


def test_editing_clears_the_votes_restarts_the_period_and_keeps_the_old_revision(hats):
    number = hats.ada.proposes(replace("50", "worn", "doffed"), title="Doffing")
    hats.vote(number, yes=["bob"])
    hats.wait(days=2)
    assert hats.bob.is_refused("edit-proposal", proposal=number, title="Mine").code == "not_the_author"
    hats.ada.does("edit-proposal", proposal=number, title="Eating", changes=[replace("50", "worn", "eaten")])
    assert hats.bob.dues == [f"Vote on proposal {number}"]
    assert hats.bob.is_refused("vote", proposal=number, choice="yes", revision=1).code == "edited"
    hats.wait(days=3, seconds=-1)
    proposal = hats.proposal(number)
    assert (proposal["status"], proposal["revision"], proposal["tally"]["yes"]) == ("open", 2, 0)
    assert "doffed" in hats.bob.sees(f"proposals/{number}/revisions/1/")
    assert hats.bob.client.get(hats.url(f"proposals/{number}/revisions/3/")).status_code == 404
    assert list(hats.bob.errs("vote", proposal=number, choice="yes", revision=3)) == ["revision"]


def test_a_failed_proposal_goes_on_showing_what_it_would_have_done(hats):
    number = hats.ada.proposes(replace("50", "worn", "doffed"))
    hats.ada.does("withdraw", proposal=number)
    hats.carry(hats.ada.proposes(repeal("50")))
    assert hats.proposal(number)["status"] == "withdrawn"
    assert "<del>worn</del><ins>doffed</ins>" in hats.bob.sees(f"proposals/{number}/")


def test_votes_that_close_with_the_repeal_of_voting_are_still_counted(hats):
    first, second = hats.ada.proposes(repeal("1")), hats.bob.proposes(repeal("50"))
    hats.wait(days=1)
    later = hats.cy.proposes()
    for number in (first, second):
        hats.vote(number, yes=["ada"])
    hats.wait(days=10)
    assert [hats.proposal(number)["status"] for number in (first, second, later)] == ["adopted", "adopted", "open"]
    assert hats.ada.is_refused("vote", proposal=later, choice="yes").rule is None


def test_braces_are_comment_where_the_rules_say_so(db):
    table = Table("blank", {"proposals.braces_are_comments": True}).join("ada")
    table.carry(table.ada.proposes(enact("2", "Hats {at last!} are worn.")))
    assert text(table, "2") == "Hats are worn."


def test_a_tinkering_ban_refuses_an_adjustment(db):
    table = Table("blank", {"tracker.kudos": {}, "tracker.gold": {}, "proposals.may_adjust": ["kudos"]}).join("ada")
    table.ada.proposes({"kind": "adjust", "member": "ada", "tracker": "kudos", "amount": 1})
    with pytest.raises(Refusal, match="but for kudos"):
        table.ada.proposes({"kind": "adjust", "member": "ada", "tracker": "gold", "amount": 1})


def test_what_an_author_can_no_longer_do_once_the_vote_has_opened(hats):
    assert hats.ada.is_refused("propose", title="Ours", shared_with=["bob"]).code == "no_sharing"
    hats.amend({"proposals.sharing": True})
    number = hats.ada.proposes()
    assert hats.ada.is_refused("set-active", proposal=number, active=False).code == "vote_open"
    assert hats.bob.is_refused("vote-on-ballot", votes={str(number): "yes"}).code == "not_on_ballot"
    hats.vote(number, yes=["bob"])
    assert hats.ada.is_refused("share", proposal=number, shared_with=["bob"]).code == "vote_open"
    assert hats.ada.is_refused("withdraw", proposal=1).code == "decided"
