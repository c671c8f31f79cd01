from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode

from games.engine import limits
from games.engine.models import Member
from games.ledger import amounts
from games.ledger.actions import transfer
from games.ledger.models import Entry
from games.ledger.quotes import QuoteReader
from games.ledger.scores import spreadsheets, standings
from games.ledger.trackers import TRACKERS, TURN_PART, Holds, title_of, value_in_words
from games.ledger.values import Values
from games.ledger.victory import WHEN
from games.pages.downloads import download
from games.pages.forms import ActionForm
from games.pages.query_strings import newest_first
from games.pages.visits import Visit, game_page, show

ENTRIES_LISTED = 100
WINS_LISTED = 20


def _cell(values: Values, member: Member | None, name: str) -> dict[str, Any]:
    held = values.holding(member, name)
    tracker = values.trackers[name]
    asked = {"tracker": name} | ({"member": member.name} if member else {})
    return {
        "title": title_of(name, tracker),
        "words": value_in_words(values.value(member, name)),
        "is_number": tracker.holds is Holds.NUMBER,
        "turn_part": amounts.figures(amounts.unscaled(held.turn_part)) if held and held.turn_part else "",
        "query": urlencode(asked),
    }


@game_page
def scores(request: HttpRequest, seat: Visit) -> HttpResponse:
    values = Values(seat.game)
    names = standings.members_trackers(values)
    numbers = [name for name in names if values.trackers[name].holds is Holds.NUMBER]
    by = request.GET.get("by")
    if by not in numbers:
        by = next(iter(numbers), None)
    ranked = standings.ranked(values, by)
    members = [member for _, member in ranked]
    picked = request.GET.get("who") or seat.name
    gifts = [name for name in names if values.trackers[name].transferable]
    context = {
        "columns": [(name, title_of(name, values.trackers[name]), name in numbers) for name in names],
        "by": by,
        "by_title": by and title_of(by, values.trackers[by]),
        "rows": [(place, member, [_cell(values, member, name) for name in names]) for place, member in ranked],
        "chart": standings.over_time(seat, values, members, by, picked) if by and members else None,
        "picked": picked,
        "turn_part_rule": seat.settings.rule(TURN_PART),
        "games_own": [_cell(values, None, name) for name, tracker in values.trackers.items() if tracker.is_games],
        "declared": [
            (title_of(name, tracker), tracker.in_words(), seat.settings.rule(TRACKERS[name]))
            for name, tracker in values.trackers.items()
        ],
        "repealed": [name for name in _ever_kept(seat) if name not in values.trackers],
        "wins_when": seat.settings.get(WHEN),
        "wins_under": seat.settings.rule(WHEN),
        "wins": seat.game.wins.select_related("member").order_by("-pk")[:WINS_LISTED],
        "form": ActionForm(seat, transfer, {"tracker": gifts[0]}) if transfer.is_offered(seat) else None,
        "next": request.get_full_path(),
    }
    return show(request, seat, "ledger/scores.html", context, tab="scores")


def _ever_kept(seat: Visit) -> list[str]:
    return sorted(seat.game.holdings.values_list("tracker", flat=True).distinct())


def _asked_for(request: HttpRequest, seat: Visit) -> QuerySet[Entry]:
    found = seat.game.entries.select_related("member")
    if name := request.GET.get("member"):
        found = found.filter(member__in=seat.game.members.named(name[: limits.LINE_CHARACTERS]))
    if tracker := request.GET.get("tracker"):
        found = found.filter(tracker=tracker)
    return found


@game_page
def entries(request: HttpRequest, seat: Visit) -> HttpResponse:
    page, older = newest_first(request, _asked_for(request, seat), ENTRIES_LISTED, by="pk")
    trackers = seat.settings.all_of(TRACKERS)
    titles = {name: title_of(name, trackers.get(name)) for name in _ever_kept(seat)}
    reader = QuoteReader(seat.game)
    reader.preload(page)
    rows = []
    for entry in page:
        change = amounts.signed(entry.change) if entry.words is None else ""
        rows.append((entry, titles[entry.tracker], change, value_in_words(reader.shown(entry))))
    context = {
        "entries": rows,
        "older": older,
        "titles": titles.items(),
        "names": seat.game.members.exclude(joined_post=None).order_by("folded_name").values_list("name", flat=True),
    }
    return show(request, seat, "ledger/entries.html", context, tab="scores")


@game_page
def scores_file(request: HttpRequest, seat: Visit) -> HttpResponse:
    values = Values(seat.game)
    names = standings.members_trackers(values)
    rows = [[member.name, *(values.value(member, name) for name in names)] for member in values.members]
    return download(seat.game, "scores.csv", spreadsheets.written([["name", *names], *rows]), "text/csv")


@game_page
def entries_file(request: HttpRequest, seat: Visit) -> HttpResponse:
    found = _asked_for(request, seat)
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
