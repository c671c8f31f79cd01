from datetime import timedelta
from html import unescape

import feedparser
import vobject
from django.test import Client

from games.engine.models import Game
from nomicsite.accounts.models import User
from tests.notices.club import SITE, Club
from tests.table import day

AWKWARD = 'Ünï; <b>"a,b"</b> \\n \\N & ]]> ' + "🐦" * 40


def atom(url):
    response = Client().get(url)
    assert response.status_code == 200
    feed = feedparser.parse(response.content, sanitize_html=False)
    assert (feed.version, feed.bozo) == ("atom10", False)
    return feed


def links(player):
    return player.api.get("/api/v1/notices/feeds/").json()


def events(url):
    response = Client().get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(map(len, response.content.split(b"\r\n"))) <= 75
    return vobject.readOne(response.text, validate=True).contents.get("vevent", [])


def test_the_feed_is_the_thread_newest_first_with_whole_links(club, settings):
    settings.SITE_URL = SITE
    club.wait(hours=1)
    number = club.says("ada", "See **rule 1**.")
    feed = atom(club.url("feed.atom"))
    newest = feed.entries[0]
    assert (feed.feed.title, len(feed.entries)) == ("A test", number)
    assert (newest.title, newest.author, newest.published) == ("ada: See rule 1.", "ada", "2031-03-03T13:00:00+00:00")
    assert newest.id == newest.link == SITE + club.url(f"posts/{number}/")
    assert f'href="{SITE}{club.url("rules/1/")}"' in newest.summary


def test_a_reader_that_has_the_latest_is_told_so_until_a_deadline_passes(club):
    club.ada.proposes()
    has = {"If-None-Match": Client().get(club.url("feed.atom"))["ETag"]}
    assert Client().get(club.url("feed.atom"), headers=has).status_code == 304
    club.clock.shift(timedelta(days=4))
    assert "Proposal 1 is rejected" in Client().get(club.url("feed.atom"), headers=has).text


def test_players_text_stays_text_in_the_feed(club):
    Game.objects.update(name=f"{AWKWARD}\x0b")
    club.says("ada", '<script>alert(1)</script> \x08\uffff &#8; ]]> `<a href="/x">`')
    feed = atom(club.url("feed.atom"))
    assert (feed.feed.title, feed.feed.title_detail.type) == (AWKWARD, "text/plain")
    assert "<script>" not in feed.entries[0].summary
    assert '<a href="/x">' in unescape(feed.entries[0].summary)


def test_hidden_and_sealed_words_are_in_no_feed(db, clock):
    club = Club(clock, "blank", {"proposals.secret_ballots": True}).join("ada", "bob")
    club.vote(club.ada.proposes(), yes=["bob"])
    club.game.posts.filter(sealed=True).update(text="nightingales", html="<p>nightingales</p>")
    number = club.says("ada", "nightingales")
    club.wait(hours=1)
    club.keeper.does("hide", post=number, reason="Abuse.")
    entries = atom(club.url("feed.atom")).entries
    assert "nightingales" not in str(entries)
    assert (entries[1].summary, entries[1].updated) == ("<p>A keeper has hidden this post.</p>", entries[0].published)


def test_a_private_games_feed_needs_a_secret_link_that_ends_with_the_right_to_read(club, clock):
    other = Club.blank(clock, name="Other")
    public = links(club.bob)["games"][0]["url"]
    for table in (club, other):
        table.keeper.does("describe-game", visibility="private")
    bobs, cys = (links(player)["games"][0]["url"] for player in (club.bob, club.cy))
    assert atom(bobs).feed.title == "A test"
    assert bobs in club.bob.client.get("/inbox/settings/").text
    key = bobs.partition("key=")[2]
    club.keeper.does("ban", member="cy", reason="Abuse.")
    wrong = [public, cys, bobs[:-1], other.url(f"feed.atom?key={key}"), f"/calendars/{key}.ics"]
    for url in wrong + [f"{public}?key={each}" for each in ("²-a", "9" * 30, "-")]:
        assert Client().get(url).status_code == 404, url
    club.bob.client.post("/inbox/settings/", {"renew": ""})
    assert Client().get(bobs).status_code == 404


def test_the_calendar_follows_my_deadlines(club):
    club.ada.proposes()
    url = links(club.bob)["calendar"]
    (event,) = events(url)
    assert (event.summary.value, event.dtstart.value) == ("Vote on proposal 1 (A test)", day(4))
    assert event.valarm.trigger.value == timedelta(days=-1)
    assert event.url.value.endswith(club.url("proposals/1/"))
    club.keeper.does("pause")
    assert events(url) == []
    club.wait(days=2)
    club.keeper.does("resume")
    (moved,) = events(url)
    assert (moved.uid.value, moved.dtstart.value) == (event.uid.value, day(6))
    assert int(moved.sequence.value) > int(event.sequence.value)
    club.vote(1, no=["bob"])
    assert events(url) == []


def test_a_calendar_with_no_deadlines_still_has_a_component(club):
    calendar = vobject.readOne(Client().get(links(club.bob)["calendar"]).text, validate=True)
    assert [component.name for component in calendar.components()] == ["VTIMEZONE"]


def test_players_text_stays_text_in_the_calendar(club):
    Game.objects.update(name=f"{AWKWARD}\r\nEND:VEVENT")
    club.ada.proposes()
    (event,) = events(links(club.bob)["calendar"])
    assert event.summary.value.replace("\N{WORD JOINER}", "") == f"Vote on proposal 1 ({AWKWARD} END:VEVENT)"


def test_a_calendars_link_can_be_replaced_and_ends_with_its_account(club):
    old = links(club.bob)["calendar"]
    new = club.bob.api.post("/api/v1/notices/feeds/renew/").json()["calendar"]
    assert [Client().get(url).status_code for url in (old, new)] == [404, 200]
    User.objects.filter(username="bob").update(is_active=False)
    assert Client().get(new).status_code == 404
