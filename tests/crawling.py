"""Follows the site's links as one reader, with Django's test client."""

from collections import Counter, deque
from html.parser import HTMLParser
from urllib.parse import parse_qsl, unquote, urldefrag, urlencode, urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import Resolver404, resolve

from nomicsite.accounts.models import User

SITE = "http://testserver"
# Attributes that name elements of the same page.
REFERENCES = ("for", "list", "form", "aria-describedby", "aria-labelledby", "aria-controls")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.targets, self.ids, self.references = [], [], Counter(), set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        self.links += [given[name] for name in ("href", "src") if name in given]
        if tag == "form":
            (self.targets if given.get("method") == "post" else self.links).append(given.get("action", ""))
        self.targets += [given[name] for name in ("formaction", "hx-get", "hx-post") if name in given]
        self.ids.update([given["id"]] if "id" in given else [])
        self.references.update(each for name in REFERENCES for each in given.get(name, "").split())


def client_of(reader):
    """None is signed out."""
    client = Client()
    if reader:
        client.force_login(User.objects.get(username=reader))
    return client


def route_of(address):
    try:
        return resolve(unquote(urlsplit(address).path)).route
    except Resolver404:
        return None


def kind_of(address):
    """Addresses of one kind have the same route and the same parameters, whatever their values."""
    return route_of(address), tuple(sorted({name for name, _ in parse_qsl(urlsplit(address).query)}))


def _plain(address):
    """Where to return afterwards makes no other page."""
    parts = urlsplit(address)
    query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] != "next"])
    return parts.path + f"?{query}" * bool(query)


class Crawl:
    """`most` is how many addresses of each kind to visit, and None is all."""

    def __init__(self, client, most=None, kind=kind_of):
        self.client, self.most, self.kind = client, most, kind
        self.pages, self.routes, self.faults = {}, set(), []
        self.waiting, self.seen, self.kinds = deque(), set(), Counter()
        self.anchors, self.moved = {}, {}

    def run(self, *starts):
        for start in starts:
            self._note("/", start, always=True)
        while self.waiting:
            self._visit(*self.waiting.popleft())
        for (address, anchor), source in self.anchors.items():
            page = self.pages.get(self.moved.get(address, address))
            if page and anchor not in page.ids:
                self.faults.append(f"{source} links to {address}#{anchor}, which has no such anchor")
        return self

    def _note(self, source, link, *, always=False):
        whole, anchor = urldefrag(urljoin(SITE + source, link))
        if not whole.startswith(SITE + "/"):
            return None
        address = _plain(whole)
        if anchor:
            self.anchors.setdefault((address, unquote(anchor)), source)
        if address in self.seen:
            return address
        if address.startswith(settings.STATIC_URL):
            self.seen.add(address)
            if not finders.find(urlsplit(address).path.removeprefix(settings.STATIC_URL)):
                self.faults.append(f"{source} needs {address}, which is no static file")
        elif always or self._has_room(source, address):
            self.seen.add(address)
            self.waiting.append((source, address))
        return address

    def _has_room(self, source, address):
        # A list's filters and sortings combine without end, so each is tried alone.
        if "&" in address and "?" in source and urlsplit(source).path == urlsplit(address).path:
            return False
        kind = self.kind(address)
        self.kinds[kind] += 1
        return self.most is None or self.kinds[kind] <= self.most or not route_of(address)

    def _visit(self, source, address):
        response = self.client.get(address)
        if response.streaming:
            response.getvalue()
        if response.status_code >= 400:
            self.faults.append(f"{source} links to {address}, which answers {response.status_code}")
            return
        self.routes.add(route_of(address))
        if "Location" in response:
            self.moved[address] = self._note(address, response["Location"], always=True)
        elif response["Content-Type"].startswith("text/html"):
            self.read(address, Page(response.text))

    def read(self, address, page):
        self.pages[address] = page
        for link in dict.fromkeys(page.links):
            self._note(address, link)
        for target in set(page.targets):
            route = route_of(urljoin(address, target))
            self.routes.add(route)
            if route is None:
                self.faults.append(f"{address} sends a form to {target}, which is no route")
        self.faults += [f"{address} has the id {name} twice" for name, count in page.ids.items() if count > 1]
        self.faults += [f"{address} refers to the id {name}, and lacks it" for name in page.references - set(page.ids)]
