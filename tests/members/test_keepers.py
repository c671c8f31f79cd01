"""Pausing, archiving, hiding, banning, and the members' say over their keepers."""

import json
from datetime import timedelta

import pytest

from games.engine.errors import Forbidden
from tests.changes import amend, enact, repeal
from tests.table import Table, day


def test_a_pause_stops_play_but_not_talk_and_moves_every_clock_on(table):
    table.wait(days=1)
    table.judged("ada")
    waiting, number = table.bob.posts(), table.cy.proposes()
    table.keeper.does("pause")
    assert table.cy.is_refused("post-fantasy-rule", text="Now?").code == "paused"
    assert table.cy.is_refused("vote", proposal=number, choice="yes").code == "paused"
    table.cy.does("say", text="Lovely weather.")
    table.wait(days=100)
    table.keeper.does("resume")
    assert (table.until("ada"), table.until("cy"), table.status("judy")) == (day(108), day(107), "active")
    assert table.judy.reads("due/")["results"][0]["until"] == table.fantasy_rule(waiting)["judging_ends_at"]
    table.wait_until(104, seconds=-1)
    assert table.verdict(waiting) is None
    table.wait_until(104)
    assert (table.verdict(waiting), table.until("bob")) == ("valid", day(108))
    table.wait_until(108, seconds=-1)
    table.vote(number, yes=["ada"])
    table.wait(seconds=1)
    assert (table.proposal(number)["status"], sorted(table.round()["tied"])) == ("adopted", ["ada", "bob"])


def test_an_archived_game_is_read_only_until_it_is_resumed(hats):
    hats.keeper.does("archive")
    assert hats.ada.is_refused("say", text="Hello?").code == "archived"
    assert hats.ada.offers == set()
    assert "can only be read" in hats.ada.sees()
    hats.keeper.does("resume")
    hats.ada.does("say", text="Hello.")


@pytest.mark.slow
def test_a_hidden_post_keeps_its_hash_and_its_words_are_nowhere(table):
    first = table.game.last_post + 1
    table.ada.does("say", text="Poppycock")
    table.judy.does("set-theme", theme="Poppycock")
    rule = table.judge(table.ada.posts("Poppycock"), reason="Poppycock")
    number = table.bob.proposes(enact(text="Poppycock"), title="Poppycock", text="Poppycock")
    posts = table.read("posts/")["results"][first - 1 :]
    for post in posts:
        table.keeper.does("hide", post=post["number"], reason="Rude.")
    pages = ["", "rounds/0/", f"fantasy-rules/{rule}/", "proposals/", f"proposals/{number}/", f"posts/{first}/record/"]
    shown = [json.dumps(table.read(path)) for path in ("posts/", "rounds/", "proposals/")] + [
        table.cy.sees(page) for page in pages
    ]
    assert "Poppycock" not in "".join(shown)
    assert [table.read(f"posts/{post['number']}/")["hash"] for post in posts] == [post["hash"] for post in posts]
    table.keeper.does("unhide", post=first + 2, reason="On reflection, fine.")
    assert table.fantasy_rule(rule)["text"] == "Poppycock"
    assert table.keeper.is_refused("hide", post=first, reason="Again.").code == "no_change"
    assert list(table.keeper.errs("hide", post=999, reason="Rude.")) == ["post"]


def test_a_correction_cannot_be_hidden(table):
    table.keeper.does("correct-judge", member="ada", reason="I like her.")
    assert table.keeper.is_refused("hide", post=table.game.last_post, reason="Hush.").code == "public_record"


def test_a_banned_member_leaves_and_cannot_post_until_it_is_lifted(hats):
    hats.keeper.does("ban", member="bob", reason="Spam.")
    assert hats.status("bob") == "left"
    with pytest.raises(Forbidden):
        hats.bob.does("join")
    assert hats.keeper.is_refused("name-keeper", member="bob").code == "banned"
    hats.keeper.does("unban", member="bob", reason="He is sorry.")
    assert hats.keeper.is_refused("unban", member="bob", reason="Very sorry.").code == "no_change"
    hats.bob.does("join")
    assert hats.keeper.is_refused("ban", member="keeper", reason="Why not?").code == "cannot_ban"


