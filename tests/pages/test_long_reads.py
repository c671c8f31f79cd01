"""Whatever grows with a game is read a piece at a time, and what is still costly has a rate."""

import time

import pytest
from django.test import Client

from games.engine import limits
from games.engine.actions import costly_reads
from games.ledger.scores import downloads
from games.rest import pagination
from games.rulebook.pages import views as rulebook_views
from games.state.pages import thing_views
from tests.changes import amend, enact
from tests.table import Table

pytestmark = pytest.mark.django_db
SETTINGS = {
    "tracker.coins": {"start": 10, "decimals": 2},
    "tracker.motto": {"type": "text", "open": True},
    "kind.crop": {"fields": [{"name": "ripe", "type": "switch"}]},
}


@pytest.fixture
def farm():
    table = Table("blank", SETTINGS).join("ada", "bob", "cy")
    rules = [
        enact("50", "Hats.", category="Dress"),
        enact("51", "Tea."),
        enact("50.1", "Red hats."),
        enact("7", "Cake."),
    ]
    table.keeper.does("correct-rules", changes=rules, reason="To begin with.")
    table.keeper.does("adjust", member="ada", tracker="coins", amount="-12.5", rule="1", reason="A fine.")
    table.keeper.does("set-tracker", member="bob", tracker="motto", value="=1+1", rule="1", reason="As asked.")
    table.keeper.does("import-things", kind="crop", text="owner,ripe\nada,yes\nbob,no\ncy,yes")
    return table


@pytest.fixture
def small_pieces(monkeypatch):
    def use():
        monkeypatch.setattr(downloads, "ENTRIES_AT_ONCE", 2)
        monkeypatch.setattr(downloads, "MEMBERS_AT_ONCE", 2)
        monkeypatch.setattr(thing_views, "THINGS_AT_ONCE", 2)
        monkeypatch.setattr(limits, "PART_RULES", 2)
        monkeypatch.setattr(pagination, "PAGE", 2)

    return use


def test_a_file_is_the_same_in_many_pieces_as_in_one(farm, small_pieces):
    paths = [
        farm.url(name) for name in ("ledger.csv", "scores.csv", "kinds/crop.csv?by=-number", "rules.txt", "rules.md")
    ]
    whole = [Client().get(path).content for path in paths]
    assert b",ada,coins,-12.5,-2.5,1," in whole[0]
    assert b",bob,motto,,'=1+1," in whole[0]
    small_pieces()
    assert [b"".join(Client().get(path).streaming_content) for path in paths] == whole


def test_the_ledger_is_as_it_stood_when_it_was_asked_for(farm, small_pieces):
    whole = Client().get(farm.url("ledger.csv")).content
    small_pieces()
    answer = Client().get(farm.url("ledger.csv"))
    farm.join("dee")
    assert b"".join(answer.streaming_content) == whole


def every_page(table, path):
    pages = [table.read(path)]
    while pages[-1]["next"]:
        pages.append(table.keeper.api.get(pages[-1]["next"]).json())
    return pages


@pytest.mark.parametrize("path", ["rules/", "rulebook/", "rules/?q=a", "rules/50/revisions/"])
def test_a_long_list_has_a_next_page(farm, small_pieces, path):
    farm.keeper.does("correct-rules", changes=[amend("50", text=text) for text in ("Caps.", "Hats.")], reason="So.")
    (whole,) = every_page(farm, path)
    small_pieces()
    pages = every_page(farm, path)
    assert len(pages) > 1
    assert [each for page in pages for each in page["results"]] == whole["results"]


def test_a_large_rulebook_has_parts_and_a_search_covers_them_all(farm, monkeypatch):
    monkeypatch.setattr(limits, "PART_CHARACTERS", 15)
    first, last = farm.ada.sees("rules/"), farm.ada.sees("rules/?part=99")
    assert [words in first for words in ("Part 1 of 3", 'id="rule-50.1"', 'id="rule-51"')] == [True, True, False]
    assert [words in last for words in ("Part 3 of 3", 'id="rule-50.1"', 'id="rule-51"')] == [True, False, True]
    assert 'id="rule-51"' in farm.ada.sees("rules/?q=tea.")


