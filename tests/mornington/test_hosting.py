"""A game's life, through the door and the API."""

import re

import pytest

from games.presets.catalogue import presets
from games.proposals.reader.ballots import read_proposals
from games.rulebook.changes import rule_storage
from tests.archive.samples import ballot
from tests.changes import try_on
from tests.mornington.board import BALLOT, correct, started
from tests.table import Table

pytestmark = pytest.mark.django_db


def state(table):
    return table.read("mornington/")


def test_entering_and_starting():
    table = Table("mornington").join("ada", "bob", "cy")
    assert table.ada.api.get(f"/api/v1/games/{table.slug}/mornington/").status_code == 404
    assert table.ada.is_refused("mornington-move", text="Pass").rule == "1002"
    assert "Did you mean Angel" in table.ada.errs("mornington-enter", home="Angle")["home"]
    assert table.ada.is_refused("mornington-start").code == "nothing_to_start"
    assert table.keeper.is_refused("mornington-correct", cascade=True, reason="Early").code == "not_playing"
    table.cy.does("mornington-enter", home="Angel")
    table.cy.does("mornington-leave")
    assert table.cy.is_refused("mornington-leave").code == "not_entered"
    assert table.cy.is_refused("mornington-sacrifice", colours=["red"]).code == "not_entered"
    table.bob.does("mornington-enter", home="angel")
    for who, home in (("ada", "Angel"), ("ada", "Mornington Crescent"), ("bob", "Oval")):
        assert table[who].is_refused("mornington-enter", home=home).rule == "1047"
    assert table.bob.is_refused("mornington-start").code == "too_few_players"
    table.ada.does("mornington-enter", home="Oval")
    assert table.cy.is_refused("mornington-start").code == "not_entered"
    table.ada.does("mornington-start")
    assert table.cy.is_refused("mornington-enter", home="Bank").code == "under_way"
    assert [state(table)[each] for each in ("status", "turn", "time", "order")] == [
        "playing",
        "bob",
        None,
        ["bob", "ada"],
    ]
    assert table.ada.is_refused("mornington-move", text="Pass").rule == "1002"
    assert "Take your turn at Mornington Crescent" in table.bob.dues
    assert "mornington-move" in table.bob.offers - table.ada.offers


def test_a_win_opens_the_next_game():
    table = started()
    correct(table, players={"ada": {"station": "Euston", "velocity": 1, "tokens": {"gold": 3}}})
    assert table.ada.does("mornington-move", text="Mornington Crescent") == {"number": 1, "won": True}
    assert "ada wins game 1" in table.said()
    assert not table.game.deadlines.filter(kind="forced-pass").exists()
    table.bob.does("mornington-enter", home="Upminster")
    assert (state(table)["number"], state(table)["status"]) == (2, "entering")
    assert table.read("mornington/games/1/")["winner"] == "ada"
    assert [turn["move"] for turn in table.read("mornington/games/1/turns/")["results"]] == ["Mornington Crescent (NT)"]


def test_silence_brings_forced_passes_and_then_a_lapse():
    table = started()
    table.wait(hours=36, seconds=-1)
    assert state(table)["turn"] == "ada"
    table.wait(seconds=1)
    assert (state(table)["turn"], state(table)["time"]) == ("bob", "Monday 0600")
    table.bob.does("mornington-move", text="Pass")
    table.wait(hours=6 * 36, seconds=-1)
    assert state(table)["status"] == "playing"
    table.wait(seconds=1)
    assert (state(table)["status"], state(table)["turn"], table.ada.dues) == ("lapsed", None, [])


def test_a_leaver_takes_their_piece_and_blocks_and_the_last_but_one_ends_the_game():
    table = started(names=("ada", "bob", "cy"))
    correct(table, blocks={"Bank": "ada"})
    table.wait(hours=30)
    table.ada.does("resign")
    table.wait(hours=30)
    assert (state(table)["order"], state(table)["turn"], state(table)["blocks"]) == (["bob", "cy"], "bob", {})
    table.cy.does("mornington-leave")
    assert state(table)["status"] == "lapsed"


