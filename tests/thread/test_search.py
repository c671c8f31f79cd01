import re
from dataclasses import replace
from html import unescape
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st
from rest_framework.test import APIClient

from games.engine.models import Post
from games.thread.search import indexes, query
from games.thread.search.query import Search
from games.thread.search.sources import SOURCES
from games.thread.search.terms import Terms
from tests.berserkers import berserker
from tests.table import Table


@pytest.fixture
def club(db):
    return Table("blank", practice=False).join("ada", "bob")


def hits(api, words, slug=None, **more):
    response = api.get(f"/api/v1/{f'games/{slug}/' if slug else ''}search/", {"q": words, **more})
    assert response.status_code == 200, response.content
    return response.json()["results"]


def found(table, words, **more):
    return [(hit["kind"], hit["excerpt"]) for hit in hits(table.keeper.api, words, table.slug, **more)]


def test_rules_proposals_cases_and_posts_are_found_and_linked(db):
    table = berserker()
    enact = {"kind": "enact", "title": "Birds", "text": "A nightingale sings."}
    table.keeper.does("correct-rules", changes=[enact], reason="It was left out.")
    table.ada.proposes(title="More nightingales", text="Why not?")
    table.bob.does("call-for-judgment", statement="Ada is a **nightingale**.")
    results = hits(table.keeper.api, "Nightingales", table.slug)
    assert [hit["kind"] for hit in results][:4] == ["rule", "proposal", "case", "post"]
    assert results[2]["excerpt"] == "Ada is a nightingale."
    browser = table.keeper.client
    assert {browser.get(hit["url"], follow=True).status_code for hit in results} == {200}
    assert "A <mark>nightingale</mark> sings." in table.keeper.sees("search/?q=Nightingales")


def test_both_databases_read_a_search_alike(club):
    texts = [
        "The café is not open",
        "Open the cafe, or not",
        "<tag> and/or snake_case 1.4.1",
        "Соловей пел",
        "voting twice",
    ]
    for text in texts:
        club.ada.does("say", text=text)
    for words, wanted in {
        "CAFÉ open": [0, 1],
        '"not open"': [0],
        "“open the": [1],
        "cafe -is": [1],
        'cafe -"or not"': [0],
        "not": [0, 1],
        "cafe OR voting": [],
        "tag": [2],
        "or": [1, 2],
        "snake": [2],
        "1.4.1": [2],
        "СОЛОВЕЙ": [3],
        "votes twice": [4],
        "caf*": [],
        f"game_id:{club.row.pk}": [],
    }.items():
        excerpts = [excerpt for _, excerpt in found(club, words, kind="post")]
        assert [number for number, text in enumerate(texts) if text in excerpts] == wanted, words


def test_the_index_follows_an_edit(club):
    club.ada.does("edit-proposal", proposal=club.ada.proposes(text="Larks"), title="A proposal", text="Owls")
    assert (found(club, "lark", kind="proposal"), found(club, "owl", kind="proposal")) == ([], [("proposal", "Owls")])


def test_what_is_hidden_is_not_found_until_it_is_shown_again(db):
    table = berserker()
    table.ada.proposes(title="Geese", text="A goose")
    proposed = table.game.proposals.get().post
    table.bob.does("call-for-judgment", statement="Ada is a goose.")
    for post in (proposed, table.game.cases.get().post):
        table.keeper.does("hide", post=post, reason="Abuse.")
    assert found(table, "goose") == found(table, "geese") == []
    table.keeper.does("unhide", post=proposed, reason="A mistake.")
    assert found(table, "goose") == [("proposal", "A goose"), ("post", "Geese A goose")]


def test_sealed_posts_and_drafts_are_not_found(club):
    club.ada.does("say", text="nightingale")
    Post.objects.filter(text="nightingale").update(sealed=True)
    assert club.keeper.api.post(f"/api/v1{club.url('drafts/')}", {"text": "nightingale"}, "json").status_code == 201
    assert found(club, "nightingale") == []


