import re

import pytest
from django.test import Client

from nomicsite.accounts.tokens import new_token
from tests.table import Table

SAID = {"text": "Hello."}


@pytest.fixture
def club(db):
    return Table("blank", practice=False, visibility="private")


def ask(token, path, body=None, method=None):
    send = getattr(Client(headers={"Authorization": f"Bearer {token}"}), method or ("get" if body is None else "post"))
    return send(f"/api/v1{path}", body, content_type="application/json")


def test_a_read_only_token_reads_and_no_more(club):
    page = club.keeper.client.post("/accounts/profile/", {"name": "Reader", "read_only": "on"}).text
    token = re.search(r'id="made" readonly value="(\w+)', page)[1]
    assert ask(token, club.url("posts/")).status_code == 200
    for path, body in ((club.url("actions/say/"), SAID), ("/tokens/", {"name": "More"}), ("/games/", {})):
        assert ask(token, path, body).json()["detail"] == "This token can only read."


def test_a_token_for_one_game_opens_nothing_else(club):
    other, token = Table("blank", practice=False, visibility="private"), new_token(club.owner, "One", game=club.slug)
    assert ask(token, club.url("actions/say/"), SAID).status_code == 201
    for path, body in ((other.url(), None), ("/tokens/", None), ("/games/", {}), (club.url("copies/"), {})):
        assert ask(token, path, body).status_code == 403, path
    assert (ask(token, "/presets/").status_code, ask(token, "/games/").json()["results"]) == (200, [])


def test_the_api_makes_lists_and_revokes_tokens(club, monkeypatch):
    first, strangers = new_token(club.owner, "First"), new_token(club.stranger.caller.user, "Theirs")
    assert "game" in ask(strangers, "/tokens/", {"name": "Peek", "game": club.slug}).json()["errors"]
    assert "name" in ask(first, "/tokens/", {"name": "First"}).json()["errors"]
    made = ask(first, "/tokens/", {"name": "Second", "read_only": True, "game": club.slug}).json()["token"]
    monkeypatch.setattr("games.engine.limits.TOKENS", 2)
    assert "Revoke one" in ask(first, "/tokens/", {"name": "Third"}).json()["errors"]["name"][0]
    listed = ask(first, "/tokens/").json()["results"][1]
    assert (listed["read_only"], listed["game"], ask(made, club.url()).status_code) == (True, club.slug, 200)
    revoking = [ask(each, f"/tokens/{listed['key']}/", method="delete").status_code for each in (strangers, first)]
    assert (revoking, ask(made, club.url()).status_code) == ([404, 204], 401)


def test_another_sites_page_may_call_the_api_but_with_no_cookie(db):
    client = Client(headers={"Origin": "https://tools.example.org"})
    asking = client.options("/api/v1/games/", headers={"Access-Control-Request-Method": "POST"})
    assert {"authorization", "idempotency-key", "act-for"} <= set(asking["Access-Control-Allow-Headers"].split(", "))
    refusal = client.post("/api/v1/games/")
    assert (refusal.status_code, refusal["Access-Control-Allow-Origin"]) == (401, "*")
    assert "Access-Control-Allow-Credentials" not in asking
    for page in ("/", "/api/v1/"):
        assert "Access-Control-Allow-Origin" not in client.get(page)
