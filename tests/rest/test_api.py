import json
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import Client

from games.engine import limits
from games.engine.actions import door, rate_limits
from games.engine.actions.definitions import ACTIONS, Role
from nomicsite.accounts.tokens import new_token
from tests.factories import UserFactory
from tests.routes import game_routes

ODD_VALUES = [
    "null",
    "true",
    "-1",
    "9" * 40,
    "1e999",
    '""',
    '"a\\u0000"',
    '"\\ud800"',
    '[{"\\ud800": []}]',
    '{"kind": []}',
]


@pytest.fixture
def send(table):
    client = Client(headers={"Authorization": f"Bearer {new_token(table.owner, 'test')}"})

    def sends(action, body, **headers):
        return client.post(f"/api/v1{table.url()}actions/{action}/", body, "application/json", headers=headers)

    return sends


def problem(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code


@pytest.mark.slow
def test_no_odd_value_in_any_input_of_any_action_is_a_fault(table, send):
    for name, action in ACTIONS.items():
        seat = {"play_as": "ada"} if action.by is Role.MEMBER else {}
        for value in ODD_VALUES if action.fields else ():
            body = ", ".join(f'"{field}": {value}' for field in action.fields)
            answer = send(name, f"{{{body}}}", **seat)
            assert answer.status_code == 201 or problem(answer) in (400, 403, 409), (name, value)


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "null",
        b"\xff",
        '{"text": NaN}',
        '{"text": "a", "colour": 1}',
        '{"text": 1e9999999999999999999}',
        "9" * 5000,
        "[" * 9999,
        '{"text": "a", "reply_to": 9999}',
        '{"text": ' + "[" * 40 + "]" * 40 + "}",
        '{"text": ' + "[" * 900 + "]" * 900 + "}",
    ],
    ids=lambda body: ascii(body[:16]),
)
def test_a_malformed_body_is_a_400_that_changes_nothing(table, send, body):
    before, answer = table.game.last_hash, send("say", body)
    assert (problem(answer), bool(answer.json()["errors"]), table.game.last_hash) == (400, True, before)


def test_every_other_failure_is_a_problem_too(table, send):
    said, root = {"text": "Hello."}, f"/api/v1{table.url()}"
    assert problem(send("say", " " * (limits.REQUEST_BYTES + 1))) == 413
    assert (
        problem(send("say", said, authorization="Bearer \xe9")) == problem(send("say", said, authorization="")) == 401
    )
    assert problem(send("say", said, play_as="")) == problem(send("say", said, play_as="clerk")) == 400
    assert problem(send("say", said, idempotency_key="k" * 256)) == 400
    assert problem(send("load-dice", {"rolls": [6]}, play_as="ada")) == 403
    assert problem(send("dance", {})) == problem(Client().get(f"{root}rounds/{'9' * 30}/")) == 404
    assert problem(Client().delete(f"{root}posts/")) == 405
    assert problem(Client().get(root, headers={"Accept": "image/png"})) == 406
    assert problem(table.ada.api.post(f"{root}actions/say/", said, format="multipart")) == 415
    assert problem(Client().get(f"{root}posts/?after=x")) == problem(Client().get(f"{root}rules/%00/")) == 400
    assert Client().post(f"{root}actions/say").status_code == 308
    refusal = send("go-on-holiday", {})
    assert (problem(refusal), refusal.json()["rule"], refusal.json()["code"]) == (409, "2", "not_a_member")


@pytest.mark.slow
def test_no_odd_address_is_a_fault(table):
    browser, api = table.keeper.client, table.keeper.api
    for route in game_routes(number="999999999", word="%F0%9D%84%9E"):
        client = api if route.startswith("/api/") else browser
        assert client.get(f"{route.format(slug=table.slug)}?after=-{'9' * 25}&from=%ff").status_code < 500, route


def test_a_repeated_request_gets_its_first_answer_and_a_refusal_spends_no_key(send):
    assert send("resign", {}, idempotency_key="k").status_code == 409
    first = send("join", {}, idempotency_key="k")
    assert (first.status_code, send("join", {}, idempotency_key="k").json()) == (201, first.json())
    assert problem(send("join", {}, idempotency_key="k", play_as="dee")) == 400


@pytest.mark.parametrize(
    ("action", "body"), [("say", {"text": "Once."}), ("advance-clock", {"to": "2040-01-01T00:00Z"})]
)
def test_a_repeat_that_the_rules_would_allow_still_acts_once(table, send, action, body):
    first, last = send(action, body, idempotency_key="k").json(), table.game.last_hash
    assert (send(action, body, idempotency_key="k").json(), table.game.last_hash) == (first, last)
    assert problem(send("say", {"text": "Another."}, idempotency_key="k")) == 400
    assert table.game.last_hash == last


def test_a_keeper_cannot_play_as_someone_who_has_an_account(table, send):
    door.act(table.game, door.Caller(UserFactory(username="dee")), ACTIONS["say"], {"text": "Hello."})
    assert problem(send("say", {"text": "It is I."}, play_as="dee")) == 403


def test_a_flood_is_told_when_to_come_back(send, settings, monkeypatch, time_machine):
    time_machine.move_to("2031-01-01T00:00:15Z", tick=False)
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "PRACTICE_ACTIONS", rate_limits.Rate("tries", 1, 60, "a minute"))
    assert send("say", {"text": "One."}).status_code == 201
    second = send("say", {"text": "Two."})
    assert (problem(second), second["Retry-After"]) == (429, "45")


@pytest.mark.slow
def test_the_schema_is_valid_and_has_every_action():
    written = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", "--format", "openapi-json", stdout=written)
    paths = json.loads(written.getvalue())["paths"]
    assert {f"/api/v1/games/{{slug}}/actions/{name}/" for name in ACTIONS} <= set(paths)
    for path, method, status in (
        ("mornington/preview/", "get", "409"),
        ("export/", "get", "429"),
        ("drafts/{key}/", "put", "429"),
    ):
        assert status in paths[f"/api/v1/games/{{slug}}/{path}"][method]["responses"]


def test_a_session_shows_on_the_apis_page_and_opens_no_route(table):
    client = table.keeper.client
    assert '<span class="word">keeper</span>' in client.get("/api/v1/").text
    assert problem(client.post(f"/api/v1{table.url()}actions/join/")) == 401
    assert client.get("/api/v1/schema/").json()["openapi"].startswith("3.")


def test_the_examples_of_the_manual(db):
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text()
    client = Client(headers={"Authorization": f"Bearer {new_token(UserFactory(), 'test')}"})
    examples = re.findall(r"```http\n(\w+) (\S+)\n((?:.+\n)*)\n(?:(\{.*)\n\n)?(\d{3}) (.*)\n```", manual)
    assert len(examples) == manual.count("```http") > 0
    for method, path, headers, body, status, shown in examples:
        sent = dict(line.split(": ") for line in headers.splitlines())
        answer, expected = client.generic(method, path, body, "application/json", headers=sent), json.loads(shown)
        assert (answer.status_code, {key: answer.json()[key] for key in expected}) == (int(status), expected)
