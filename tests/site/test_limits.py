"""The page of limits says what the code does, and each rate holds wherever it can be reached."""

import dataclasses
import re
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils.module_loading import import_string

from games.engine import limits
from games.engine.actions import rate_limits
from games.engine.models import Game
from nomicsite.accounts.rate_limits import FOR_ALLAUTH
from tests.changes import enact
from tests.factories import PASSWORD, UserFactory
from tests.table import Table

PAGE = (Path(__file__).parents[2] / "docs/limits.md").read_text()
SIZES, RATES = (
    [[cell.strip() for cell in line.split("|")[1:-1]] for line in part.splitlines() if line.startswith("| ")]
    for part in PAGE.split("## Rates")
)
DRAFT = "A long draft, which a flood must not wash away."


def figures(words):
    return [int(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*", words)]


def test_the_page_gives_every_size_as_the_code_has_it():
    named = set()
    for row in SIZES:
        names = re.findall("`(.+?)`", row[-1])
        values = [import_string(name) if "." in name else getattr(limits, name) for name in names]
        assert figures(row[1]) == [
            each.days or each.seconds if isinstance(each, timedelta) else each for each in values
        ]
        named.update(names)
    assert {name for name in vars(limits) if name.isupper()} - named == set()


def test_the_page_gives_every_rate_as_the_code_has_it():
    assert get_resolver().url_patterns
    ours = [vars(module) for name, module in list(sys.modules.items()) if name.startswith(("games.", "nomicsite."))]
    declared = {
        (each.what, f"{each.most:,} {each.span}")
        for names in ours
        for each in names.values()
        if type(each) is rate_limits.Rate
    }
    given = [row for row in RATES if row[0] != "what"]
    assert {(row[0].partition(",")[0], row[1]) for row in given if "`" not in row[2]} == declared
    assert {row[2].strip("`"): figures(row[1]) for row in given if "`" in row[2]} == {
        name: figures(rate.replace(",", " ")) for name, rate in FOR_ALLAUTH.items()
    }


@pytest.fixture
def limited(db, settings, time_machine):
    time_machine.move_to("2031-01-01T00:00:15Z", tick=False)
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS, settings.SENDS_MAIL = True, FOR_ALLAUTH, True


def allow(monkeypatch, name, most):
    monkeypatch.setattr(rate_limits, name, dataclasses.replace(getattr(rate_limits, name), most=most))


def told_to_wait(response, saying):
    assert (response.status_code, saying in response.text) == (429, True)
    assert "Nomicsite" in response.text or response["Content-Type"] == "application/problem+json"
    return int(response["Retry-After"])


@pytest.mark.parametrize(
    ("path", "sent", "most"),
    [("signup/", {}, 20), ("login/", {}, 30), ("password/reset/", {"email": "ada@example.org"}, 5)],
)
def test_a_flood_of_a_form_for_accounts_is_told_to_wait(limited, time_machine, path, sent, most):
    for _ in range(most):
        assert Client().post(f"/accounts/{path}", sent).status_code in (200, 302)
    assert told_to_wait(Client().post(f"/accounts/{path}", sent), "Wait a minute") == 60
    time_machine.shift(61)
    assert Client().post(f"/accounts/{path}", sent).status_code in (200, 302)


def test_guesses_at_one_names_password_stop_from_any_address_and_at_any_host(limited, time_machine):
    def tries(name, password, place, host="localhost"):
        sent = {"login": name, "password": password}
        return Client().post("/accounts/login/", sent, REMOTE_ADDR=f"192.0.2.{place}", HTTP_HOST=host)

    UserFactory(username="ada")
    assert [tries("ada", "a guess", place).status_code for place in range(5)] == [200] * 5
    refused = tries("ADA", PASSWORD, 9, "localhost:1")
    assert (told_to_wait(refused, "Wait 5 minutes"), PASSWORD in refused.text) == (300, False)
    time_machine.shift(301)
    assert tries("ada", PASSWORD, 9).status_code == 302


def test_posting_is_limited_in_pages_and_the_api_together(limited, monkeypatch):
    table = Table("blank", practice=False)
    allow(monkeypatch, "ACTIONS", 1)
    client, said = table.keeper.client, {"text": DRAFT}
    assert client.post(table.url("actions/say/"), said).status_code == 302
    for page in ("actions/say/", ""):
        refused = client.post(table.url(page), {"text": f"{DRAFT} Again."})
        assert (told_to_wait(refused, "1 actions a minute"), f"{DRAFT} Again." in refused.text) == (45, True)
    assert told_to_wait(table.keeper.api.post(f"/api/v1{table.url()}actions/say/", said, "json"), "actions") == 45
    assert table.game.posts.filter(action="say").count() == 1


def test_every_way_to_make_a_game_is_limited(limited, monkeypatch):
    allow(monkeypatch, "FOUNDINGS", 1)
    table, asked = Table("blank"), {"name": "Another", "preset": "blank"}
    client, api = table.keeper.client, table.keeper.api
    with Path(__file__).open() as file:
        refusals = [
            client.post("/games/new/?preset=blank", asked),
            client.post("/games/practice/", asked),
            client.post("/games/import/", {"file": file}),
            client.post(table.url("copies/")),
            *(api.post(f"/api/v1{path}", asked, "json") for path in ("/games/", "/imports/", table.url("copies/"))),
        ]
    assert [told_to_wait(each, "new games an hour") for each in refusals] == [3585] * 7
    assert Game.objects.count() == 1


def test_a_preview_is_for_an_account_and_only_so_often(limited, monkeypatch):
    table, sent = Table("blank", practice=False), {"text": "*Hello*", "preview": "text"}
    allow(monkeypatch, "PREVIEWS", 1)
    assert "<em>Hello" not in Client().post(table.url("actions/say/"), sent).text
    assert "<em>Hello" in table.keeper.client.post(table.url("preview/"), sent).text
    assert "Try again in 45 seconds" in table.keeper.client.post(table.url("preview/"), sent).text


def test_a_long_address_and_a_form_of_many_fields_are_refused_by_name(db):
    long = Client().get("/search/", {"q": "a" * limits.ADDRESS_CHARACTERS})
    assert (long.status_code, "16,000 characters" in long.text) == (414, True)
    many = Client().post("/accounts/login/", "a=1&" * limits.FORM_FIELDS + "b=2", "application/x-www-form-urlencoded")
    assert (many.status_code, "10,000 fields" in many.text) == (400, True)


def test_settings_are_counted_over_all_of_a_proposals_changes(table):
    many = enact(settings={f"tracker.t{number}": {} for number in range(200)})
    assert "500 settings" in table.ada.errs("propose", title="Many", changes=[many] * 3)["changes"]
    long = enact(settings={"proposals.passes_when": "1" * 40_000})
    assert "100,000 characters" in table.ada.errs("propose", title="Long", changes=[long] * 3)["changes"]
    slips = table.ada.errs(
        "propose", title="Slips", changes=[enact(settings={f"proposals.period{n}": 1 for n in range(9)})]
    )
    assert ["Did you mean" in each for each in slips.values()] == [True] * 3 + [False] * 6
