"""All that a reader can get of a game, to be searched for words that should be gone."""

import json

from games.archive.exports.verification import parsed, verify
from games.presets.imports import import_for_accounts
from games.webhooks.models import Delivery, Webhook
from games.webhooks.payloads import request_for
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
