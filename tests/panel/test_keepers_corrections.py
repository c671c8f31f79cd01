import re
from datetime import timedelta

import pytest

from games.pages.time_tags import when
from tests.changes import amend, enact, replace, transmute
from tests.filling import Form
from tests.inventions.house import TREASURER, house
from tests.table import Table, day


def test_a_correction_must_give_a_reason(table):
    rule = table.judged("ada")
    assert list(table.keeper.errs("correct-verdict", fantasy_rule=rule, verdict="illegal")) == ["reason"]


def test_a_corrected_verdict_shows_before_and_after_and_binds_the_judge(table):
    table.wait(days=2)
    rule = table.judged("ada")
    table.keeper.does("correct-verdict", fantasy_rule=rule, verdict="illegal", reason="It was a copy.")
    assert "The verdict: was valid, now illegal." in table.said()
    assert table.until("ada") == day(7)
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="valid").rule == "8"


@pytest.mark.slow
def test_a_new_judge_changes_places_with_the_old(table):
    theirs, other = table.ada.posts(), table.bob.posts()
    table.keeper.does("correct-judge", member="ada", reason="Judy is lost at sea.")
    assert set(table.round()["eligibility"]) == {"judy", "bob", "cy"}
    assert table.fantasy_rule(other)["judge"] == "ada" != table.fantasy_rule(theirs)["judge"]
    table.keeper.does("correct-judge", member="cy", fantasy_rule=other, reason="Ada is biased.")
    assert "Judge FR 0.2" in table.cy.dues
    assert "Judge FR 0.2" not in table.ada.dues


@pytest.mark.slow
def test_corrected_eligibility_decides_the_round_and_the_next_judge_can_be_changed(table):
    table.keeper.does("correct-eligibility", member="cy", until=day(9).isoformat(), reason="The site was down.")
    table.wait_until(7)
    assert table.round()["winner"] == "cy"
    table.keeper.does("correct-judge", member="bob", reason="Cy declines.")
    table.ada.posts(new_round=True)
    assert table.round(1)["judge"] == "bob"


@pytest.mark.slow
def test_moved_deadlines_fall_at_their_new_times(table):
    rule, number = table.ada.posts(), table.ada.proposes()
    for deadline in (f"judging-ends:{rule}", f"vote-closes:{number}", "round-ends:0"):
        table.keeper.does("move-deadline", deadline=deadline, to=day(10).isoformat(), reason="Holidays")
    table.wait_until(10, seconds=-1)
    assert (table.verdict(rule), table.until("bob"), table.judy.dues[0]) == (None, day(10), "Judge FR 0.1")
    table.vote(number, yes=["bob"])
    table.wait(seconds=1)
    assert (table.verdict(rule), table.proposal(number)["status"]) == ("valid", "adopted")
    assert table.round()["ended_at"] is not None


def test_an_end_that_follows_from_eligibility_cannot_be_moved(table):
    table.wait(days=1)
    table.judged("ada")
    table.judged("bob")
    assert (
        table.keeper.is_refused("move-deadline", deadline="round-ends:0", to=day(20).isoformat(), reason="No").code
        == "not_movable"
    )


def test_a_failed_deadline_waits_for_a_keeper_to_retry_or_waive_it(hats, monkeypatch):
    first, second = hats.ada.proposes(), hats.bob.proposes()
    named = {"deadline": f"vote-closes:{first}"}
    assert hats.keeper.is_refused("retry-deadline", **named).code == "not_failed"
    assert list(hats.keeper.errs("move-deadline", **named, to=day(0).isoformat(), reason="Sooner.")) == ["to"]
    with monkeypatch.context() as broken:
        broken.setattr("games.proposals.voting.life_cycle.take_count", lambda *_: 1 / 0)
        hats.wait(days=3)
    assert hats.keeper.client.get("/panel/").content.decode().count("A deadline failed") == 2
    hats.keeper.does("retry-deadline", deadline=f"vote-closes:{first}")
    hats.keeper.does("waive-deadline", deadline=f"vote-closes:{second}", reason="We counted by hand.")
    hats.keeper.does("correct-outcome", proposal=second, outcome="adopted", reason="By hand.")
    assert [hats.proposal(number)["status"] for number in (first, second)] == ["rejected", "adopted"]


def test_a_corrected_outcome_is_enacted_once_and_scored_afresh(db):
    table = Table("blank", {"tracker.points": {}, "scoring.adopted": "10", "scoring.defeated": "-3"}).join("ada")
    number = table.ada.proposes(enact())
    table.wait(days=3)
    for outcome, points, rules in (("adopted", 10, 2), ("rejected", -3, 1), ("adopted", 10, 2)):
        table.keeper.does("correct-outcome", proposal=number, outcome=outcome, reason="A recount.")
        assert (table.read("scores/")["ada"]["points"], len(table.read("rules/")["results"])) == (points, rules)


