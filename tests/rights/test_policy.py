"""The policy on the responses that the walk cannot draw out, and that the walk's reader sees what it should."""

import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.test import Client

from games.engine import limits
from tests.rights import markup
from tests.routes import routes_without_csrf
from tests.table import Table

ROOT = Path(__file__).parents[2]
DRAFT = {"text": markup.prose("draft")}


def test_every_error_page_has_the_policy_and_hands_a_draft_back_as_text(db, monkeypatch):
    table = Table("blank")
    client, page = table.keeper.client, table.url("actions/say/")
    api = table.keeper.api
    client.raise_request_exception = api.raise_request_exception = False
    responses = [
        client.get("/", headers={"Host": "another.test"}),
        client.post(f"{page}?x=%00", DRAFT),
        Client(enforce_csrf_checks=True).post(page, DRAFT),
        client.post(f"/{markup.SHORT}/", DRAFT),
        client.post(page, DRAFT, CONTENT_LENGTH=str(limits.UPLOAD_BYTES + 1)),
        client.get(page.rstrip("/")),
        client.options("/api/v1/games/", headers={"Origin": "http://a.test", "Access-Control-Request-Method": "GET"}),
    ]
    for fault in (RuntimeError, OperationalError):
        monkeypatch.setattr("games.engine.actions.door.act", Mock(side_effect=fault))
        responses += [client.post(page, DRAFT), api.post(f"/api/v1{page}")]
    assert [each.status_code for each in responses] == [400, 400, 403, 404, 413, 308, 200, 500, 500, 503, 503]
    assert [(each.status_code, fault) for each in responses for fault in markup.faults_in(each)] == []
    assert all("draft" in responses[at].text for at in (1, 2, 3, 7, 9))


@pytest.mark.parametrize("name", ["mark.svg", "drf_spectacular_sidecar/swagger-ui-dist/oauth2-redirect.html"])
def test_a_static_file_that_a_browser_can_open_as_a_page_has_the_policy(client, name):
    response = client.get(f"/static/{name}")
    assert (response.status_code, list(markup.faults_in(response))) == (200, [])
    assert b"".join(response.streaming_content)


def test_no_page_takes_another_sites_form_but_those_that_a_mail_program_and_discord_send():
    exempt = {route for route in routes_without_csrf() if not route.startswith("/api/")}
    assert exempt == {"/inbox/unsubscribe/<key>/", "/discord/interactions/"}


def test_no_style_sheet_or_script_of_ours_names_another_site():
    files = [each for each in (ROOT / "static").rglob("*") if each.suffix in (".css", ".js", ".svg")]
    found = {
        (each.name, address)
        for each in files
        for address in re.findall(r"(?:https?:|[\"'(])//[\w.]+", each.read_text())
    }
    assert {address for _, address in found} == {"http://www.w3.org"}, found


@pytest.mark.parametrize(
    "html",
    [
        "<script>go()</script>",
        "<style></style>",
        '<form method="post"><input type="file"></form>',
        '<p style="color: red">',
        '<template><p onclick="go()"></template>',
        '<p hx-on:click="go()">',
        '<a href="javascript:go()" rel="nofollow">',
        '<link rel="stylesheet" href="//example.org/a.css">',
        '<svg><image href="https://example.org/a.png"/></svg>',
        f'<p title="{markup.SHORT.replace("<", "&lt;")[:12]}">',
        f"<title>{markup.SHORT}</title>",
        '<a href="/x-l">l</a>',
    ],
)
def test_the_reader_finds_each_kind_of_fault(html):
    assert list(markup.faults_in_html(html))
