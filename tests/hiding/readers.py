"""All that a reader can get of a game, to be searched for words that should be gone."""

import json
import re

from games.archive.exports.verification import parsed, verify
from games.presets.imports import import_for_accounts
from games.webhooks.models import Delivery, Webhook
from games.webhooks.payloads import request_for
from tests.crawling import Crawl
from tests.routes import methods_by_route
from tests.table import Table

PAGES = ("", "scores/", "ledger/", "scores.csv", "ledger.csv", "house/")
ROUTES = ("posts/", "scores/", "ledger/", "polls/")


def shown(table):
    """By where it is shown. The download is left out."""
    found = {f"page {path}": table.keeper.sees(path) for path in PAGES}
    found["feed"] = table.keeper.client.get(table.row.url("feed")).text
    found["discord"] = sent_to_discord(table)
    return found | {f"route {path}": json.dumps(table.read(path)) for path in ROUTES}


def sent_to_discord(table):
    game = table.game
    hook, own = Webhook(game=game, for_game=True, format="discord"), game.members.named("keeper").get()
    deliveries = (Delivery(pk=1, post=number) for number in range(1, game.last_post + 1))
    return "".join(request_for(hook, each, own, game.now())[1].decode() for each in deliveries)


def places_with(word, table):
    places = [place for place, text in shown(table).items() if word in text]
    return places + ["search"] * bool(table.read(f"search/?q={word}")["results"])


def download(table):
    return table.keeper.api.get(f"/api/v1/games/{table.slug}/export/").content


def imported(file, slug="moved"):
    verify(parsed(file))
    return Table.of(import_for_accounts(parsed(file), slug).slug)


def hide(table, post):
    table.keeper.does("hide", post=post, reason="Abuse")


def unhide(table, post):
    table.keeper.does("unhide", post=post, reason="A mistake")


def every_page(table, who):
    """Every kind of page and file that links lead to."""
    client, texts = table[who].client, {}
    get = client.get

    def keeping_the_text(address):
        response = get(address)
        texts[address] = "" if response.streaming else response.text
        return response

    def kind(address):
        """One of each kind would miss all the other polls and proposals."""
        is_a_list_item = re.search(
            r"/(proposals|polls|boxes|pages|cases|rounds|fantasy-rules|games|things)/\d", address
        )
        return (
            address if is_a_list_item and "?" not in address else re.sub(r"(?<=[/=])[^/&?]*[\d%][^/&?]*", "", address)
        )

    client.get = keeping_the_text
    thread = (table.url(f"?from={first}") for first in range(1, table.game.last_post + 1, 20))
    Crawl(client, 1, kind).run("/inbox/", "/panel/", table.row.url("feed"), *thread)
    return texts


def every_route(table, who):
    """Each list to its end, and each route with a number in it for as long as the numbers last."""
    api, texts = table[who].api, {}
    for route, methods in methods_by_route().items():
        if not route.startswith(("/api/v1/games/<slug>/", "/api/v1/notices/")) or "GET" not in methods:
            continue
        route = route.replace("<slug>", table.slug)
        for number in range(20) if "<" in route else [0]:
            address = re.sub(r"<\w+>", str(number), route)
            while address:
                response = api.get(address)
                texts[address] = response.text
                body = response.json() if "json" in response["Content-Type"] else None
                address = body.get("next") if isinstance(body, dict) and "results" in body else None
    return texts
