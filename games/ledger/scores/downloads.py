"""The standings and the ledger as CSV."""

import functools
from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase

from games.engine import limits
from games.engine.models import Game
from games.ledger import amounts
from games.ledger.models import Entry
from games.ledger.quotes import QuoteReader
from games.ledger.reading.values import Values
from games.ledger.scores import spreadsheets, standings
from games.ledger.scores.spreadsheets import cell
from games.pages.downloads import streamed
from games.pages.visits import Visit, game_page

HEADINGS = ("time (UTC)", "post", "member", "tracker", "change", "value", "rule", "reason")
ENTRIES_AT_ONCE = 1000
MEMBERS_AT_ONCE = 100


def entries_asked_for(request: HttpRequest, seat: Visit) -> QuerySet[Entry]:
    found = seat.game.entries.select_related("member")
    if name := request.GET.get("member"):
        found = found.filter(member__in=seat.game.members.named(name[: limits.LINE_CHARACTERS]))
    if tracker := request.GET.get("tracker"):
        found = found.filter(tracker=tracker)
    return found


@game_page
def scores_file(request: HttpRequest, seat: Visit) -> HttpResponseBase:
    names = standings.members_trackers(Values(seat.game))
    pieces = spreadsheets.in_pieces(["name", *names], _score_rows(seat.game, names))
    return streamed(seat.game, "scores.csv", pieces, "text/csv")


def _score_rows(game: Game, names: list[str]) -> Iterator[list[list[str]]]:
    members = list(game.members.current())
    for start in range(0, len(members), MEMBERS_AT_ONCE):
        batch = members[start : start + MEMBERS_AT_ONCE]
        values = Values(game)
        values.preload(batch)
        yield [[cell(member.name), *(cell(values.value(member, name)) for name in names)] for member in batch]


@game_page
def entries_file(request: HttpRequest, seat: Visit) -> HttpResponseBase:
    # It is the ledger as it stood when it was asked for, however long it takes to send.
    found = entries_asked_for(request, seat).filter(post__lte=seat.game.last_post)
    return streamed(
        seat.game, "ledger.csv", spreadsheets.in_pieces(HEADINGS, _entry_rows(seat.game, found)), "text/csv"
    )


def _entry_rows(game: Game, entries: QuerySet[Entry]) -> Iterator[list[list[str]]]:
    """As plain rows, since making a model of each takes several times as long."""
    holders = dict(game.members.values_list("pk", "name"))
    columns = ("pk", "at", "post", "member", "tracker", "change_millionths", "millionths", "rule", "reason")
    last = 0
    while batch := list(entries.filter(pk__gt=last).values_list(*columns)[:ENTRIES_AT_ONCE]):
        in_words = _values_in_words(game, entries.filter(pk__range=(batch[0][0], batch[-1][0])))
        text = functools.cache(cell)
        rows = []
        for key, at, post, member, tracker, change, value, rule, reason in batch:
            if key in in_words:
                figures = ["", in_words[key]]
            else:
                figures = [amounts.figures_of_scaled(change), amounts.figures_of_scaled(value)]
            time = at.replace(tzinfo=None).isoformat(" ", "seconds")
            rows.append(
                [time, str(post), text(holders.get(member, "")), text(tracker), *figures, text(rule), text(reason)]
            )
        yield rows
        last = batch[-1][0]


def _values_in_words(game: Game, entries: QuerySet[Entry]) -> dict[int, str]:
    """By the entry's key, for those that are not numbers."""
    worded = list(entries.filter(words__isnull=False))
    reader = QuoteReader(game)
    reader.preload(worded)
    return {entry.pk: cell(reader.shown(entry)) for entry in worded}
