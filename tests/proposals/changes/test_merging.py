"""Proposals that change one setting, and how the members settle what is left with no keeper."""

import pytest

from games.engine import limits
from games.proposals.models import Change, Draft
from tests.changes import amend, enact, replace, transmute
from tests.filling import Form
from tests.hiding.readers import download, imported
from tests.table import Table

SHOP = """PRICE = 2

@action("Buy a hat")
def buy(me):
    me.coins -= PRICE
    say("Sold.")
    me.hats += 1
"""
BEG = {"title": "Beg", "effects": [{"tracker": "coins", "add": "-2"}, {"tracker": "hats", "add": "1"}]}
SETTINGS = {"tracker.coins": {"start": 20}, "tracker.hats": {"start": 0}, "script.shop": SHOP, "action.beg": BEG}


@pytest.fixture
def shop(db):
    table = Table("blank").join("ada", "bob")
    table.keeper.does(
        "correct-rules", reason="A shop.", changes=[enact("2", "A hat costs 2 coins.", settings=SETTINGS)]
    )
    return table


def scripted(old, new, **more):
    return amend("2", settings={"script.shop": SHOP.replace(old, new)}, **more)


def hats(**fields):
    return amend("2", settings={"tracker.hats": {"start": 0} | fields})


def propose(table, *changes):
    return [table.ada.proposes(change) for change in changes]


def carry(table, *numbers):
    for number in numbers:
        table.vote(number, yes=["ada"])
    table.wait(days=3)
    return [change["status"] for number in numbers for change in table.proposal(number)["changes"]]


def conflicts(table, *numbers):
    return [table.proposal(number)["conflicts_with"] for number in numbers]


def setting(table, key="script.shop"):
    return table.read("settings/")[key]


def is_unconfirmed(table):
    return table.read("rules/2/")["unconfirmed"]


def editor(player, query="add=amend&which=2"):
    return Form(player.client, player.table.url(f"proposals/new/?{query}"), "editor")


def retype(form, old, new):
    name = "changes.0.settings.script.shop"
    form.values[name] = [form.values[name][0].replace(old, new)]
    form.values["title"] = ["A change"]
    return form


@pytest.mark.slow
def test_a_price_and_a_wait_that_pass_together_both_hold(shop):
    dearer = BEG | {"effects": [{"tracker": "coins", "add": "-6"}, BEG["effects"][1]]}
    kinder = BEG | {"effects": [BEG["effects"][0], {"tracker": "hats", "add": "3"}]}
    numbers = propose(
        shop, *(amend("2", settings={"action.beg": each}) for each in (dearer, BEG | {"every": "1 day"}, kinder))
    )
    assert conflicts(shop, *numbers) == [[], [], []]
    assert "neither undoes the other" in shop.bob.sees("proposals/1/")
    assert carry(shop, *numbers) == ["applied"] * 3
    assert "takes 6 from their coins, and adds <del>1</del><ins>3</ins>" in shop.bob.sees("proposals/3/")
    shop.ada.does("perform", name="beg")
    assert shop.read("scores/")["ada"] == {"coins": 14, "hats": 3}
    shop.ada.is_refused("perform", name="beg")


def test_the_page_and_the_history_show_each_changes_own_lines(shop):
    first = shop.ada.proposes(scripted("= 2", "= 6"))
    shop.wait(days=1)
    second = shop.bob.proposes(scripted("+= 1", "+= 3"))
    shop.carry(first)
    pages = [shop.bob.sees(f"proposals/{second}/")]
    assert "That amendment stays" in pages[0]
    shop.carry(second)
    for page in [*pages, shop.bob.sees(f"proposals/{second}/"), shop.bob.sees("rules/2/compare/")]:
        assert ("<span>PRICE = 6</span>" in page, "<ins>    me.hats += 3</ins>" in page) == (True, True)
        assert "PRICE = 2" not in page


