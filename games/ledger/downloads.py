"""The standings and the ledger as CSV."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.engine import limits
from games.ledger.models import Entry
from games.ledger.quotes import QuoteReader
from games.ledger.scores import spreadsheets, standings
from games.ledger.values import Values
from games.pages.downloads import download
from games.pages.visits import Visit, game_page


def entries_asked_for(request: HttpRequest, seat: Visit) -> QuerySet[Entry]:
    found = seat.game.entries.select_related("member")
    if name := request.GET.get("member"):
        found = found.filter(member__in=seat.game.members.named(name[: limits.LINE_CHARACTERS]))
    if tracker := request.GET.get("tracker"):
        found = found.filter(tracker=tracker)
    return found


@game_page
def scores_file(request: HttpRequest, seat: Visit) -> HttpResponse:
    values = Values(seat.game)
    names = standings.members_trackers(values)
    rows = [[member.name, *(values.value(member, name) for name in names)] for member in values.members]
    return download(seat.game, "scores.csv", spreadsheets.written([["name", *names], *rows]), "text/csv")


@game_page
def entries_file(request: HttpRequest, seat: Visit) -> HttpResponse:
    found = entries_asked_for(request, seat)
    reader = QuoteReader(seat.game)
    reader.preload(found.filter(words__isnull=False).iterator())
    rows: list[list[Any]] = []
    for entry in found.iterator():
        time = f"{entry.at:%Y-%m-%d %H:%M:%S}"
        holder = entry.member.name if entry.member else ""
        change = entry.change if entry.words is None else ""
        rows.append([time, entry.post, holder, entry.tracker, change, reader.shown(entry), entry.rule, entry.reason])
    headings = ["time (UTC)", "post", "member", "tracker", "change", "value", "rule", "reason"]
    return download(seat.game, "ledger.csv", spreadsheets.written([headings, *rows]), "text/csv")
