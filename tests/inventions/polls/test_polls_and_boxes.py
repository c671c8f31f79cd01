import re

import pytest
from django.apps import apps
from django.core import mail

from games.engine import limits
from games.engine.actions.door import Caller
from games.engine.models import Game, Post
from games.presets.practice_copies import copy_for_practice
from nomicsite.accounts.tokens import new_token
from tests.routes import game_routes, site_routes
from tests.table import Table, day

pytestmark = pytest.mark.django_db
TOMORROW = day(1).isoformat()
POLL = {"title": "Lunch?", "options": ["Soup", "Pie"], "closes_at": TOMORROW}
BOX = {"title": "Bids", "closes_at": TOMORROW}


@pytest.fixture
def table():
    return Table("blank").join("ada", "bob")


def test_an_open_poll_counts_each_members_last_vote(table):
    table.ada.does("open-poll", **POLL)
    assert table.bob.dues == ["Vote in poll 1"]
    for name, option in (("ada", "Soup"), ("bob", "Soup"), ("bob", "pie")):
        table[name].does("vote-in-poll", poll=1, option=option)
    assert table.read("polls/1/")["voters"] == {"Soup": ["ada"], "Pie": ["bob"]}
    assert table.bob.dues == []
    assert list(table.bob.errs("vote-in-poll", poll=1, option="Cake")) == ["option"]
    table.wait(days=1, seconds=-1)
    table.ada.does("vote-in-poll", poll=1, option="Pie")
    table.wait(seconds=1)
    assert "Option 2 has 2 votes." in table.said()
    assert table.bob.is_refused("vote-in-poll", poll=1, option="Soup").code == "closed"


def test_what_cannot_be_asked(table, monkeypatch):
    for field, bad in (("options", ["Soup"]), ("options", ["Soup", "soup"]), ("closes_at", day(0).isoformat())):
        assert list(table.ada.errs("open-poll", **POLL | {field: bad})) == [field]
    assert list(table.ada.errs("open-box", title="Bids", closes_at=day(4000).isoformat())) == ["closes_at"]
    monkeypatch.setattr(limits, "OPEN_QUESTIONS", 1)
    table.ada.does("open-box", **BOX)
    assert table.ada.is_refused("open-box", **BOX).code == "too_many_open"
    assert table.stranger.is_refused("seal", box=1, text="Me too").code == "not_a_member"


def test_a_secret_poll_shows_only_who_has_voted_until_the_close(table):
    table.ada.does("open-poll", secret=True, **POLL)
    table.bob.does("vote-in-poll", poll=1, option="Pie")
    poll, post = table.read("polls/1/"), table.read("posts/")["results"][-1]
    assert (poll["voted"], poll["voters"]) == (["bob"], None)
    assert (post["headline"], post["text"], post["input"]) == ("cast a secret vote in poll 1", "", {})
    assert [hit["number"] for hit in table.read("search/?q=pie")["results"]] == [str(poll["post"])]
    assert table.game.polls.get().answers.get().option is None
    assert "aria-pressed" not in table.bob.sees("polls/1/").partition("<h1>")[2]
    table.wait(days=1)
    assert table.read("polls/1/")["voters"] == {"Soup": [], "Pie": ["bob"]}
    assert "1 vote" in table.bob.sees("polls/1/")


def test_a_box_reveals_each_members_last_entry_and_never_the_others(table):
    table.ada.does("open-box", **BOX)
    for text in ("two florins", "nine florins"):
        table.bob.does("seal", box=1, text=text)
    table.wait(days=1, seconds=-1)
    assert (table.read("boxes/1/")["sealed_by"], table.read("boxes/1/")["entries"]) == (["bob"], None)
    table.wait(seconds=1)
    assert table.read("boxes/1/")["entries"] == {"bob": "nine florins"}
    assert re.findall(r"\w+ florins", table.ada.sees() + table.ada.sees("boxes/1/")) == ["nine florins"] * 2
    late = table.ada.client.post(table.url("boxes/1/"), {"text": "ten florins"})
    assert (late.status_code, "ten florins" in late.text) == (409, True)


def everything_readable(client, game):
    """Every route of the game, with each number that could name something secret, and the site's own lists."""
    numbers = {1, *game.posts.filter(sealed=True).values_list("number", flat=True)}
    addresses = {route.format(slug=game.slug) for number in numbers for route in game_routes(str(number))}
    addresses |= {route for route in site_routes() if re.match("/(api/v1/)?(panel|inbox|notices|feeds?|search)", route)}
    for address in sorted(address for address in addresses if not re.search("/actions/.", address)):
        # The search is for a part of the text, since a page repeats what was searched for.
        response = client.get(address, {"q": "seventeen"}, follow=True)
        yield address, b"".join(response).decode(errors="replace")