def test_where_they_overlap_the_later_waits_whole_and_is_shown_as_written(shop):
    later = scripted("= 2", "= 3", title="Cheap hats", text="A hat costs 3 coins.")
    later["settings"]["tracker.hats"] = {"start": 1}
    numbers = propose(shop, scripted("= 2", "= 6"), later, scripted("= 2", "= 6"))
    assert conflicts(shop, *numbers) == [[2], [1, 3], [2]]
    assert carry(shop, *numbers) == ["applied", "needs_keeper", "applied"]
    rule = shop.read("rules/2/")
    assert (rule["revision"], rule["unconfirmed"], rule["settings"]["tracker.hats"]) == (1, True, {"start": 0})
    assert "at line 1 as it then stood" in shop.proposal(2)["changes"][0]["problem"]
    page = shop.bob.sees("proposals/2/")
    for shown in ("None of this was made", "<del>PRICE = 2</del><ins>PRICE = 3</ins>", "Title: Cheap hats."):
        assert shown in page
    assert "this changed nothing" in shop.bob.sees("proposals/3/")
    assert (
        shop.keeper.is_refused("settle-change", proposal=2, change=1, how="try_again", reason="Go.").code
        == "still_waiting"
    )
    shop.keeper.does("settle-change", proposal=2, change=1, how="waived", reason="The first stands.")
    assert (is_unconfirmed(shop), shop.read("rules/2/")["revision"]) == (False, 1)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (hats(start=5), hats(max=3), "above 3"),
        (scripted("PRICE", "COST"), scripted('say("Sold.")', "say(f'{PRICE}')"), "PRICE"),
        (amend("2", settings={"script.shop": None}), scripted("= 2", "= 6"), "has been removed"),
    ],
)
def test_a_result_that_fails_the_check_waits(shop, first, second, cause):
    numbers = propose(shop, first, second)
    assert conflicts(shop, *numbers) == [[2], [1]]
    assert carry(shop, *numbers) == ["applied", "needs_keeper"]
    assert cause in shop.proposal(2)["changes"][0]["problem"]
    assert shop.read("rules/2/")["revision"] == 1


def test_the_check_counts_the_rest_of_the_proposal_and_the_other_scripts(shop):
    with_gems = shop.ada.proposes(scripted('say("Sold.")', "me.gems += 1"), enact(settings={"tracker.gems": {}}))
    assert carry(shop, shop.ada.proposes(scripted("= 2", "= 6")), with_gems) == ["applied"] * 3
    size, ripe = {"name": "size"}, {"name": "ripe"}
    carry(shop, shop.ada.proposes(amend("2", settings={"kind.crop": {"fields": [size, ripe]}})))
    user = {"kind.crop": {"title": "Crop", "fields": [size, ripe]}, "script.farm": "def grow(c: Crop):\n    c.ripe = 1"}
    numbers = propose(shop, amend("2", settings={"kind.crop": {"fields": [size]}}), amend("2", settings=user))
    assert conflicts(shop, numbers[0]) == [numbers[1:]]
    assert carry(shop, *numbers) == ["applied", "needs_keeper"]


def test_among_very_many_pairs_only_overlaps_are_foreseen(shop, monkeypatch):
    numbers = propose(
        shop, scripted("PRICE", "COST"), scripted('say("Sold.")', "say(f'{PRICE}')"), scripted("= 2", "= 3")
    )
    monkeypatch.setattr(limits, "MERGES_CHECKED_CHARACTERS", 0)
    assert conflicts(shop, 1) == [[3]]
    assert carry(shop, *numbers) == ["applied", "needs_keeper", "needs_keeper"]


@pytest.mark.slow
def test_plain_values_other_rules_and_the_first_releases_proposals_replace(shop):
    periods = propose(shop, *(amend("1", settings={"proposals.period": each}) for each in ("P1D", "P2D")))
    old = propose(shop, hats(max=9), hats(min=0))
    Change.objects.filter(proposal__number=old[1]).update(settings_seen=None)
    elsewhere = propose(shop, scripted("= 2", "= 6"), enact(settings={"script.shop": SHOP.replace("Sold", "Yours")}))
    assert conflicts(shop, periods[0], old[0], elsewhere[0]) == [periods[1:], old[1:], elsewhere[1:]]
    assert carry(shop, *periods, *old) == ["applied"] * 4
    assert (setting(shop, "proposals.period"), setting(shop, "tracker.hats")) == ("P2D", {"start": 0, "min": 0})


