import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.test import Client

from games.engine import limits
from games.engine.actions.door import Caller
from games.engine.actions.turn import hash_of
from games.engine.errors import Forbidden
from games.presets.founding import found
from nomicsite.accounts.tokens import new_token
from tests.factories import UserFactory
from tests.table import Table


@pytest.fixture
def club(db):
    UserFactory(username="robot")
    return Table("blank", practice=False).join("keeper", "ada")


def robot(table, member, path, **data):
    """Reads a route, or does an action."""
    client = Client(headers={"Authorization": f"Bearer {new_token(UserFactory(username='robot'), 'test')}"})
    if path.endswith("/"):
        return client.get(f"/api/v1{table.url(path)}", headers={"Act-For": member})
    return client.post(f"/api/v1{table.url()}actions/{path}/", data, "application/json", headers={"Act-For": member})


def test_a_bot_acts_for_one_member_in_one_game_until_it_is_revoked(club):
    other = Table("blank", practice=False).join("ada")
    assert robot(club, "ada", "say", text="Too soon.").status_code == 403
    club.ada.does("let-bot-act", bot="ROBOT")
    assert club.said() == "let robot act for them"
    assert club.read("bots/")["results"] == [{"member": "ada", "bot": "robot", "as_keeper": False, "post": 4}]

    post = robot(club, "ada", "say", text="Beep.").json()["post"]
    assert (post["author"], post["via"], "via robot" in club.stranger.sees()) == ("ada", "robot", True)
    before, stored = club.game.posts.order_by("number")[3:]
    stored.via = None
    assert hash_of(stored, before.hash, []) != post["hash"]
    assert robot(club, "keeper", "resign").status_code == robot(other, "ada", "resign").status_code == 403

    assert "acts for ada" in club.ada.sees("members/")
    club.ada.client.post(club.url("actions/revoke-bot/"), {"bot": "robot"})
    assert club.said() == "stopped robot from acting for them"
    assert robot(club, "ada", "say", text="Beep.").status_code == 403


def test_a_keepers_bot_is_no_keeper_unless_that_was_given(club):
    club.keeper.does("let-bot-act", bot="robot")
    offers = {offer["name"] for offer in robot(club, "keeper", "actions/").json()["results"]}
    assert offers & {"say", "pause", "let-bot-act", "revoke-bot"} == {"say"}
    for path in ("pause", "invitations/", "webhooks/"):
        assert robot(club, "keeper", path).status_code == 403, path
    assert robot(club, "keeper", "let-bot-act", bot="robot", as_keeper=True).status_code == 403
    club.keeper.does("let-bot-act", bot="robot", as_keeper=True)
    assert robot(club, "keeper", "pause").status_code == 201
    club.keeper.does("step-down")
    assert robot(club, "keeper", "resume").status_code == 403


def test_it_reads_a_private_game_only_while_its_member_is_there(club):
    club.keeper.does("describe-game", visibility="private")
    assert robot(club, "ada", "posts/").status_code == 404
    club.ada.does("let-bot-act", bot="robot")
    assert robot(club, "ada", "posts/").status_code == 200
    club.ada.does("resign")
    assert "robot can no longer act for ada." in club.said()
    assert robot(club, "ada", "posts/").status_code == 404


def test_a_banned_account_does_not_come_back_as_a_bot(club):
    club.ada.does("let-bot-act", bot="robot")
    club["robot"].does("say", text="Noise.")
    club.keeper.does("ban", member="robot", reason="Noise.")
    assert robot(club, "ada", "say", text="More noise.").status_code == 403
    assert club.keeper.is_refused("let-bot-act", bot="robot").code == "banned"


def test_a_bot_is_another_account_and_its_giver_a_player(club):
    for name in ("nobody", "ada"):
        assert "No other account" in club.ada.errs("let-bot-act", bot=name)["bot"]
    assert club.stranger.is_refused("let-bot-act", bot="robot").code == "not_a_member"


def test_a_member_has_only_so_many_bots_but_can_change_what_one_may_do(club):
    names = [UserFactory(username=f"bot{number}").username for number in range(limits.BOTS)]
    for name in names:
        club.keeper.does("let-bot-act", bot=name)
    assert club.keeper.is_refused("let-bot-act", bot="robot").code == "too_many_bots"
    club.keeper.does("let-bot-act", bot=names[0], as_keeper=True)
    club.keeper.does("revoke-bot", bot=names[1])
    club.keeper.does("let-bot-act", bot="robot")


def test_a_keepers_bot_rules_on_a_case_only_with_a_keepers_powers(db):
    UserFactory(username="robot")
    club = Table("blank", {"court.judge": "keeper"}, practice=False).join("ada")
    club.ada.does("call-for-judgment", statement="The sky is green.")
    for as_keeper, status in ((False, 409), (True, 201)):
        club.keeper.does("let-bot-act", bot="robot", as_keeper=as_keeper)
        offers = {offer["name"] for offer in robot(club, "keeper", "actions/").json()["results"]}
        assert ("rule-on-case" in offers) == as_keeper
        assert robot(club, "keeper", "rule-on-case", case=1, ruling="false").status_code == status


def test_a_judges_bot_rules_for_them_and_a_partys_cannot(db):
    UserFactory(username="robot")
    club = Table("blank", {"court.judge": "drawn"}, practice=False).join("ada", "bob")
    club.ada.does("call-for-judgment", statement="The sky is green.")
    for name, status in (("ada", 409), ("bob", 201)):
        club[name].does("let-bot-act", bot="robot")
        assert robot(club, name, "rule-on-case", case=1, ruling="false").status_code == status


@pytest.mark.process
def test_the_bot_of_the_manual(club, live_server):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text()
    code = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    club.ada.does("let-bot-act", bot="robot")
    club.keeper.does("say", text="Ping")
    env = os.environ | {"TOKEN": new_token(UserFactory(username="robot"), "test"), "no_proxy": "*"}
    for _ in range(2):
        subprocess.run([sys.executable, "-c", code, f"{live_server}/api/v1{club.url()}", "ada"], env=env, check=True)
    answers = club.read("posts/?after=5")["results"]
    assert [(post["text"], post["reply_to"], post["via"]) for post in answers] == [("pong", 5, "robot")]


def test_a_bot_gets_no_more_than_its_member_has_and_cannot_revoke_or_found(club):
    with pytest.raises(Forbidden, match="Only a keeper"):
        club.ada.does("let-bot-act", bot="robot", as_keeper=True)
    club.ada.does("let-bot-act", bot="robot")
    assert robot(club, "ada", "revoke-bot", bot="robot").status_code == 403
    for caller in (Caller(club.owner, act_for="ada"), Caller(club.owner, play_as="ada")):
        with pytest.raises(Forbidden, match="cannot found"):
            found(caller, {"name": "Mine", "preset": "blank"})
