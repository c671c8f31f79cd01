"""Each kind of page is held open while others play, and must then equal a fresh load. The quick form takes a few."""

import random
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.time import clock
from games.pages.poll_middleware import NO_KEY
from nomicsite.demo import example_scripts
from nomicsite.demo.stage import KEEPER, Stage
from tests.browser.open_pages import differences, outline, polls
from tests.crawling import Crawl, client_of, route_of
from tests.lengths import SOAKING, length
from tests.polling import key_in
from tests.random_play import RandomPlay
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.soak]


class Others(RandomPlay):
    """They leave the game readable, and time passes only when the test says."""

    def _weight(self, action):
        return 0 if action.name in ("archive", "ban", "pause", "describe-game") else super()._weight(action)

    def _let_time_pass(self, game):
        return "nothing"


def addresses(reader, *starts):
    """One of each route that shows the game."""

    def kind(address):
        return address.startswith(starts) and route_of(address)

    crawl = Crawl(client_of(reader), most=1, kind=kind).run(*starts)
    return [address for address in crawl.pages if address.startswith(starts)]


def loaded(context, address, first_post=None):
    page = context.new_page()
    page.set_extra_http_headers({"First-Post": first_post} if first_post else {})
    page.goto(address)
    if page.locator("body").get_attribute("data-watch") == NO_KEY:
        polls(page)
        expect(page.locator("body")).not_to_have_attribute("data-watch", NO_KEY)
    return page


@pytest.mark.parametrize("example", example_scripts() if SOAKING else ["aptomic"])
def test_a_page_that_is_held_open_equals_a_fresh_load(person, time_machine, example):
    time_machine.move_to(clock.now(), tick=False)
    example_scripts()[example].play(Stage(example))
    table = Table.of(example, KEEPER)
    names = list(table.game.members.current().exclude(user=None).values_list("name", flat=True))
    reader = next(name for name in names if name != KEEPER)
    others = Others(table, [name for name in {KEEPER: 0, **dict.fromkeys(names)} if name != reader], random.Random(1))

    held = []
    for name, start in ((reader, table.url()), (KEEPER, "/panel/")):
        context = person(name).page.context
        # The pages poll one at a time, when they are told to.
        context.add_init_script("window.setInterval = () => {}")
        for address in addresses(name, start)[:: length(5, 1)]:
            page = loaded(context, address)
            held.append((name, address, page, page.inner_text("main")))

    for _ in range(2):
        list(others.steps(15))
        time_machine.shift(timedelta(days=2))
    list(others.steps(10))

    untrue, changed = {}, 0
    for name, address, page, before in held:
        first_post = page.evaluate("document.querySelector('[data-first-post]')?.dataset.firstPost")
        answer = client_of(name).get(f"{address}{'&' if '?' in address else '?'}watch={NO_KEY}", follow=True)
        polls(page)
        if answer.status_code == 200:
            expect(page.locator("body"), address).to_have_attribute("data-watch", key_in(answer.text))
        else:
            expect(page.locator("body[data-watch]"), address).to_have_count(0)
        fresh = loaded(page.context, address, first_post)
        changed += fresh.inner_text("main") != before
        if found := differences(outline(page), outline(fresh)):
            untrue[address] = found
        page.close()
        fresh.close()
    assert untrue == {}
    assert changed > len(held) / 3
