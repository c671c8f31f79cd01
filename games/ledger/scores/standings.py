"""The standings and their history, as the score page shows them."""

from typing import Any

from games.engine.actions.seats import Seat
from games.engine.models import Member
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS, USUAL_SCORE
from games.ledger.declarations.value_types import Holds
from games.ledger.life_cycle.victory import COUNTED_IN, RANK, WHEN
from games.ledger.reading.values import Values
from games.ledger.scores import chart
from games.ledger.scores.chart import Plot, Point

# More coloured lines than this cannot be told apart. The others are drawn faintly behind them.
NAMED_LINES = 6
CHARTED_LINES = 50
CHARTED_ENTRIES = 20_000


def members_trackers(values: Values) -> list[str]:
    """Those that decide the game come first, and the count of wins last."""
    settings = values.settings
    deciding: set[str] = set()
    for setting in (WHEN, RANK):
        if setting in settings:
            deciding |= settings[setting].names
    order = {}
    for name, tracker in values.trackers.items():
        if not tracker.is_games:
            counts_wins = name == settings.get(COUNTED_IN)
            order[name] = (counts_wins, name not in deciding, tracker.holds is not Holds.NUMBER, name)
    return sorted(order, key=order.__getitem__)


def ranked_by(values: Values) -> str | None:
    """None for the first of `members_trackers`, which is only the first by name while nothing decides the game."""
    if WHEN in values.settings or RANK in values.settings:
        return None
    return USUAL_SCORE if USUAL_SCORE in values.trackers else None


def _lines(seat: Seat, values: Values, members: list[Member], name: str) -> dict[Member, list[Point]]:
    latest = seat.game.entries.filter(tracker=name, member__in=members).order_by("-pk")
    entries = list(latest.values_list("member", "at", "millionths", "change_millionths")[:CHARTED_ENTRIES])[::-1]
    since = entries[0][1] if len(entries) == CHARTED_ENTRIES else seat.game.founded_at
    joined = {member.pk: max(since, member.joined_at or since) for member in members}
    lines: dict[int, list[Point]] = {}
    for member, at, value, change in entries:
        if member not in lines:
            lines[member] = []
            # A starting value is where a line begins, and no rise from nothing.
            if joined[member] < at:
                lines[member].append((joined[member], (value - change) / amounts.SCALE))
        line = lines[member]
        # A dip that is made good at the same instant was never anyone's score. A peak, as before a win, stays.
        if line and line[-1][0] == at and line[-1][1] < value / amounts.SCALE:
            line.pop()
        line.append((at, value / amounts.SCALE))
    by_member = {}
    for each in members:
        level_line = [(joined[each.pk], float(values.count(each, name)))]
        by_member[each] = lines.get(each.pk) or level_line
    return by_member


def over_time(seat: Seat, values: Values, members: list[Member], name: str, picked: str | None) -> dict[str, Any]:
    """`members` are in their ranking. Only the leaders are drawn and the first named, with the one who is picked."""
    members = [each for place, each in enumerate(members) if place < CHARTED_LINES or each.name == picked]
    lines = _lines(seat, values, members, name)
    if not any(value for line in lines.values() for _, value in line):
        return {}
    plot = Plot.around(lines.values(), seat.now, seat.settings[TRACKERS[name]].places)
    first = sorted(members, key=lambda member: member.name != picked)[:NAMED_LINES]
    named = [member for member in members if member in first]
    drawn = [
        {
            "name": member.name,
            "path": plot.path(lines[member]),
            "value": amounts.figures(values.count(member, name)),
            "series": named.index(member) + 1 if member in named else None,
            "picked": member.name == picked,
        }
        for member in members
    ]
    return {
        "plot": plot,
        "box": f"0 0 {chart.WIDTH} {chart.HEIGHT}",
        "levels": [(amounts.figures(each), f"{100 * plot.y(float(each)) / chart.HEIGHT:g}") for each in plot.levels],
        "named": [line for line in drawn if line["series"]],
        "others": [line for line in drawn if not line["series"]],
    }