def test_a_keeper_reaches_an_immutable_rule_in_public(hats):
    hats.carry(hats.ada.proposes(transmute("50")))
    hats.keeper.does("correct-rules", reason="A typo.", changes=[replace("50", "worn", "warm")])
    assert 'Its words: was "worn", now "warm".' in hats.said()
    assert hats.read("rules/50/")["history"][-1]["text"] == "Altered by Administrative Review"
    assert list(hats.keeper.errs("correct-rules", reason="No.", changes=[replace("50", "gloves", "x")])) == [
        "changes.0"
    ]


def test_a_waiting_change_is_retried_done_by_hand_or_waived(hats):
    by_hand = {"kind": "by_hand", "text": "Tidy rule 50."}
    number = hats.carry(hats.ada.proposes(replace("50", "gloves", "mittens"), by_hand, by_hand))
    again = {"proposal": number, "change": 1, "how": "try_again", "reason": "Now?"}
    assert hats.keeper.is_refused("settle-change", **again).code == "still_waiting"
    hats.keeper.does(
        "correct-rules", reason="Tidied.", changes=[amend("50", text="Red gloves.")], proposal=number, change=2
    )
    hats.keeper.does("settle-change", **again)
    hats.keeper.does("settle-change", proposal=number, change=3, how="waived", reason="Said twice.")
    assert [change["status"] for change in hats.proposal(number)["changes"]] == ["applied", "applied", "waived"]
    assert hats.read("rules/50/")["text"] == "Red mittens."
    assert hats.keeper.is_refused("settle-change", **again).code == "not_waiting"
    assert list(hats.keeper.errs("settle-change", **again | {"change": 4})) == ["change"]
    assert list(hats.keeper.errs("correct-rules", reason="Half.", changes=[enact()], proposal=number)) == ["change"]
    assert hats.keeper.is_refused("declare", proposal=number, outcome="rejected").code == "not_counted"


def test_the_queue_leads_to_the_editor_which_settles_the_change(hats):
    number = hats.carry(hats.ada.proposes(replace("50", "Red", "Blue")))
    client, link = hats.keeper.client, hats.url(f"corrections/rules/?proposal={number}&change=1")
    assert link.replace("&", "&amp;") in client.get("/panel/").content.decode()
    Form(client, link, "editor").press("send", **{"changes.0.text": "Blue hats are worn.\n\nRed shoes are not."})
    assert hats.proposal(number)["changes"][0]["status"] == "applied"
    assert "Nothing needs a keeper" in client.get("/panel/").content.decode()


@pytest.mark.slow
def test_every_correction_on_the_desk_has_a_form_that_opens(table):
    table.judged("ada")
    table.ada.proposes()
    client = table.keeper.client
    desk = (
        client.get(f"/panel/games/game/{table.row.pk}/").content.decode().split('class="desk"')[1].split("</main>")[0]
    )
    links = re.findall('href="([^"]+)"', desk)
    assert len(links) > 10
    assert {link: client.get(link, follow=True).status_code for link in links} == dict.fromkeys(links, 200)


@pytest.mark.slow
def test_the_panel_shows_a_game_to_its_keepers_alone(db):
    table = Table("blank", {"members.admission": "approval"}, practice=False).join("ada", "bob")
    Form(table.keeper.client, f"/panel/games/game/{table.row.pk}/admit/?member=ada").press()
    assert (table.status("ada"), table.status("bob")) == ("active", "asking")
    table.ada.proposes(title="Quite visible")
    rows = {
        "game": table.row,
        "member": table.game.members.first(),
        "proposal": table.game.proposals.get(),
        "deadline": table.game.deadlines.get(),
    }
    for player, status in ((table.keeper, 200), (table.ada, 404)):
        client = player.client
        for name, row in rows.items():
            assert client.get(f"/panel/games/{name}/{row.pk}/").status_code == status
            assert (f"/panel/games/{name}/{row.pk}/" in client.get(f"/panel/games/{name}/").content.decode()) == (
                status == 200
            )
        assert client.post(f"/panel/games/game/{table.row.pk}/ban/").status_code == (400 if status == 200 else 404)
    assert table.keeper.client.get(f"/panel/games/game/{table.row.pk}/join/").status_code == 404
    assert table.keeper.client.get("/panel/games/game/?seed__startswith=a").status_code == 400


