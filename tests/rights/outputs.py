"""Reads what the story's players wrote back out of every page, feed, file, mail and webhook, with other people's parsers."""

import csv
import email
import email.policy
import io
import json
import re
from collections import Counter
from urllib.parse import parse_qs, urljoin, urlsplit
from xml.etree import ElementTree

import vobject
from django.core import mail
from django.urls import resolve
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from games.notices.mail import mailer
from games.thread.pagination import PAGE
from games.webhooks.models import Delivery
from games.webhooks.payloads import request_for
from tests.lengths import length
from tests.rights import markup
from tests.rights.rights import ACTING, ROUTE_ROWS
from tests.rights.routes import filled
from tests.rights.story import MEMBER
from tests.rights.trying import Attempt
from tests.routes import written

ATOM = {"": "http://www.w3.org/2005/Atom"}
QUERIES = ("q", "word", "at", "turn", "kind", "only", "write", "reply", "member", "tracker", "rule", "from", "seat")
MAIL_HEADERS = {
    *("Content-Type", "MIME-Version", "Content-Transfer-Encoding", "Subject", "From", "To", "Date", "Message-ID"),
    *("Auto-Submitted", "List-Unsubscribe", "List-Unsubscribe-Post"),
}


def sweep(trials):
    """`Trials.send` looks for markup in whatever it is sent back."""
    for read in (
        _thread,
        _drawings,
        _queries,
        _typing,
        _links,
        _forms,
        _feed,
        _calendar,
        _spreadsheets,
        _mail,
        _webhooks,
    ):
        read(trials)


def _get(trials, path, who="member", **query):
    response = trials.send(Attempt(who, may=True), "GET", path, query).response
    assert response.status_code == 200, path
    return response


def _thread(trials):
    game = trials.scene.game
    pages = [_get(trials, game.url("thread"), **{"from": first}) for first in range(1, game.last_post + 1, PAGE)]
    shown = {node.id for page in pages for node in LexborHTMLParser(page.text).css("[id^=post-]")}
    assert shown >= {f"post-{number}" for number in range(1, game.last_post + 1)}
    assert LexborHTMLParser(pages[0].text).css_first("title").text().count(game.name) == 1


def _drawings(trials):
    for page in ("scores/", "rounds/0/", "apto/games/1/", "mornington/"):
        drawn = LexborHTMLParser(_get(trials, trials.scene.url(page)).text)
        assert drawn.css("main svg"), page
        assert MEMBER in drawn.css_first("main").text(), page


def _queries(trials):
    """A link can hold anything, and many pages show part of it again."""
    asked = dict.fromkeys(QUERIES, markup.line("query")) | {"next": f"/{markup.name('next')}"}
    for row in ROUTE_ROWS:
        shows_it = re.search("search|scrabble/(check|words)|/login/", row.subject)
        if row.method == "GET" and row.allowed and not row.subject.endswith("*") and length(shows_it, True):
            path, values = filled(trials.scene, row, row.subject, trials.scene.slug)
            who = "member" if "member" in row.allowed else min(row.allowed)
            if (got := trials.send(Attempt(who, may=True), "GET", path, values | asked)).status >= 500:
                trials.fault(row, who, f"with markup in its query, got {got}")


def _typing(trials):
    """Every form that is no action's, with markup in each of its fields."""
    for row in ROUTE_ROWS:
        if row.method == "POST" and row.allowed and length("<slug>" not in row.subject, True):
            path, values = filled(trials.scene, row, row.subject, trials.scene.slug)
            who = "member" if "member" in row.allowed else min(row.allowed)
            got = trials.send(Attempt(who, may=True), "POST", path, {key: markup.prose(key) for key in values})
            if got.status >= 500:
                trials.fault(row, who, f"with markup in its fields, got {got}")