def test_the_legal_moves_and_a_preview_can_be_read():
    table = started()
    moves = table.read("mornington/moves/")["results"]
    assert [move["text"] for move in moves[:2]] == ["Pass", "Upminster Bridge (DS) [LV+1]"]
    preview = table.read("mornington/preview/?text=hornchurch [LV%2B2]")
    assert (preview["account"], preview["after"]["station"]) == (["A valid Move: ada +1 Bronze."], "Hornchurch")
    asks = {
        text: table.ada.api.get(f"/api/v1/games/{table.slug}/mornington/preview/", {"text": text})
        for text in ("Oval", "Ovall", "")
    }
    assert [answer.status_code for answer in asks.values()] == [409, 400, 400]
    assert state(table)["time"] is None


def test_a_place_stays_in_the_posts_text_where_a_keeper_can_hide_it():
    table = started()
    correct(table, players={"ada": {"tokens": {"bronze": 6}}})
    table.ada.does("mornington-move", text="Pass [Visiting <b>Crewe</b>]")
    post = table.game.posts.latest("number")
    assert "&lt;b&gt;Crewe" in post.html
    assert "Crewe" not in str([post.headline, post.notes, list(table.game.mornington_matches.get().turns.values())])
    assert "<b>Crewe" not in table.bob.sees("mornington/")


def test_an_order_of_sacrifice_is_stated_out_of_turn():
    table = started()
    table.bob.does("mornington-sacrifice", colours=["Red", "blue"])
    correct(table, packages=["Chesham"], players={"ada": {"tokens": {"silver": 1, "bronze": 2}}})
    table.ada.does("mornington-move", text="Pass [Detonating Package]")
    assert state(table)["players"]["bob"]["tokens"]["red"] == 1


def test_a_correction_changes_only_what_it_names_and_shows_it():
    table = started()
    correct(
        table,
        players={"bob": {"tokens": {"gold": 2}, "hats": ["holy"], "stubs": ["Balham"]}},
        stacks={"angel": ["red"]},
    )
    bob = state(table)["players"]["bob"]
    assert (bob["station"], bob["tokens"]["red"], bob["tokens"]["gold"], bob["hats"], bob["stubs"]) == (
        "Amersham",
        3,
        2,
        ["Holy"],
        1,
    )
    assert "The Gold of bob: was 0, now 2." in table.said()
    assert "Stacks: was none, now Angel: red." in table.said()
    correct(table, clear=["stacks"], winner="bob")
    assert (state(table)["stacks"], state(table)["status"]) == ({}, "won")
    correct(table, to_play="bob")
    table.wait(hours=36)
    assert (state(table)["winner"], state(table)["turn"]) == (None, "ada")


def test_a_bad_correction_names_its_field():
    table = started()
    for asked, field in [
        ({"players": {"keeper": {"velocity": 1}}}, "players.keeper"),
        ({"players": {"ada": {"velocity": 11}}}, "players.ada.velocity"),
        ({"players": {"ada": {"tokens": {"gold": -1}}}}, "players.ada.tokens.gold"),
        ({"players": {"ada": {"hats": ["Bowler"]}}}, "players.ada.hats"),
        ({"players": {"ada": {"line": "XX"}}}, "players.ada.line"),
        ({"stacks": {"Crewe": ["red"]}}, "stacks.Crewe"),
        ({"time": "Monday 2500"}, "time"),
        ({"to_play": "ada", "winner": "bob"}, "winner"),
    ]:
        assert list(table.keeper.errs("mornington-correct", reason="No", **asked)) == [field]


@pytest.mark.slow
def test_the_whole_ballot_gives_the_full_game_even_in_the_middle_of_one():
    table = started(
        "mornington-week-35", settings={"mornington.turn_period": "P30D", "mornington.cost.winning": "2 Gold"}
    )
    table.ada.does("mornington-move", text="Pass")
    tinkering = {"kind": "adjust", "member": "ada", "tracker": "kudos", "amount": 1}
    assert table.ada.is_refused("propose", title="Mine", changes=[tinkering]).rule == "210"
    assert {number: table.proposal(number)["conflicts_with"] for number in (224, 227, 228, 229, 233)} == {
        224: [228, 229],
        227: [],
        228: [224],
        229: [224],
        233: [],
    }
    for number in BALLOT:
        table.vote(number, yes=["ada"])
    table.wait(days=7)
    assert table.read("settings/") == presets()["mornington"].settings | {"mornington.turn_period": "P30D"}
    waiting = [
        each for each in BALLOT if any(change["status"] != "applied" for change in table.proposal(each)["changes"])
    ]
    assert waiting == [228, 229]
    assert "playing Mornington Crescent | pays 3 Gold" in table.read("rules/1007/")["text"]
    assert state(table)["time"] == "Monday 0600"
    assert table.ada.proposes(tinkering) == 235


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["mornington", "mornington-week-35"])
def test_a_game_is_founded_from_the_form_as_it_comes(preset):
    from games.pages.controls import Controls
    from games.pages.settings_form import setting_controls

    def typed(control):
        if control.children:
            return {name: value for child in control.children for name, value in typed(child).items()}
        if control.widget == "checkbox":
            return {control.name: "on"} if control.value else {}
        chosen = [value for value, _, ticked in control.choices if ticked]
        return {control.name: chosen or control.value}

    table = Table(preset)
    form = {"name": "By the form", "slug": "by-the-form", "visibility": "public"}
    for control in setting_controls(Controls(None), presets()[preset].settings, "settings."):
        form |= typed(control)
    assert table.keeper.client.post(f"/games/new/?preset={preset}", form).status_code == 302
    assert table.keeper.api.get("/api/v1/games/by-the-form/settings/").json() == table.read("settings/")
    assert not any("${" in rule["text"] for rule in table.read("rules/")["results"])