@pytest.mark.slow
def test_what_its_author_saw_goes_with_an_export_and_a_practice_copy(shop):
    first = shop.ada.proposes(hats(max=9))
    shop.wait(days=1)
    second = shop.ada.proposes(hats(min=0))
    shop.carry(first)
    moved = imported(download(shop))
    moved.carry(second)
    copy = shop.keeper.api.post(f"/api/v1/games/{shop.slug}/copies/", {"proposal": second}, format="json").json()
    for table in (moved, Table.of(copy["slug"])):
        assert setting(table, "tracker.hats") == {"start": 0, "min": 0, "max": 9}


def test_waiving_takes_back_only_its_own_fields(shop):
    partly = replace("2", "no such words", "x", settings=hats(max=9)["settings"])
    assert carry(shop, *propose(shop, hats(title="Caps"), partly, hats(min=0))) == [
        "applied",
        "needs_keeper",
        "applied",
    ]
    shop.keeper.does("settle-change", proposal=2, change=1, how="waived", reason="A slip.")
    assert setting(shop, "tracker.hats") == {"title": "Caps", "start": 0, "min": 0}


def test_waiving_leaves_a_field_that_another_proposal_asked_for_too(shop):
    carry(
        shop, *propose(shop, replace("2", "no such words", "x", settings=hats(max=9)["settings"]), hats(max=9, min=0))
    )
    shop.keeper.does("settle-change", proposal=1, change=1, how="waived", reason="A slip.")
    assert setting(shop, "tracker.hats") == {"start": 0, "min": 0, "max": 9}


def test_undoing_a_merged_change_keeps_the_other_and_lets_a_waiting_one_be_made(shop):
    carry(shop, *propose(shop, hats(min=0), hats(max=9), hats(max=5)))
    shop.keeper.does("correct-outcome", proposal=2, outcome="rejected", reason="A recount.")
    shop.keeper.does("settle-change", proposal=3, change=1, how="try_again", reason="The way is clear.")
    assert setting(shop, "tracker.hats") == {"start": 0, "min": 0, "max": 5}


@pytest.mark.slow
@pytest.mark.parametrize("way", ["api", "revision", "draft", "open page"])
def test_work_begun_before_an_amendment_does_not_undo_it(shop, way):
    first = shop.bob.proposes(scripted("= 2", "= 6"))
    shop.wait(days=1)
    own = scripted("+= 1", "+= 3")
    form = retype(editor(shop.ada), "+= 1", "+= 3")
    if way == "draft":
        form.press("save")
    elif way != "open page":
        shop.ada.proposes(own)
    shop.carry(first)
    match way:
        case "api":
            shop.ada.does("edit-proposal", proposal=2, title="A better title", changes=[own])
        case "revision":
            Form(shop.ada.client, shop.url("proposals/2/edit/"), "editor").press("send")
        case "draft":
            editor(shop.ada, f"draft={Draft.objects.get().pk}").press("send")
        case _:
            assert "PRICE = 6" in form.press("preview").values["changes.0.settings.script.shop"][0]
            form.press("send")
    assert shop.proposal(2)["revision"] == (2 if way in ("api", "revision") else 1)
    shop.carry(2)
    assert setting(shop) == SHOP.replace("= 2", "= 6").replace("+= 1", "+= 3")


@pytest.mark.slow
def test_an_author_is_told_once_when_their_line_has_been_amended(shop):
    form = retype(editor(shop.ada), "= 2", "= 3")
    shop.carry(
        shop.bob.proposes(amend("2", settings={"script.shop": SHOP.replace("= 2", "= 6").replace("Sold", "Yours")}))
    )
    form.press("send")
    assert (form.status, "<del>PRICE = 6</del><ins>PRICE = 3</ins>" in form.page) == (400, True)
    form.press("send")
    shop.carry(2)
    assert setting(shop) == SHOP.replace("= 2", "= 3").replace("Sold", "Yours")


