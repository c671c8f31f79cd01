"""A form that is drawn and sent back untouched gives the value that it was drawn with."""

from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Literal

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from games.engine.actions.definitions import ACTIONS
from games.engine.models import Game
from games.engine.schema.annotations import Period, field_for
from games.pages import form_data
from games.pages.controls import Controls
from games.pages.time_tags import time_left
from tests.filling import Form
from tests.table import Table, day


@dataclass
class Walk:
    kind: Literal["walk"] = "walk"
    steps: list[int] | None = None


@dataclass
class Rest:
    kind: Literal["rest"] = "rest"
    period: Period | None = None


@dataclass
class Kit:
    boots: bool = False


@dataclass
class Trip:
    title: str
    legs: list[Walk | Rest]
    prices: dict[str, int] | None = None
    kit: Kit | None = None


class Browser(HTMLParser):
    """Gathers what a browser would send."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.open = QueryDict(mutable=True), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag in ("select", "textarea"):
            self.open = given["name"]
        elif tag == "option" and "selected" in given:
            self.sent[self.open] = given["value"]
        elif tag == "input" and (given["type"] != "checkbox" or "checked" in given):
            self.sent.appendlist(given["name"], given.get("value", "on"))

    def handle_data(self, data):
        if self.lasttag == "textarea" and data.strip():
            self.sent[self.open] = data


@pytest.mark.parametrize(
    "trip",
    [
        {"title": "Bare", "legs": []},
        {
            "title": '<b> & "all"',
            "legs": [{"kind": "rest", "period": "PT36H"}, {"kind": "walk", "steps": [1, -2]}],
            "prices": {"tea.pot": 0, "bun": 2},
            "kit": {"boots": True},
        },
    ],
)
def test_records_unions_lists_and_tables_come_back_as_they_went(trip):
    field = field_for(Trip)
    html = render_to_string("pages/control.html", {"control": Controls(None).one(field, trip, "trip")})
    assert field.to_representation(field.run_validation(form_data.read(field, Browser(html).sent, "trip"))) == trip


def test_an_error_stands_beside_its_own_field_however_deep():
    maker = Controls(None, [("legs.0.period", "Too short.")])
    legs = maker.one(field_for(list[Walk | Rest]), [{"kind": "rest", "period": "0"}], "legs")
    period = legs.children[0].children[2].children[0]
    assert (period.name, period.value, period.errors, maker.errors) == ("legs.0.rest.period", "0", ["Too short."], [])


@pytest.mark.slow
def test_every_actions_form_takes_nonsense_without_a_fault(table):
    client = table.join("keeper").keeper.client
    for name, action in ACTIONS.items():
        page = table.url(f"actions/{name}/")
        if action.fields:
            sent = {
                field + part: "P\0" + "9" * 30 for field in action.fields for part in ("", ".0", ".0.key", ".0.kind")
            }
            assert client.post(page, sent).status_code in (302, 400, 409), name
        assert client.get(page, follow=True).status_code < 500, name


def test_a_form_never_leads_off_the_site(table):
    done = table.ada.client.post(table.url("actions/say/"), {"text": "Hello.", "next": "//example.org/"})
    assert done.url.startswith(table.url())


def test_a_body_that_cannot_be_read_is_no_fault(table):
    client = table.ada.client
    assert client.generic("POST", "/nowhere/", "x", "multipart/form-data").status_code == 404
    assert client.generic("POST", table.url(), "x", "multipart/form-data").status_code == 400
    assert client.generic("POST", table.url(), "x" * 4_000_001, "text/plain").status_code == 413


def test_a_forms_page_needs_a_game_an_action_and_an_account(table, client):
    assert client.get("/games/no-such-game/actions/say/").status_code == 404
    assert client.get(table.url("actions/dance/")).status_code == 404
    assert client.get(table.url("actions/say/")).url.startswith("/accounts/login/?next=")


def test_a_preview_says_when_the_text_is_too_long_to_post(table):
    answer = table.ada.client.post(table.url("preview/"), {"preview": "text", "text": "a" * 50_001})
    assert "This has 50,001 characters" in answer.text


def test_the_time_left_is_blank_with_no_deadline_and_over_once_it_has_passed():
    game = Game(practice=True, clock=day(2))
    assert (time_left(None, game), time_left(day(2), game)) == ("", "over")
    assert "1 day left" in time_left(day(3), game)


def test_the_only_choice_that_there_is_has_been_made_already(db):
    table = Table("berserker", practice=False).join("ada", "bob", "cy")
    values = Form(table.ada.client, table.url("actions/transfer/")).values
    assert (values["tracker"], values["to"]) == (["subers"], [""])
