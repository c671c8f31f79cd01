import json

import pytest
from django.apps import apps
from django.conf import settings

from games.engine.models import Game
from games.engine.record.game_tables import game_tables
from games.pictures.models import PictureFile
from tests.changes import replace
from tests.table import Table, day


def copied(table, player, **asked):
    response = player.api.post(f"/api/v1/games/{table.slug}/copies/", asked, format="json")
    assert response.status_code == 201, response.content
    return Table.of(response.json()["slug"], player.name)


@pytest.mark.slow
def test_a_copy_is_the_same_game_and_goes_its_own_way(table):
    table.judged("ada")
    table.judge(table.bob.posts(), "inconsistent", conflicts_with=["0.1"])
    waiting = table.cy.posts("See rule 4.")
    copy = copied(table, table.keeper)
    for path in ("members/", "rules/", "rounds/", "deadlines/", "draws/"):
        assert copy.read(path) == table.read(path)
    assert copy.game.seed != table.game.seed
    assert f'href="{table.url()}' not in copy.keeper.sees()
    copy.wait(days=3)
    assert (copy.verdict(waiting), table.verdict(waiting)) == ("valid", None)


def test_any_member_tries_a_proposal_in_a_copy_that_is_theirs_alone(db):
    table = Table("blank", practice=False, visibility="unlisted").join("ada", "bob")
    number = table.ada.proposes(replace("1", "three days", "one day", settings={"proposals.period": "P1D"}))
    assert table.stranger.api.post(f"/api/v1/games/{table.slug}/copies/", {}, format="json").status_code == 403
    copy = copied(table, table.bob, proposal=number).game
    assert (copy.practice, copy.settings.stored["proposals.period"]) == (True, "P1D")
    assert table.read("settings/")["proposals.period"] == "P3D"
    assert list(copy.members.exclude(user=None).values_list("name", "keeper")) == [("bob", True)]


@pytest.mark.slow
def test_a_copy_holds_none_of_the_games_secrets(db):
    table = Table("blank", {"proposals.secret_ballots": True}, visibility="private")
    table.keeper.does("invite")
    table.join("ada", "bob")
    table.vote(table.ada.proposes(), abstain=["bob"])
    table.ada.does("say", text="Poppycock")
    table.keeper.does("hide", post=table.game.last_post, reason="Rude.")
    table.keeper.api.post(f"/api/v1/games/{table.slug}/drafts/", {"title": "Poppycock"}, format="json")
    copy = copied(table, table.keeper)
    stored = json.dumps(
        [list(each.objects.filter(**{path: copy.row}).values()) for each, path in game_tables().items()], default=str
    )
    for secret in ("abstain", "Poppycock", table.game.seed, table.game.invitations.get().token):
        assert secret not in stored
    copy.wait(days=3)
    assert (copy.game.visibility, copy.proposal(1)["ballots"]) == ("private", [])
    assert (
        copy.keeper.is_refused("unhide", post=copy.game.posts.get(hidden=True).number, reason="Let me see.").code
        == "not_here"
    )


def test_every_table_of_a_game_is_copied_or_private():
    ours = [table for table in apps.get_models() if table._meta.app_label in ("games", *settings.SUB_GAMES)]
    public = {table for table in ours if not getattr(table, "private", False)}
    # A game and its copies share their pictures' files.
    assert public - set(game_tables()) == {Game, PictureFile}


def test_a_vote_that_came_with_the_copy_cannot_take_away_its_keeper(db):
    table = Table("blank", practice=False).join("ada")
    table.vote(table.ada.does("propose-keeper", member="keeper", remove=True)["number"], yes=["ada"])
    copy = copied(table, table.keeper)
    copy.wait(days=3)
    assert (copy.proposal(1)["status"], "advance-clock" in copy.keeper.offers) == ("adopted", True)


@pytest.mark.slow
def test_a_copy_of_a_paused_game_runs_and_a_request_sent_twice_makes_one_game(hats):
    hats.keeper.does("pause")
    copies, export = f"/api/v1/games/{hats.slug}/copies/", hats.read("export/")
    assert hats.keeper.api.post(copies, {"proposal": 1}, format="json").json()["code"] == "nothing_to_try"
    for url, data in ((copies, {}), ("/api/v1/imports/", export)):
        first, again = (
            hats.keeper.api.post(url, data, format="json", headers={"Idempotency-Key": url}).json()["slug"]
            for _ in range(2)
        )
        assert first == again
    assert list(Game.objects.order_by("pk").values_list("paused_at", flat=True)) == [day(3), None, day(3)]