@pytest.mark.slow
def test_the_members_make_a_waiting_change_after_all(shop):
    carry(shop, *propose(shop, scripted('2\n\n@action("Buy', '6\n\n@action("Get'), scripted("= 2", "= 3")))
    assert "?waiting=2&amp;change=1&amp;again=yes" in shop.bob.sees("proposals/2/")
    form = editor(shop.bob, "waiting=2&change=1&again=yes")
    assert ("Look over what is marked" in form.page, "Nothing was sent" in form.page) == (True, False)
    form.press("send")
    assert (carry(shop, 3), shop.proposal(2)["changes"][0]["status"]) == (["applied", "applied"], "waived")
    assert (setting(shop), is_unconfirmed(shop)) == (SHOP.replace("= 2", "= 3").replace("Buy", "Get"), False)
    assert "could not be made" not in shop.keeper.client.get("/panel/").text


def test_the_members_set_a_waiting_change_aside(shop):
    carry(shop, *propose(shop, replace("2", "no such words", "x", settings=hats(max=9)["settings"])))
    aside = {"kind": "set_aside", "proposal": 1, "change": 1}
    assert "is not waiting" in shop.ada.errs("propose", title="No", changes=[aside | {"change": 2}])["changes.0.change"]
    assert carry(shop, *propose(shop, aside)) == ["applied"]
    assert (shop.proposal(1)["changes"][0]["status"], is_unconfirmed(shop)) == ("waived", True)
    shop.keeper.does("correct-outcome", proposal=2, outcome="rejected", reason="A recount.")
    assert carry(shop, *propose(shop, aside, aside)) == ["applied", "applied"]
    assert "has been settled already" in shop.said()


def test_a_claim_that_the_settings_fit_is_shown_and_confirms(shop):
    form = editor(shop.ada)
    form.press("send", title="Plainer", **{"changes.0.text": "Hats cost 6 coins."})
    assert "2 would still stand in" in form.page
    form.press("send", "fit")
    page = shop.bob.sees("proposals/1/")
    assert ("leaves the rule confirmed" in page, "2 would still stand in" in page) == (True, True)
    assert (carry(shop, 1), is_unconfirmed(shop)) == (["applied"], False)


@pytest.mark.slow
def test_a_vote_that_changes_nothing_else_confirms_even_an_immutable_rule(shop):
    shop.carry(shop.ada.proposes(replace("2", "A hat", "Each hat")))
    shop.keeper.does("correct-rules", reason="For good.", changes=[transmute("2")])
    assert "?confirm=2" in shop.bob.sees("rules/2/")
    editor(shop.bob, "confirm=2").press("send")
    assert "Each hat costs 2 coins." in shop.ada.sees("proposals/2/")
    shop.carry(2)
    rule = shop.read("rules/2/")
    assert (rule["unconfirmed"], rule["revision"], rule["history"][-1]["text"]) == (False, 2, "Confirmed by Proposal 2")
    assert imported(download(shop)).read("rules/2/") == rule
    shop.keeper.does("correct-outcome", proposal=2, outcome="rejected", reason="A recount.")
    assert is_unconfirmed(shop)


@pytest.mark.slow
def test_what_leaves_a_rule_confirmed(shop):
    def after(*changes):
        shop.carry(shop.ada.proposes(*changes))
        return not is_unconfirmed(shop)

    everywhere = {"kind": "replace_everywhere", "old": "hat", "new": "cap", "settings_fit": True}
    assert after(everywhere)
    assert not after(amend("2", settings_fit=True), replace("2", "cap", "fez"))
    assert not after(everywhere | {"old": "fez"})
    assert not after(hats())
    assert after(hats(max=9), replace("2", "cap", "hat"))
    assert after(replace("2", "hat", "cap"), amend("2", settings_fit=True))
    assert not after(replace("2", "cap", "hat"))
    shop.keeper.does("correct-outcome", proposal=7, outcome="rejected", reason="A recount.")
    assert not is_unconfirmed(shop)
    carry(shop, *propose(shop, scripted("= 2", "= 6"), scripted("= 2", "= 6", text="A cap costs 6 coins.")))
    assert not is_unconfirmed(shop)