def test_across_the_site_a_reader_finds_the_public_games_and_their_own(club):
    club.ada.does("say", text="nightingale")
    Table("blank").keeper.does("say", text="nightingale")

    def finders():
        readers = {name: club[name].api for name in ("keeper", "bob", "stranger")} | {"nobody": APIClient()}
        return [name for name, api in readers.items() for _ in hits(api, "nightingale")]

    assert finders() == ["keeper", "bob", "stranger", "nobody"]
    club.keeper.does("describe-game", visibility="unlisted")
    assert finders() == ["keeper", "bob"]
    assert len(hits(APIClient(), "nightingale", club.slug)) == 1
    club.keeper.does("describe-game", visibility="private")
    club.keeper.does("ban", member="bob", reason="Abuse.")
    assert finders() == ["keeper"]
    assert "<mark>" not in club.bob.client.get("/search/?q=nightingale").text


def test_a_practice_copy_is_searched_by_itself(club):
    club.ada.does("say", text="nightingale")
    slug = club.ada.api.post(f"/api/v1{club.url('copies/')}", {}, "json").json()["slug"]
    assert [hit["game"] for hit in hits(club.ada.api, "nightingale", slug)] == [slug]


def test_long_results_are_paged(club):
    for number in range(22):
        club.ada.proposes(text=f"owl {number}")
    page, seen = {"next": f"/api/v1{club.url('search/')}?q=owl"}, []
    while page["next"]:
        page = APIClient().get(page["next"]).json()
        seen += [(hit["kind"], hit["excerpt"].removeprefix("A proposal ")) for hit in page["results"]]
    assert seen == [(kind, f"owl {number}") for kind in ("proposal", "post") for number in reversed(range(22))]
    first = Client().get("/search/?q=owl&kind=post")
    rest = Client().get(f"/search/?q=owl&kind=post&before={first.context['found'][0].before}")
    assert (first.text.count("<mark>"), rest.text.count("<mark>")) == (20, 2)


def test_the_clerks_notes_are_found_and_shown(club):
    club.ada.does("say", text="Hello.")
    Post.objects.filter(text="Hello.").update(notes=['Zoë drew "swan".', "One\ntwo"])
    for words in ("zoe", '"drew swan"', "two"):
        assert found(club, words) == [("post", 'Zoë drew "swan". One two')]
    assert found(club, "hello swan") == [("post", "Hello.")]
    assert found(club, "u00eb") == found(club, "ntwo") == []


@pytest.mark.parametrize("words", ['"hen cat"', "hen cat -and"])
def test_a_phrase_of_common_words_is_looked_for_a_stretch_at_a_time(club, monkeypatch, words):
    monkeypatch.setattr(query, "REACH", 2)
    for text in ("hen cat 1", "cat and hen", "hen cat 2", "hen cat 3", "cat and hen", "dog", "cat and hen"):
        club.ada.does("say", text=text)
    # What the reader may not see does not count, or the pages would tell of it.
    Table("blank", practice=False, visibility="private").keeper.does("say", text="cat and hen")
    page, seen = {"next": f"/api/v1/search/?{urlencode({'q': words})}"}, []
    while page["next"]:
        page = APIClient().get(page["next"]).json()
        seen.append([hit["excerpt"] for hit in page["results"]])
    assert seen == [[], ["hen cat 3", "hen cat 2"], ["hen cat 1"]]
    further = re.search(r'href="([^"]+)">Look further back', Client().get("/search/", {"q": words}).text)[1]
    assert "<mark>cat</mark> 3" in Client().get(f"/search/{unescape(further)}").text


def test_searches_are_rationed_by_account_or_else_by_address(club, settings, monkeypatch, time_machine):
    time_machine.move_to(club.game.now(), tick=False)
    settings.RATE_LIMITS = True
    monkeypatch.setattr(query, "SEARCHES", replace(query.SEARCHES, most=2))
    cache.clear()
    paths = ["/search/", "/search/?q=owl", "/api/v1/search/?q=owl", f"/api/v1{club.url('search/')}?q=owl"]
    assert [Client().get(path).status_code for path in paths] == [200, 200, 200, 429]
    refused = Client().get(club.url("search/?q=owl"))
    assert (refused.status_code, "2 searches a minute" in refused.text, 'value="owl"' in refused.text) == (
        429,
        True,
        True,
    )
    assert 0 < int(refused["Retry-After"]) <= 60
    assert Client(REMOTE_ADDR="192.0.2.1").get(paths[1]).status_code == club.ada.client.get(paths[1]).status_code == 200