def test_the_speaker_rules_on_a_point_of_order():
    table = started()
    number = table.ada.does("call-for-judgment", statement="Narnia is a railway station.")["number"]
    assert "Point of Order" in table.said(2)
    table.keeper.does("rule-on-case", case=number, ruling="false")
    assert table.read(f"cases/{number}/")["status"] == "closed"


def test_with_no_time_limit_a_turn_waits_and_with_no_blasts_nothing_is_sacrificed():
    table = started()
    table.amend({"mornington.turn_period": None, "mornington.blast_sacrifice": None})
    table.wait(days=2)
    assert (state(table)["turn"], state(table)["time"]) == ("ada", None)
    assert "Take your turn at Mornington Crescent" in table.ada.dues
    assert table.ada.is_refused("mornington-sacrifice", colours=["red"]).code == "not_in_force"


@pytest.mark.slow
def test_play_stops_with_its_rule_and_resumes_with_it():
    table = started(settings={"proposals.schedule": "rolling", "proposals.period": "PT1H"})
    table.carry(table.ada.proposes({"kind": "repeal", "rule": "1002"}))
    table.wait(days=5)
    assert (table.ada.is_refused("mornington-move", text="Pass").rule, state(table)["turn"]) == (None, "ada")
    assert "Upminster" in table.ada.sees("mornington/")
    table.carry(
        table.ada.proposes(
            {"kind": "enact", "title": "Again", "text": "We play.", "settings": {"mornington.enabled": True}}
        )
    )
    table.wait(hours=36)
    assert state(table)["turn"] == "bob"


@pytest.mark.slow
def test_the_ballot_of_week_35_is_downloaded_and_read_back_to_the_same_rules():
    table = Table("mornington-week-35").join("ada")
    text = table.ada.sees("ballots/35/ballot.txt")
    week = read_proposals(text)
    assert (week.heading.endswith("Week 35"), week.warnings) == (True, [])

    def rules_after(proposals):
        book = rule_storage.load_draft(table.game, [{"kind": "replace_everywhere"}])
        assert not any(try_on(book, change).problem for changes in proposals for change in changes)
        return {number: (sheet.text, sheet.category, sheet.settings) for number, sheet in book.rules.items()}

    for read in week.proposals:
        asked = [change.asked for change in table.game.proposals.get(number=read.number).changes.all()]
        assert rules_after([read.changes]) == rules_after([asked]), read.number


def test_a_ballot_with_an_unknown_setting_is_refused_by_name():
    table = Table("blank")
    text = ballot("Set no.such in Rule 1 to 3.")
    response = table.keeper.client.post(table.game.url("import-proposals"), {"text": text})
    assert (response.status_code, "Proposal 7" in response.text, "no.such" in response.text) == (400, True, True)


def test_words_that_were_stored_with_an_escaped_ampersand_still_follow_their_setting():
    table = Table("mornington-week-35").join("ada")
    rule = table.game.rules.get(number="1062")
    rule.text = rule.text.replace("2 & 3", r"2 \& 3")
    rule.save()
    settings = {"mornington.category.terminus": "Terminus: the end of a line"}
    number = table.ada.proposes({"kind": "amend", "rule": "1062", "settings": settings})
    assert re.search(
        "<del>[^<]*Heathrow Terminals 1, 2 &amp; 3", table.ada.sees(f"proposals/{number}/").partition("<dl")[0]
    )
