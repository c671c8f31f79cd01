"""No kind of page has a barrier or runs off a phone's screen. The quick form looks at a few."""

import re

import pytest

from tests.browser.barriers import EVERY_LOOK, TWO_LOOKS, barriers
from tests.crawling import Crawl, client_of, route_of
from tests.crowding import TITLE, UNBROKEN, add_crowded_examples, long_name
from tests.factories import UserFactory
from tests.lengths import SOAKING
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.soak]

UNLINKED = ["/nowhere/", "/accounts/inactive/", "/accounts/logout/", "/accounts/password/reset/key/1-a/"]
OPERATORS = ["/admin/", "/admin/accounts/user/", "/admin/accounts/user/add/", "/admin/games/game/"]


def pages_of(reader, *starts, within=""):
    """One address of each route that the reader's links lead to."""

    def kind(address):
        return address.startswith(within) and route_of(address)

    crawl = Crawl(client_of(reader), most=1, kind=kind).run(*starts)
    return {route_of(address): (reader, address) for address in crawl.pages if address.startswith(within)}


def corrections(keeper):
    """They share one route, so a crawl that takes one address of each route sees only one of them."""

    def kind(address):
        if re.fullmatch(r"/panel/games/game/\d+/", address):
            return address
        form = re.fullmatch(r"/panel/games/game/\d+/([\w-]+)/", address)
        return form and form[1]

    crawl = Crawl(client_of(keeper), most=1, kind=kind).run("/panel/")
    return [(keeper, address) for address in crawl.pages if kind(address)]


def every_page():
    add_crowded_examples(members=200)
    keeper, player = long_name("keeper"), long_name("ada")
    crowded = pages_of(None, "/") | pages_of(keeper, "/")
    # The last has the crowd, and the most to count.
    for name in ("inventions", "mornington", "side-games", "blank", "aptomic", "berserker"):
        crowded |= pages_of(player, f"/games/crowded-{name}/", within=f"/games/crowded-{name}/")
    # Those two games have these tabs too, with little on them.
    busy = [
        (player, f"/games/crowded-{tab}/") for tab in ("side-games/scrabble", "side-games/apto", "inventions/house")
    ]
    busy += corrections(keeper)
    empty = {}
    for preset in ("mornington", "berserker", "aptomic"):
        table = Table(preset)
        empty |= pages_of("keeper", table.url(), within=table.url())
    operator = UserFactory(username="operator", is_staff=True, is_superuser=True)
    operators = [*OPERATORS, f"/admin/accounts/user/{operator.pk}/change/"]
    operators += [f"/admin/games/game/{table.row.pk}/{page}/" for page in ("change", "delete")]
    return [*crowded.values(), *busy, *empty.values(), *(("operator", address) for address in UNLINKED + operators)]


def a_few_pages():
    table = Table("blank", name=TITLE).join(long_name("ada"), long_name("bob", " "))
    table[long_name("ada")].does("say", text=UNBROKEN)
    scrabble = Table().join(long_name("ada"))
    dealing = f"/panel/games/game/{scrabble.game.pk}/scrabble-deal/"
    return [("keeper", address) for address in (table.url(), table.url("members/"), "/panel/games/member/", dealing)]


def test_no_page_has_a_barrier(person):
    pages = every_page() if SOAKING else a_few_pages()
    people = {reader: person(reader) for reader in dict(pages)}
    found = []
    for reader, address in pages:
        page = people[reader].page
        assert page.goto(address).ok or address in UNLINKED, address
        if address == "/api/v1/":
            page.wait_for_selector(".opblock-tag")
        found += barriers(page, EVERY_LOOK if SOAKING else TWO_LOOKS)
    assert found == []


def test_a_barrier_and_an_overflow_are_found(person):
    page = person().page
    page.set_content(f"<main><input><p>{UNBROKEN}</p></main>")
    found = " ".join(barriers(page))
    assert "1280 px, light: label: <input" in found
    assert "390 px, dark: overflows sideways" in found


def test_the_panels_lists_keep_every_column_in_sight_on_a_desk(person):
    ada, bob = long_name("ada"), long_name("bob")
    table = Table(name=TITLE).join(ada)
    table.wait(days=1)
    table.join(bob)
    table[bob].posts(TITLE)
    table[bob].proposes(title=TITLE)
    page = person("keeper", viewport={"width": 1280, "height": 900}).page
    for rows in ("game", "member", "deadline", "fantasyrule", "proposal"):
        page.goto(f"/panel/games/{rows}/")
        hidden = page.get_by_role("region", name="The list").evaluate("list => list.scrollWidth - list.clientWidth")
        assert hidden == 0, rows
