"""A game's description, its link preview, and finding one to join."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.table import Table


def preview_of(address, client=None):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', (client or Client()).get(address).text))


def listed(query=""):
    return re.findall(r'<a class="title" [^>]*>([^<]*)', Client().get(f"/?{query}").text)


@pytest.mark.slow
def test_a_description_is_given_changed_hidden_and_removed(db):
    table = Table("blank", practice=False, description="All about <wrens>.")
    assert "All about &lt;wrens&gt;." in Client().get("/").text
    assert "<em>All about &lt;wrens&gt;.</em>" in table.stranger.sees()
    assert "<p>All about &lt;wrens&gt;.</p>" in table.join("ada").ada.sees("members/")
    table.keeper.does("describe-game", description="Rudewords")
    rude, form = table.game.last_post, table.url("actions/describe-game/")
    assert 'value="Rudewords"' in table.keeper.sees("actions/describe-game/")
    table.keeper.client.post(form, {"name": "Birds", "description": "Rudewords"})
    assert table.read("")["description"] == "Rudewords"
    table.keeper.does("hide", post=rude, reason="Rude.")
    assert table.read("")["description"] == "All about <wrens>."
    assert "Rudewords" not in str(table.read("export/"))
    moved = table.cy.api.post("/api/v1/imports/", table.read("export/"), format="json").json()
    assert moved["description"] == "All about <wrens>."
    table.keeper.client.post(form, {"description": " "})
    assert table.read("")["description"] == ""
    assert "300" in table.keeper.errs("describe-game", description="a" * 301)["description"]


def test_a_link_preview_tells_of_a_game_a_proposal_or_a_rule_unless_the_game_is_private(db):
    table = Table("blank", practice=False, name='The "Birds"', description="All about wrens.").join("ada")
    table.ada.proposes(title="More herons", text="They are *tall*.")
    game, proposal = preview_of(table.url()), preview_of(table.url("proposals/1/"))
    assert (game["title"], game["description"]) == ("The &quot;Birds&quot;", "All about wrens.")
    assert (proposal["title"], proposal["description"]) == (
        f"Proposal 1: More herons · {game['title']}",
        "They are tall.",
    )
    assert preview_of(table.url("rules/1/"))["title"].startswith("Rule 1: ")
    assert Client().get(game["image"])["Content-Type"] == "image/png"
    table.keeper.does("describe-game", visibility="private")
    for client in (Client(), table.ada.client):
        assert preview_of(table.url("proposals/1/"), client) == preview_of(table.url(), client) == preview_of("/")


def test_the_games_to_join_are_open_and_lately_played_with_the_liveliest_first(db, time_machine):
    def game(name, **asked):
        return Table("blank", practice=False, name=name, **asked)

    time_machine.move_to(timezone.now(), tick=False)
    deserted = game("Deserted").join("ada")
    deserted.ada.proposes()
    time_machine.shift(timedelta(days=14))
    assert listed("joinable=true") == ["Deserted"]
    time_machine.shift(1)
    game("Lively", description="All about wrens.").join("ada", "bob")
    game("Quiet")
    game("Closed", settings={"members.admission": "invitation"})
    game("Paused", paused=True)
    game("Unlisted", visibility="unlisted", description="Wrens too.")
    game("Over").keeper.does("archive")
    # The clerk has closed its vote meanwhile, which is no sign of life.
    assert deserted.proposal(1)["status"] != "open"
    assert listed("joinable=true") == ["Lively", "Quiet"]
    assert len(listed()) == 6
    assert listed("q=WRENS+about") == listed("joinable=true&q=live") == ["Lively"]
    found = Client().get("/api/v1/games/?joinable=true").json()["results"]
    assert [(each["name"], each["description"]) for each in found] == [("Lively", "All about wrens."), ("Quiet", "")]


def test_a_site_with_no_public_game_offers_no_way_to_find_one(db, client):
    controls = ("Find a game to join", "Active and open to join")
    Table("blank")
    assert not any(each in client.get("/").text for each in controls)
    Table("blank", practice=False)
    assert all(each in client.get("/").text for each in controls)