def test_a_passage_is_cut_around_the_match_and_stays_text(club):
    club.ada.does("say", text=f"{'before ' * 100}<img src=x> stopping {'after ' * 100}")
    page = Client().get("/search/", {"q": 'stopped "<img', "kind": "post"}).text
    assert "… before" in page
    assert "&lt;<mark>img</mark> src=x&gt; <mark>stopping</mark> after" in page
    assert "after …" in page
    assert "<img" not in page


@pytest.mark.slow
def test_a_word_is_found_with_or_without_its_special_letters(club):
    written = "Łódź Tromsø Đakovo Straße GROẞ Þórður Œuvre Ærø Diyarbakır İzmir Ħamrun ﬁnal Οδός Ёлка".split()  # noqa: SIM905
    typed = "lodz tromso dakovo strasse gross thordur oeuvre aero diyarbakir izmir hamrun final ΟΔΟΣ елка".split()  # noqa: SIM905
    for words in (written, typed):
        club.ada.does("say", text=" ".join(words))
    for word in written + typed:
        assert len(found(club, word)) == 2, word
    assert found(club, "tromso -Łódź") == []
    assert "<mark>Łódź</mark> <mark>Tromsø</mark>" in club.ada.sees('search/?q="lodz tromso"')
    Post.objects.filter(text__contains="Łódź").update(text="Gone", notes=["From Wrocław"])
    assert (len(found(club, "lodz")), len(found(club, "wroclaw"))) == (1, 1)


def test_an_index_that_was_made_with_other_letters_is_built_again(club, monkeypatch):
    club.ada.does("say", text="Łódź")
    connection.check_constraints()
    with monkeypatch.context() as earlier:
        earlier.setattr(indexes, "PLAIN_FORMS", {"ø": "o"})
        indexes.put_in_place()
    assert found(club, "lodz") == []
    indexes.put_in_place()
    assert found(club, "lodz") == [("post", "Łódź")]


def test_a_bad_search_is_answered_clearly(club):
    for asked in ({}, {"q": "-owl"}, {"q": "***"}, {"q": "a" * 201}, {"q": "a", "kind": "x"}, {"q": "a", "start": "x"}):
        assert APIClient().get("/api/v1/search/", asked).status_code == 400
    assert "at least one word" in Client().get("/search/?q=-owl").text
    assert "200 characters" in Client().get(f"/search/?q={'a' * 201}").text


@settings(max_examples=60)
@given(st.text("ab \"'-*:(){}^+\\%&|!<>\x01\u0301é²_", max_size=12) | st.text(max_size=20))
def test_nothing_typed_is_read_as_syntax(db, typed):
    assert Search(Terms.read(typed)).of(SOURCES["post"], 1).hits == []


def test_migrating_puts_a_lost_index_back_with_what_it_missed(club):
    lose = "DROP TRIGGER search_games_post_insert" if connection.vendor == "sqlite" else "DROP INDEX search_games_post"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(lose)
        club.ada.does("say", text="nightingale")
        call_command("migrate", verbosity=0, skip_checks=True)
        assert found(club, "nightingale") == [("post", "nightingale")]
        if connection.vendor == "postgresql":
            cursor.execute("SELECT indexdef FROM pg_indexes WHERE indexname = 'search_games_post'")
            assert "USING gin (search_words)" in cursor.fetchone()[0]


def test_a_games_search_offers_only_the_kinds_that_the_game_has(db):
    table = Table("blank").join("ada")
    assert re.findall(r"kind=(\w+)", table.ada.sees("search/?q=zebra")) == ["rule", "post"]
    table.ada.proposes()
    assert re.findall(r"kind=(\w+)", table.ada.sees("search/?q=zebra")) == ["rule", "proposal", "post"]