def test_a_long_history_shows_its_latest_lines_and_links_to_the_earlier(farm, monkeypatch):
    monkeypatch.setattr(rulebook_views, "LINES_LISTED", 2)
    farm.keeper.does("correct-rules", changes=[amend("50", text=text) for text in ("Caps.", "Wigs.")], reason="So.")
    latest, earlier = farm.ada.sees("rules/50/"), farm.ada.sees("rules/50/?before=2")
    assert [words in latest for words in ("?before=2#history", "2. Altered", "0. Created")] == [True, True, False]
    assert [words in earlier for words in ("Earlier changes", "The latest changes", "0. Created")] == [
        False,
        True,
        True,
    ]


def test_only_its_record_has_all_of_a_posts_very_many_notes(farm, monkeypatch):
    monkeypatch.setattr(limits, "SHOWN_NOTES_CHARACTERS", 150)
    farm.keeper.does("correct-rules", changes=[enact(str(number)) for number in range(70, 80)], reason="More.")
    for path in ("", "feed.atom"):
        page = farm.ada.sees(path)
        assert ("Rule 70" in page, "Rule 79" in page, "more notes." in page) == (True, False, True)
    assert "Rule 79" in farm.ada.sees(f"posts/{farm.game.last_post}/record/")


class Clocks:
    """Stands in for the module `time`. Each look at the processor's clock finds `cost` more seconds spent."""

    now = time.monotonic()
    spent = 0
    cost = 0

    def monotonic(self):
        return self.now

    def thread_time(self):
        self.spent += self.cost
        return self.spent


@pytest.fixture
def clocks(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(costly_reads, "time", fake := Clocks())
    monkeypatch.setattr(costly_reads, "_marked_until", {})
    monkeypatch.setattr(costly_reads, "_paid_up_at", {})
    return fake


def statuses(client, path, times=1):
    return [client.get(path).status_code for _ in range(times)]


def test_quick_reads_are_never_refused(farm, clocks):
    clocks.cost = 0.19
    assert set(statuses(Client(), f"/api/v1{farm.url('scores/')}", 25)) == {200}


@pytest.mark.parametrize("path", ["/games/{}/rules/", "/api/v1/games/{}/rules/", "/games/{}/feed.atom"])
def test_a_costly_route_is_refused_until_the_readers_share_has_come_back(farm, clocks, path):
    path = path.format(farm.slug)
    clocks.cost = 2
    assert statuses(Client(), path, 3) == [200, 200, 429]
    clocks.cost = 0
    assert Client().get(path)["Retry-After"] == "5"
    assert statuses(Client(), farm.url("members/")) == [200]
    clocks.now += 4
    assert statuses(Client(), path) == [429]
    clocks.now += 1
    assert statuses(Client(), path) == [200]


def test_onlookers_share_an_allowance_and_cannot_use_up_a_members(clocks):
    table, other = Table("blank", practice=False).join("ada"), Table("blank", practice=False)
    clocks.cost = 4
    path = table.url("rules/")
    assert statuses(Client(REMOTE_ADDR="192.0.2.1"), path) == [200]
    assert statuses(Client(REMOTE_ADDR="192.0.2.2"), path) == statuses(table.stranger.client, path) == [429]
    assert statuses(Client(REMOTE_ADDR="192.0.2.2"), other.url("rules/")) == [200]
    assert statuses(table.ada.client, path, 2) == [200, 429]
    assert table.ada.client.post(table.url("actions/say/"), {"text": "I can still act."}).status_code == 302


def test_a_streamed_file_is_charged_for_as_it_is_made(farm, clocks, small_pieces):
    small_pieces()
    answer = Client().get(farm.url("ledger.csv"))
    clocks.cost = 2
    b"".join(answer.streaming_content)
    assert statuses(Client(), farm.url("ledger.csv")) == [429]
