import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.engine.models import Game, Post
from games.thread import bookmarks
from games.thread.models import Bookmark
from tests.polling import poll
from tests.table import Table


def fill(table, total):
    game = table.game
    author = game.members.named("bob").get()
    Post.objects.bulk_create(
        Post(game=game, number=number, at=game.clock, author=author, action="say", html="<p>Chat</p>")
        for number in range(game.last_post + 1, total + 1)
    )
    Game.objects.filter(pk=game.pk).update(last_post=total)


def numbers(page):
    return [int(number) for number in re.findall(r'<article id="post-(\d+)"', page)]


@pytest.mark.slow
@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("reader", ["ada", "keeper"])
def test_a_page_takes_the_same_few_queries_however_long_the_thread(db, practice, reader, django_assert_max_num_queries):
    table = Table(settings={"game.start_delay": "0"}, practice=practice).join("judy", "ada", "bob")
    table.ada.posts()
    client, counts = getattr(table, reader).client, []
    client.get(table.url())
    for total in (100, 10_000):
        fill(table, total)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(table.url()).text
        counts.append(len(queries))
        assert numbers(page) == list(range(total - 49, total + 1))
    # Only that reader has puppets to be listed.
    most = 10 if practice and reader == "keeper" else 9
    assert counts[0] == counts[1] <= most
    with django_assert_max_num_queries(2):
        assert poll(client, table.url(), page).status_code == 204


def test_an_open_page_keeps_its_first_post_until_it_has_two_hundred(table):
    fill(table, 60)
    page = table.bob.sees()
    first = re.search(r'data-first-post="(\d+)"', page)[1]
    for total, kept in ((62, 11), (210, 11), (211, 12)):
        fill(table, total)
        page = poll(table.bob.client, table.url(), page, first_post=first).text
        assert numbers(page) == list(range(kept, total + 1))
        assert "unread" not in page.partition("<main")[2]


def test_a_page_of_the_first_release_that_is_still_open_loads_itself_again(table):
    assert table.bob.client.get(table.url("news/?after=3"), headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_permalinks_paging_and_the_first_unread(table):
    table.ada.sees()
    unread = table.game.last_post + 1
    fill(table, 130)
    assert f"First unread (#{unread})" in table.ada.sees()
    assert "First unread" not in table.ada.sees()
    assert Client().get(table.url("posts/20/")).url == table.url("?from=15#post-20")
    assert numbers(table.ada.sees("?from=15")) == list(range(15, 65))
    assert numbers(table.ada.sees("?from=nonsense"))[-1] == 130
    assert Client().get(table.url("posts/131/")).status_code == 404
    first = table.read("posts/")
    assert (len(first["results"]), first["next"][-10:], table.read("posts/?after=100")["next"]) == (
        100,
        "?after=100",
        None,
    )


def test_a_reply_is_previewed_and_a_double_click_sends_it_once(table):
    client, form = table.ada.client, {"text": "**Hear** hear", "reply_to": 1, "key": "k"}
    assert "<strong>Hear</strong>" in client.post(table.url(), form | {"preview": "text"}).text
    assert client.post(table.url(), form).url == client.post(table.url(), form).url
    assert table.game.posts.get(action="say").reply_to == 1


def test_a_refusal_keeps_the_draft_and_links_to_its_rule(table):
    table.ada.posts()
    page = table.ada.client.post(table.url("?write=post-fantasy-rule"), {"text": "My <second> rule"})
    assert page.status_code == 409
    assert "My &lt;second&gt; rule</textarea>" in page.text
    assert f'href="{table.url("rules/4/")}"' in page.text


@pytest.mark.parametrize(
    ("text", "message"), [("a\0b", "cannot hold a NUL"), ("é" * 50_001, "50,000 at the most")], ids=["NUL", "long"]
)
def test_bad_text_is_marked_beside_its_field_and_kept(table, text, message):
    page = table.ada.client.post(table.url(), {"text": text})
    assert (page.status_code, f"{text}</textarea>" in page.text) == (400, True)
    assert message in re.search(r'id="id-text-errors">([^<]*)', page.text)[1]


@pytest.mark.parametrize("checks_csrf", [False, True])
def test_a_draft_outlives_a_lapsed_sign_in(table, checks_csrf):
    draft = "A draft that took a long while to write."
    page = Client(enforce_csrf_checks=checks_csrf).post(table.url(), {"text": draft})
    assert (page.status_code, f"{draft}</textarea>" in page.text) == (403, True)


def test_a_tab_that_lags_does_not_set_the_bookmark_back(table, monkeypatch):
    fill(table, 200)
    table.ada.sees()
    # As it was when this tab looked.
    monkeypatch.setattr(bookmarks, "FIND", bookmarks.FIND.replace("post", "50"))
    table.ada.sees("?from=51")
    assert Bookmark.objects.get().post == 200


def test_a_post_holds_only_so_many_typed_moves(table):
    assert "20 moves at the most" in table.ada.is_refused("say", text="**CAT** H8\n" * 21).detail