def _links(trials):
    """Follows the site's own links to the pages that the table's one example of each route leaves out."""
    for who in length((), ("member", "judge", "keeper")):
        waiting, seen, visits = ["/", "/inbox/", "/panel/"], set(), Counter()
        for path in waiting:
            response = trials.send(Attempt(who, may=True), "GET", path).response
            links = LexborHTMLParser(response.text).css("a[href]") if markup.is_html(response) else []
            for link in dict.fromkeys(urljoin(path, each.attributes["href"]).partition("#")[0] for each in links):
                parts = urlsplit(link)
                kind = (re.sub(r"\d+", "", parts.path), *sorted(parse_qs(parts.query)))
                if not parts.netloc and not parts.scheme and link not in seen and visits[kind] < 4:
                    seen.add(link)
                    visits[kind] += 1
                    waiting.append(link)


def _forms(trials):
    listed = {row.subject for row in ROUTE_ROWS if row.method.startswith("POST")}
    assert trials.forms
    for route in {written(f"/{resolve(path).route}") for path in trials.forms}:
        if route not in listed and not ACTING.fullmatch(route) and not route.startswith("/admin/"):
            trials.fault(f"POST {route}", "anyone", "a page has a form for it, so it needs a row in rights.txt")


def _feed(trials):
    game = trials.scene.game
    feed = ElementTree.fromstring(_get(trials, game.url("feed")).content)
    assert feed.findtext("title", namespaces=ATOM) == game.name
    assert MEMBER in {each.text for each in feed.findall("entry/author/name", ATOM)}
    bodies = "".join(each.text for each in feed.findall("entry/summary", ATOM))
    assert markup.SHORT in LexborHTMLParser(bodies).text()
    assert list(markup.faults_in_html(bodies)) == []


def _calendar(trials):
    scene = trials.scene
    calendar = vobject.readOne(_get(trials, f"/calendars/{scene.parts['calendar']}.ics").text)
    dues = [due for due in scene["member"].reads("due/")["results"] if due["until"]]
    assert sorted(each.summary.value for each in calendar.vevent_list) == sorted(
        f"{due['label']} ({scene.game.name})" for due in dues
    )


def _spreadsheets(trials):
    for page in ("scores.csv", "ledger.csv"):
        text = _get(trials, trials.scene.url(page)).content.decode("utf-8-sig")
        rows = list(csv.reader(io.StringIO(text)))
        assert len({len(row) for row in rows}) == 1
        assert any(f"'{MEMBER}" in row for row in rows)
        # A spreadsheet may take either for the separator.
        cells = [cell for mark in ",;" for row in csv.reader(io.StringIO(text), delimiter=mark) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[=+@]|\s*-\D", cell)] == []


def _mail(trials):
    scene = trials.scene
    scene["extra"].does("say", text=f"@member {markup.prose('mail')}", reply_to=scene.game.last_post)
    mailer.send()
    letters = [email.message_from_bytes(each.message().as_bytes(), policy=email.policy.default) for each in mail.outbox]
    assert letters
    for letter in letters:
        assert set(letter.keys()) <= MAIL_HEADERS
        assert (letter["To"], letter.get_content_type()) == ("member@example.org", "text/plain")
        assert letter["Subject"].lstrip().startswith(f"[{scene.game.name}] ")


def _webhooks(trials):
    game = trials.scene.game
    standard, discord = game.webhooks.order_by("pk")
    own, chat = game.members.named(MEMBER).get(), MarkdownIt()
    for post in game.posts.filter(sealed=False).order_by("number")[:: length(4, 1)]:
        sent, said = (
            json.loads(request_for(hook, Delivery(pk=1, webhook=hook, post=post.number), own, game.now())[1])
            for hook in (standard, discord)
        )
        data = sent["data"]
        assert (data["game"]["name"], data["member"], data["post"]["text"]) == (game.name, MEMBER, post.text)
        assert list(markup.faults_in_html(data["post"]["html"])) == [], post
        # A post's own words are quoted, and are Markdown there as here.
        rest = chat.render(re.sub(r"(?m)^>.*", "", said["content"]))
        assert not re.search(r"<x-e|href|@\w", rest), said
