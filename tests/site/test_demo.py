"""A crawl of the example games. The quick form visits a few addresses of each kind, and the long one all."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from games.engine.models import Game, Post
from nomicsite.accounts.models import User
from tests.crawling import Crawl, Page, client_of
from tests.lengths import SOAKING, length
from tests.routes import page_routes

# What no link in the examples can lead to.
UNLINKED = {
    "a secret link is sent to someone": ("invitations/", "join/", "inbox/unsubscribe/", "calendars/"),
    "only a practice game has them": tuple(f"games/<slug:slug>/{each}/" for each in ("seat", "puppets", "delete")),
    "no example is long enough for a job": ("jobs/",),
    "no example has an edited post": tuple(
        f"games/<slug:slug>/posts/<number:number>/{each}/" for each in ("edit", "history")
    ),
    "a reader must have been away": ("games/<slug:slug>/away/",),
    "a device must have asked for notices": ("service-worker.js", "inbox/devices/"),
    "the site must be set up for Discord": ("discord/", "games/<slug:slug>/discord/"),
    "it is the State tab's address in release 0.1.0": ("games/<slug:slug>/scores/",),
    "the examples send nothing to another site": ("games/<slug:slug>/webhooks/<",),
    "a draft is private, and no part of a game": ("games/<slug:slug>/drafts/",),
    "a monitor asks for it": ("healthz",),
    "a page's script asks for them": tuple(
        f"games/<slug:slug>/{each}/"
        for each in (
            "completions",
            "pictures",
            "rules/<str:number>/card",
            "proposals/<number:number>/card",
            "check-formula",
            "check-draft",
            "check-script",
            "news",
            "kinds/<slug:name>/board",
            "scrabble/check",
            "mornington/parts",
        )
    ),
    "they are about accounts": ("accounts/", "admin/", "panel/login/", "panel/logout/"),
}


def demo():
    call_command("demo", stdout=(said := StringIO()))
    return said.getvalue()


def crawled(reader, most):
    return Crawl(client_of(reader), most).run("/")


@pytest.mark.slow
@pytest.mark.soak
def test_the_demo_is_added_once_and_shows_every_kind_of_page_with_no_broken_link(db):
    assert "example-aptomic" in demo()
    counts = Game.objects.count(), Post.objects.count(), User.objects.count()
    assert "there already" in demo()
    assert (Game.objects.count(), Post.objects.count(), User.objects.count()) == counts

    crawls = [crawled(None, most=length(2, None)), crawled("example-keeper", most=length(1, None))]
    assert all(len(crawl.routes) > 25 for crawl in crawls)
    if SOAKING:
        # The keeper does not play, and so is offered no move.
        crawls.append(crawled("example-ada", most=20))
    assert [fault for crawl in crawls for fault in crawl.faults] == []
    if SOAKING:
        reached = set().union(*(crawl.routes for crawl in crawls))
        unlinked = tuple(start for starts in UNLINKED.values() for start in starts)
        assert [route for route in page_routes() if route not in reached and not route.startswith(unlinked)] == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<a href="/nowhere/">', "answers 404"),
        ('<a href="/manual/#nothing">', "no such anchor"),
        ('<script src="/static/js/nothing.js"></script>', "no static file"),
        ('<form method="post" action="/nowhere/">', "no route"),
        ('<p id="one"><p id="one">', "twice"),
        ('<label for="one">', "lacks it"),
    ],
)
def test_the_crawl_finds_each_kind_of_fault(db, html, fault):
    crawl = Crawl(Client(), most=1, kind=lambda address: "any")
    crawl.read("/start/", Page(html))
    (found,) = crawl.run().faults
    assert fault in found