@pytest.mark.slow
def test_a_sealed_text_is_nowhere_to_be_found_before_the_close():
    table = Table("blank", practice=False).join("keeper", "ada")
    table.keeper.does("open-box", **BOX)
    table.ada.does("seal", box=1, text="@keeper seventeen florins")
    copy = copy_for_practice(table.game, Caller(table.owner), {})
    client = table.keeper.client
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {new_token(table.owner, 'A test')}"
    seen = dict(everything_readable(client, table.game))
    assert "Bids" in seen["/panel/games/box/"]
    assert "Bids" in seen[f"/api/v1/games/{table.slug}/boxes/1/"]
    assert {"/search/", "/inbox/", table.url("search/"), f"/api/v1/games/{table.slug}/search/"} <= set(seen)
    assert table.read("search/?q=seventeen")["results"] == []
    assert [address for address, text in seen.items() if "florins" in text] == []
    assert "florins" not in str([each.body for each in mail.outbox])
    holding = [
        (model, row.get("game_id"))
        for model in apps.get_models()
        for row in model._default_manager.values()
        if "florins" in str(row)
    ]
    assert holding == [(Post, table.row.pk)]
    assert not Game.objects.get(pk=copy.pk).boxes.get().answers.exists()


@pytest.mark.slow
def test_nothing_that_can_be_read_depends_on_a_secret_vote():
    table = Table("blank", practice=False).join("keeper", "ada")
    table.keeper.does("open-poll", secret=True, **POLL)
    client = table.keeper.client
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {new_token(table.owner, 'A test')}"

    def mentions():
        return {
            address: (text.count("Pie"), text.count("Soup"))
            for address, text in everything_readable(client, table.game)
        }

    before = mentions()
    table.ada.does("vote-in-poll", poll=1, option="Pie")
    after = mentions()
    assert after[table.url("polls/1/")] != (0, 0)
    # The poll's own post names both options, so only a difference between them gives the vote away.
    assert [
        address
        for address, (pie, soup) in after.items()
        if pie - soup != before.get(address, (0, 0))[0] - before.get(address, (0, 0))[1]
    ] == []
    assert table.game.polls.get().answers.get().option is None


def test_a_practice_copy_asks_afresh_for_what_was_secret(table):
    table.ada.does("open-poll", secret=True, **POLL)
    table.ada.does("open-poll", **POLL)
    for poll in (1, 2):
        table.bob.does("vote-in-poll", poll=poll, option="Pie")
    table.row = copy_for_practice(table.game, Caller(table.owner), {})
    table.slug = table.row.slug
    assert table.bob.dues == ["Vote in poll 1"]
    table.wait(days=1)
    assert [poll["voters"]["Pie"] for poll in table.read("polls/")["results"]] == [[], ["bob"]]


def test_a_vote_whose_words_were_left_behind_is_not_counted(table):
    table.ada.does("open-poll", secret=True, **POLL)
    table.bob.does("vote-in-poll", poll=1, option="Pie")
    table.game.posts.filter(sealed=True).update(salt="", text="", input={})
    table.wait(days=1)
    assert "What bob sealed was left behind" in table.said()
    assert table.read("polls/1/")["voted"] == []


def test_the_close_follows_a_pause_and_a_keeper_and_a_leavers_entry_is_dropped(table):
    table.ada.does("open-box", **BOX)
    table.bob.does("seal", box=1, text="two florins")
    table.keeper.does("move-deadline", deadline="box-closes:1", to=day(2).isoformat(), reason="More time.")
    table.keeper.does("pause")
    table.wait(days=5)
    table.keeper.does("resume")
    assert table.game.boxes.get().closes_at == table.game.dues.get().until == day(7)
    table.bob.does("resign")
    table.wait_until(7)
    assert table.read("boxes/1/")["entries"] == {}
    assert "florins" not in table.ada.sees()


def test_a_cancelled_box_stays_sealed(table):
    table.ada.does("open-box", **BOX)
    table.bob.does("seal", box=1, text="two florins")
    table.keeper.does("cancel-box", box=1, reason="Opened twice.")
    table.wait(days=2)
    assert (table.read("boxes/1/")["status"], table.read("boxes/1/")["entries"]) == ("cancelled", None)
    assert "florins" not in table.ada.sees() + table.ada.sees("boxes/1/")


def test_hiding_a_post_hides_every_copy_of_its_words(table):
    table.ada.does("open-poll", **POLL | {"title": "Rude?", "options": ["Rude", "Ruder"], "text": "Rudest."})
    table.ada.does("open-box", **BOX | {"title": "Rude bids"})
    table.ada.does("seal", box=1, text="Rude entry")
    last = table.game.last_post
    for post in (last - 2, last - 1, last):
        table.keeper.does("hide", post=post, reason="Abuse.")
    table.bob.does("vote-in-poll", poll=1, option="Option 2")
    table.wait(days=1)
    pages = [table.bob.sees(path) for path in ("", "house/", "polls/1/", "boxes/1/")]
    assert "Rude" not in str([pages, table.read("polls/"), table.read("boxes/1/")])
    table.keeper.does("unhide", post=last - 2, reason="A mistake.")
    assert table.read("polls/1/")["voters"] == {"Rude": [], "Ruder": ["bob"]}
