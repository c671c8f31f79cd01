"""Finds the site's forms and query strings by browsing it, and sends each back spoilt."""

import html
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.http import QueryDict
from django.test import Client as Visitor
from django.urls import Resolver404, resolve
from werkzeug import Client

from games.engine.actions.definitions import ACTIONS
from games.engine.models import Game
from games.pages.visits import seat_key
from nomicsite.wsgi import application
from tests.fuzz import junk
from tests.fuzz.club import undone, weeks_later
from tests.fuzz.likely import Likely

DRAFT = "A draft that took <long> to write, & must not be lost"
CSRF = "c" * 32


@dataclass
class Form:
    url: str
    method: str
    # Each control's name, with the values that the page offers for it, its own first.
    offered: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)
    drafts: list = field(default_factory=list)


class Page(HTMLParser):
    def __init__(self, url, text):
        super().__init__()
        self.url, self.links, self.forms, self._form, self._select = url, [], [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.links += [urljoin(self.url, has[name]) for name in ("href", "hx-get") if has.get(name)]
        form, name, value = self._form, has.get("name"), has.get("value") or ""
        if tag == "form":
            self._form = Form(urljoin(self.url, has.get("action")).partition("#")[0], has.get("method", "get").upper())
            self.forms.append(self._form)
        if self._form and has.get("hx-post"):
            self.forms.append(Form(urljoin(self.url, has["hx-post"]), "POST", self._form.offered, self._form.buttons))
        if form and tag == "option" and self._select:
            form.offered[self._select].insert(0 if "selected" in has else 1, value)
        elif not (form and name) or name == "csrfmiddlewaretoken":
            return
        elif tag == "button":
            form.buttons.append({name: value})
        elif tag == "select":
            form.offered[name], self._select = [], name
        else:
            form.offered.setdefault(name, []).append(value or ("on" if has.get("type") == "checkbox" else ""))
            form.drafts += [name] if tag == "textarea" and "readonly" not in has else []

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form
        self._select = None if tag == "select" else self._select


def kind_of(url):
    """Addresses of one kind differ only in their game and their numbers."""
    try:
        found = resolve(urlsplit(url).path)
    except Resolver404:
        return None
    return found.route, *(found.kwargs.get(name) for name in ("name", "kind", "ending"))


def encoded(values):
    return urlencode(values, doseq=True, errors="surrogatepass")


class PageFuzzer:
    def __init__(self, club, findings, random, monkeypatch):
        self.club, self.findings, self.random, self.likely = club, findings, random, Likely(club.players)
        self.pages, self.forms, self.browsers = defaultdict(list), defaultdict(list), {}
        self.statuses, self.asked_for, self.drafts_kept = Counter(), set(), 0
        # So that a name which no link or form shows is found too.
        for method in ("__getitem__", "__contains__", "getlist"):
            monkeypatch.setattr(QueryDict, method, self._noting(getattr(QueryDict, method)), raising=False)

    def _noting(self, method):
        def noted(data, name, *more, **named):
            self.asked_for.add(name)
            return method(data, name, *more, **named)

        return noted

    def _browser(self, player):
        if player not in self.browsers:
            visitor = Visitor()
            if player:
                visitor.force_login(player.user)
                session = visitor.session
                session[seat_key(Game.objects.get(slug=player.slug))] = player.name if player.puppet else None
                session.save()
            cookies = {name: each.value for name, each in visitor.cookies.items()} | {"csrftoken": CSRF}
            self.browsers[player] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        return self.browsers[player]

    def _open(self, player, url, body=None, *, htmx=False, cause=None):
        headers = {"Cookie": self._browser(player), "X-CSRFToken": CSRF} | ({"HX-Request": "true"} if htmx else {})
        posted = (
            {"method": "POST", "data": encoded(body), "content_type": "application/x-www-form-urlencoded"}
            if body is not None
            else {}
        )
        response = Client(application, use_cookies=False).open(url, headers=headers, **posted)
        self.statuses[response.status_code] += 1
        self.findings.check_status(response, (url, {key: each for key, each in (body or {}).items() if each}, cause))
        return response

    def browse(self, player, starts, most, alike=2):
        """Follows links to pages of a kind that has not been seen `alike` times."""
        waiting, seen = list(starts), set()
        while waiting and most:
            url = waiting.pop(self.random.randrange(len(waiting)))
            kind, parts = kind_of(url), urlsplit(url)
            elsewhere = parts.netloc or parts.scheme or url.startswith(("/api/", "/static/"))
            if elsewhere or kind is None or kind in seen or len(self.pages[kind]) >= alike:
                continue
            if (slug := resolve(parts.path).kwargs.get("slug")) and player and slug != player.slug:
                continue
            seen.add(kind)
            self.asked_for, most = set(), most - 1
            response = self._open(player, url)
            if response.status_code < 400:
                self.pages[kind].append((player, parts, sorted(self.asked_for)))
            page = Page(url, response.text if response.mimetype == "text/html" else "")
            waiting += [link.partition("#")[0] for link in (*page.links, response.location or "")]
            waiting += [form.url for form in page.forms if form.method == "GET"]
            for form in page.forms:
                if form.method == "POST" and len(self.forms[kind_of(form.url), len(form.offered) > 2]) < alike:
                    self.forms[kind_of(form.url), len(form.offered) > 2].append((player, form))

    def actions_of(self, player):
        return [
            f"/games/{player.slug}/actions/{name}/"
            for name, action in ACTIONS.items()
            if action.is_offered(self.likely.seat(player))
        ]

    def form_of(self, player, action):
        url = f"/games/{player.slug}/actions/{action}/"
        return next(form for form in Page(url, self._open(player, url).text).forms if form.drafts)

    def _likely(self, player, name):
        values = self.likely.values(player, name.rpartition(".")[2]) if player else []
        return [str(each) for each in values if isinstance(each, str | int)]

    def _junk(self, was):
        return self.random.choice([*junk.TEXTS, *[junk.spoilt_text(was, self.random)] * 20])

    def try_query(self, player, parts, names):
        query = dict(parse_qsl(parts.query))
        for name in self.random.sample(names or ["page"], min(len(names) or 1, self.random.choice([1, 1, 2, 9]))):
            likely = self.random.choice(self._likely(player, name) or [query.get(name, "1")])
            query[name] = self.random.choice([likely, self._junk(likely), self._junk(likely)])
        path = parts.path
        if self.random.random() < 0.2:
            path = re.sub(r"(?<=/)[0-9.]+(?=/)", lambda _: encoded({"": self._junk("1.1")})[1:], path)
        with undone():
            self._open(player, f"{path}?{encoded(query)}", htmx=self.random.random() < 0.2)

    def try_form(self, player, form):
        random, body = self.random, {}
        filled = random.choice([0, 0.3, 1]) if len(form.offered) < 20 else random.choice([0, 0.1])
        for name, offered in form.offered.items():
            others = [each for each in offered if each] or self._likely(player, name) or [""]
            body[name] = random.choice(others) if random.random() < filled or "." not in name else (offered or [""])[0]
        body |= random.choice([{}, {}, *form.buttons])
        draft = next((name for name in form.drafts if name in ("text", "statement", "argument")), None)
        spoilable = [name for name in body if name != draft]
        body |= {draft: DRAFT} if draft else {}
        for name in random.sample(spoilable, min(len(spoilable), random.choice([0, 1, 1, 1, 2, 5]))):
            body[name] = random.choice([[], [body[name], "1"], *[self._junk(body[name])] * 6])
        if draft and random.random() < 0.3:
            body[draft] += f" {self._junk('a')}"
        htmx = random.random() < 0.15
        with undone():
            response = self._open(player, form.url, body, htmx=htmx)
            if response.status_code == 302:
                with weeks_later():
                    self._open(player, response.location.partition("#")[0], cause=(form.url, body))
        if draft and 400 <= response.status_code < 500 and not htmx:
            self.drafts_kept += 1
            if html.escape(DRAFT) not in response.text:
                self.findings.add(f"The draft is lost at {kind_of(form.url)}", (response.status_code, form.url, body))

    def summary(self):
        pages = sum(map(bool, self.pages.values()))
        return f"{pages} kinds of page, {len(self.forms)} of form, {self.drafts_kept} drafts: {dict(sorted(self.statuses.items()))}"