@pytest.mark.slow
def test_the_editor_begins_from_a_rule_that_could_not_be_enacted_and_previews_the_correction(hats):
    number = hats.ada.proposes(enact("60", "Gloves are worn."), {"kind": "by_hand", "text": "Dance."})
    hats.keeper.does("correct-rules", changes=[enact("60")], reason="I was first.")
    link = hats.url(f"corrections/rules/?proposal={hats.carry(number)}&change=")
    assert "changes.0.kind" not in Form(hats.keeper.client, f"{link}2", "editor").values
    form = Form(hats.keeper.client, f"{link}1", "editor").press("preview", **{"changes.0.number": "61"})
    assert '<div class="prose is-new"><p>Gloves are worn.</p>' in form.page
    form.press("send")
    assert (hats.read("rules/61/")["text"], hats.proposal(number)["changes"][0]["status"]) == (
        "Gloves are worn.",
        "applied",
    )


@pytest.mark.slow
def test_a_correction_that_would_make_nonsense_of_a_round_is_refused(db):
    table, why = Table(starts_on=-1).join("judy"), {"reason": "Because."}
    assert table.keeper.is_refused("correct-judge", member="judy", **why).code == "not_started"
    table.wait_until(0)
    rule = table.join("ada", "bob").judged("ada", "illegal")
    assert "not a member" in table.keeper.errs("correct-judge", member="keeper", **why)["member"]
    assert "their own" in table.keeper.errs("correct-judge", member="ada", fantasy_rule=rule, **why)["member"]
    for member, until, field in (("judy", day(9), "member"), ("ada", day(-1), "until")):
        assert list(table.keeper.errs("correct-eligibility", member=member, until=until.isoformat(), **why)) == [field]
    table.judy.does("resign")
    table.keeper.does("correct-judge", member="bob", **why)
    assert (list(table.round()["eligibility"]), table.fantasy_rule(rule)["judge"]) == (["ada"], "judy")
    table.wait_until(7)
    late = table.ada.posts(round=0)
    assert table.keeper.is_refused("correct-verdict", fantasy_rule=late, verdict="valid", **why).code == "after_the_end"
    listed = table.keeper.client.get("/panel/games/fantasyrule/?verdict=irrelevant").text
    assert (f"FR {late}" in listed, f"FR {rule}" in listed) == (True, False)


@pytest.mark.slow
def test_a_corrected_overrule_leaves_its_verdict_for_the_keeper_to_correct(table):
    rule = table.judged("ada")
    table.judge(table.bob.posts(), "inconsistent", conflicts_with=[rule])
    number = table.overrule(rule, "illegal")
    assert "relied on" in table.ada.sees("fantasy-rules/0.2/")
    table.keeper.does("correct-outcome", proposal=number, outcome="rejected", reason="A recount.")
    assert (table.verdict(rule), "stays as it is" in table.said()) == ("illegal", True)


def test_a_poll_is_listed_with_a_badge_and_its_time_as_other_rows_are(db):
    table = house(members=("ada", "bob"))
    closes = table.game.now() + timedelta(days=1)
    table.bob.does("open-poll", title="Tea?", options=["Yes", "No"], closes_at=closes.isoformat())
    for address in ("/panel/games/poll/", f"/panel/games/poll/{table.game.polls.get().pk}/"):
        page = table.keeper.client.get(address).text
        assert ("badge is-open" in page, when(closes) in page) == (True, True)


def test_a_members_row_names_its_buttons_for_that_member(table):
    row = f"/panel/games/member/{table.game.members.get(name='ada').pk}/"
    assert "Ban them" in table.keeper.client.get(row).text
    table.keeper.does("ban", member="ada", reason="Spam.")
    assert "Lift their ban" in table.keeper.client.get(row).text


@pytest.mark.parametrize("action", ["adjust", "set-tracker"])
def test_a_correction_asks_what_and_whose_before_it_asks_why(db, action):
    table = Table("berserker").join("ada")
    form = Form(table.keeper.client, f"/panel/games/game/{table.game.pk}/{action}/")
    asked = list(form.values)
    assert asked.index("member") < asked.index("reason")


@pytest.mark.parametrize(
    ("model", "plural"), [("poll", "polls"), ("box", "boxes"), ("election", "elections"), ("page", "pages")]
)
def test_an_inventions_row_leads_to_it_in_the_game(db, model, plural):
    table = house(TREASURER)
    table.ada.does("open-poll", title="Which?", options=["Wren", "Owl"], closes_at=day(1).isoformat())
    table.ada.does("open-box", title="Bids", closes_at=day(1).isoformat())
    table.ada.does("write-page", title="Prices", text="Hats: 3")
    row = getattr(table.game, plural).get()
    shown = table.keeper.client.get(f"/panel/games/{model}/{row.pk}/")
    assert f'href="{table.url(plural)}/1/">See it in the game' in shown.text