def test_the_members_remove_a_keeper_whatever_the_keeper_does(db, time_machine):
    time_machine.move_to(day(0), tick=False)
    table = Table("blank", practice=False).join("ada", "bob")
    table.keeper.does("name-keeper", member="bob")
    table.keeper.does("correct-rules", reason="No more votes.", changes=[repeal("1")])
    table.keeper.does("pause")
    number = table.ada.does("propose-keeper", member="keeper", remove=True)["number"]
    table.vote(number, yes=["ada"])
    table.keeper.does("ban", member="ada", reason="Treason.")
    deadline = f"keepers-vote-closes:{number}"
    assert (
        table.keeper.is_refused("move-deadline", deadline=deadline, to=day(99).isoformat(), reason="No.").code
        == "beyond_keepers"
    )
    assert table.keeper.is_refused("archive").code == "vote_open"
    time_machine.move_to(day(3), tick=False)
    assert [each["name"] for each in table.read("keepers/")["results"]] == ["bob"]
    assert (
        table.bob.is_refused("correct-outcome", proposal=number, outcome="rejected", reason="No.").code
        == "beyond_keepers"
    )
    assert table.bob.is_refused("name-keeper", member="keeper").code == "voted_out"


def test_a_game_with_no_keeper_can_vote_one_in(db, time_machine):
    time_machine.move_to(day(0), tick=False)
    table = Table("blank", practice=False).join("ada")
    table.keeper.does("step-down")
    table.vote(table.ada.does("propose-keeper", member="ada")["number"], yes=["ada"])
    time_machine.move_to(day(3), tick=False)
    assert "pause" in table.ada.offers


def test_a_keeper_cannot_win_by_banning_the_voters_or_by_stopping_the_hours(db, time_machine):
    time_machine.move_to(day(0), tick=False)
    terms = {"proposals.passes_when": "yes > no and hours_open >= 48", "proposals.secret_ballots": True}
    table = Table("blank", terms, practice=False).join("ada", "bob")
    number = table.ada.does("propose-keeper", member="keeper", remove=True)["number"]
    assert table.keeper.is_refused("ban", member="bob", reason="Just in case.").code == "vote_open"
    table.join("cy").keeper.does("ban", member="cy", reason="Spam.")
    table.keeper.does("pause")
    table.vote(number, yes=["bob"])
    assert table.proposal(number)["tally"] is None
    time_machine.move_to(day(3), tick=False)
    assert table.read("keepers/")["results"] == []


def test_a_vote_on_a_keeper_follows_the_members_amendments_and_no_keepers_correction(db, time_machine):
    time_machine.move_to(day(0), tick=False)
    table = Table("blank", practice=False).join("ada", "bob")
    table.vote(table.ada.proposes(amend("1", settings={"proposals.period": "P1D"})), yes=["ada"])
    rigged = {"proposals.passes_when": "yes > 99", "proposals.quorum": "ballots > 99"}
    table.keeper.does("correct-rules", changes=[amend("1", settings=rigged)], reason="A slip of the pen.")
    time_machine.move_to(day(3), tick=False)
    table.keeper.does("correct-rules", changes=[amend("1", settings={"proposals.period": "P999D"})], reason="Another.")
    table.vote(table.ada.does("propose-keeper", member="keeper", remove=True)["number"], yes=["ada"])
    time_machine.move_to(day(4) - timedelta(seconds=1), tick=False)
    assert len(table.read("keepers/")["results"]) == 1
    time_machine.move_to(day(4), tick=False)
    assert table.read("keepers/")["results"] == []


def test_admitting_is_offered_only_while_someone_is_asking(db):
    table = Table("blank", {"members.admission": "approval"})
    assert not {"admit", "decline"} & table.keeper.offers
    assert {"admit", "decline"} <= table.join("ada").keeper.offers


def test_a_vote_on_a_keeper_keeps_its_time_through_a_pause_and_lifts_a_ban(hats):
    assert hats.ada.is_refused("propose-keeper", member="bob", remove=True).code == "no_change"
    number = hats.bob.does("propose-keeper", member="bob", text="Poppycock")["number"]
    assert hats.ada.is_refused("propose-keeper", member="bob").code == "vote_open"
    hats.keeper.does("hide", post=hats.game.last_post, reason="Rude.")
    hats.keeper.does("ban", member="bob", reason="Ambition.")
    hats.keeper.does("pause")
    hats.wait(days=1)
    hats.keeper.does("resume")
    proposal = hats.proposal(number)
    assert (proposal["title"], proposal["text"]) == ("Make bob a keeper", "")
    assert hats.ada.reads("due/")["results"][0]["until"] == proposal["closes_at"] == "2031-03-09T12:00:00Z"
    hats.carry(number)
    assert "pause" in hats.bob.offers


def test_a_practice_game_is_never_listed(hats):
    assert hats.keeper.is_refused("describe-game", visibility="public").code == "practice"
