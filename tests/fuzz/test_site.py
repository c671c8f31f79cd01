"""No request, however bad, is a fault of the site's. They share a module because its games take seconds to play."""

from collections import Counter

import pytest
from django.test import Client

from games.archive.exports import verify_tables
from tests.fuzz import exports
from tests.fuzz.club import undone
from tests.fuzz.parsers import capped
from tests.lengths import SOAKING, length

pytestmark = pytest.mark.soak


@pytest.mark.slow
def test_no_request_to_the_api_is_a_fault_or_breaks_the_schema(club, findings, random):
    from tests.fuzz.api import ApiFuzzer

    fuzzer = ApiFuzzer(club, findings, random)
    for operation in fuzzer.operations if SOAKING else random.sample(fuzzer.operations, 20):
        fuzzer.try_out(operation, length(2, 8))
    print(fuzzer.summary(), flush=True)  # noqa: T201
    findings.assert_none()
    assert fuzzer.share_reached > length(0.4, 0.9), fuzzer.summary()


@pytest.mark.slow
def test_no_form_or_query_string_is_a_fault_or_loses_the_draft(club, findings, random, monkeypatch):
    from tests.fuzz.pages import PageFuzzer

    fuzzer = PageFuzzer(club, findings, random, monkeypatch)
    fuzzer.browse(None, ["/accounts/login/", "/accounts/signup/"], length(2, 12), alike=1)
    for player in club.keepers + random.sample(club.players, len(club.players)) if SOAKING else club.players[:3]:
        starts = ["/", "/panel/", f"/games/{player.slug}/", *fuzzer.actions_of(player)]
        fuzzer.browse(player, starts, length(12, 500), alike=length(1, 2))
    for pages in list(fuzzer.pages.values()):
        for _ in range(length(1, 2 + 3 * min(len(pages[0][2]), 3)) if pages else 0):
            fuzzer.try_query(*random.choice(pages))
    for forms in fuzzer.forms.values():
        for _ in range(length(3, min(2 + 2 * len(forms[0][1].offered), 60))):
            fuzzer.try_form(*random.choice(forms))
    # A short run may come upon no form with a draft, so one is always tried.
    keeper = club.keepers[0]
    form = fuzzer.form_of(keeper, "say")
    for _ in range(20):
        fuzzer.try_form(keeper, form)
    print(fuzzer.summary(), flush=True)  # noqa: T201
    findings.assert_none()
    assert (fuzzer.drafts_kept > 0, fuzzer.statuses[302] > 0) == (True, True), fuzzer.summary()


@pytest.mark.slow
def test_a_spoilt_export_is_brought_in_or_refused(club, findings, random, monkeypatch, tables_stated_anew):
    files = {
        each: Client().get(f"/api/v1/games/{each.slug}/export/", headers=each.headers).getvalue()
        for each in club.keepers
    }
    # A forger would state the facts anew as well.
    monkeypatch.setattr(verify_tables, "CHECKS", ())
    statuses = Counter()
    for _ in range(length(16, 250)):
        keeper = random.choice(club.keepers)
        file, where = exports.spoilt(files[keeper], random)
        client = Client(raise_request_exception=False, headers=keeper.headers)
        with undone(), capped():
            response = client.post("/api/v1/imports/", file, "application/json")
            statuses[response.status_code] += 1
            findings.check_status(response, (keeper.slug, where))
            if response.status_code == 201:
                client.force_login(keeper.user)
                findings.check_status(client.get(f"/games/{response.json()['slug']}/"), where)
    print(statuses, flush=True)  # noqa: T201
    findings.assert_none()
    assert set(statuses) == {201, 400}
