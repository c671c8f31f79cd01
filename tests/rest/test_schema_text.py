"""What the schema tells a reader: its descriptions are for them, and its examples can be sent as they stand."""

import json

import pytest
from rest_framework.test import APIClient

from games.engine.actions.definitions import ACTIONS
from games.engine.errors import Malformed, error_messages
from games.engine.schema.fields import RecordSerializer
from games.rest.openapi_view import Generator
from games.rest.views import ReadMany, ReadOne
from tests.factories import UserFactory
from tests.table import Table


@pytest.fixture(scope="module")
def schema():
    return Generator().get_schema()


def example(schema, path):
    body = schema["paths"][f"/api/v1/{path}"]["post"].get("requestBody")
    if body is None:
        return {}
    name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    return schema["components"]["schemas"][name]["example"]


def test_no_description_is_a_base_classs_docstring(schema):
    written = json.dumps(schema)
    assert [each for each in (RecordSerializer, ReadOne, ReadMany) if each.__doc__ in written] == []


def test_every_route_says_what_it_does(schema):
    routes = [(method, path, each) for path, methods in schema["paths"].items() for method, each in methods.items()]
    assert [(method, path) for method, path, each in routes if not each.get("description")] == []


def test_a_first_game_can_be_played_with_the_examples_alone(schema, db):
    client = APIClient()
    client.force_authenticate(UserFactory(username="keeper"))
    founded = client.post("/api/v1/games/", example(schema, "games/"), format="json")
    assert founded.status_code == 201, founded.json()
    story = [("Judy", "join"), (None, "advance-clock"), ("Ada", "join")]
    story += [("Ada", name) for name in ("say", "propose", "vote", "post-fantasy-rule", "open-poll", "vote-in-poll")]
    story += [("Judy", "judge"), ("Ada", "roll"), (None, "scrabble-deal"), (None, "move-deadline")]
    for puppet, name in story:
        answer = client.post(
            f"/api/v1/games/{founded.json()['slug']}/actions/{name}/",
            example(schema, f"games/{{slug}}/actions/{name}/"),
            format="json",
            headers={"Play-As": puppet} if puppet else {},
        )
        assert answer.status_code == 201, (name, answer.json())


def test_an_example_is_at_fault_only_where_it_names_what_the_game_lacks(schema, db):
    game, faults = Table("blank").join("Ada").game, []
    for name, action in ACTIONS.items():
        try:
            action.checked(game, example(schema, f"games/{{slug}}/actions/{name}/"))
        except Malformed as error:
            faults += [(name, *fault) for fault in error_messages(error.errors) if "This game has no" not in fault[1]]
    assert faults == []
