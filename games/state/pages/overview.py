"""The State tab: where the game stands, on one page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.engine.settings.descriptions import FORMULA_READERS
from games.ledger.declarations.trackers import TRACKERS, TURN_PART, titles_in
from games.ledger.declarations.value_rules import title_of
from games.ledger.life_cycle.victory import WHEN
from games.ledger.scores import standings
from games.pages.visits import Visit, game_page, show
from games.state.by_hand.rights import may_change
from games.state.kinds import KINDS
from games.state.models import ThingVersion
from games.state.pages import hand, history, thing_table
from games.state.pages.board import Board
from games.state.pages.member_table import member_table
from games.state.pages.snapshot import Snapshot
from games.state.reading import Holdings

OWN_THINGS_LISTED = 12
WINS_LISTED = 20


@game_page
def overview(request: HttpRequest, seat: Visit) -> HttpResponse:
    state = Snapshot(request, seat)
    holdings = state.things.holdings()
    members = member_table(state, holdings, request.GET)
    picked = request.GET.get("who") or seat.name
    trackers = state.values.trackers
    when = state.settings.get(WHEN)
    wins = seat.game.wins.filter(post__lte=state.as_of or seat.game.last_post)
    context = {
        "own": _own(state, holdings),
        "members": members,
        "picked": picked,
        "chart": _chart(state, members, picked),
        "turn_part_rule": state.settings.rule(TURN_PART),
        "games_own": [state.cell(None, name) for name, tracker in trackers.items() if tracker.is_games],
        "kinds": _kinds(request, state, holdings),
        "declared": _declared(state),
        "repealed": _repealed(state),
        "latest": history.latest_by_hand(state),
        "wins_when": when and FORMULA_READERS[WHEN](when, state.settings),
        "wins_under": state.settings.rule(WHEN),
        "wins": wins.select_related("member").order_by("-pk")[:WINS_LISTED],
        "next": request.get_full_path(),
    }
    return show(request, seat, "state/overview.html", state.context | context, tab="state")


def _own(state: Snapshot, holdings: Mapping[str, Holdings]) -> dict[str, Any] | None:
    member = state.seat.member
    if member is None or not state.seat.is_member or member not in state.values.members:
        return None
    counts = {kind: each.held[member.name] for kind, each in holdings.items() if member.name in each.held}
    cards = hand.cards_in_hand(state, holdings)
    others = state.things.all().filter(owner=member).exclude(number__in=[card.number for card in cards])
    newest = others.reverse()[:OWN_THINGS_LISTED] if sum(counts.values()) > len(cards) else []
    more = []
    if sum(counts.values()) > len(cards) + OWN_THINGS_LISTED:
        for kind, count in counts.items():
            more.append((state.kind_title(kind), count, state.url("kind", kind, owner=member.name)))
    return {
        "cells": [state.cell(member, name) for name in standings.members_trackers(state.values)],
        "things": [(state.things.title(thing), state.url("thing", thing.number)) for thing in newest],
        "hand": cards,
        "more": more,
    }


def _chart(state: Snapshot, table: dict[str, Any], picked: str | None) -> dict[str, Any]:
    by = table["by"]
    if state.as_of or not (table["is_ranked"] and table["rows"] and by.key in state.values.trackers):
        return {}
    leaders_first = [row.member for row in sorted(table["rows"], key=lambda row: row.place)]
    return standings.over_time(state.seat, state.values, leaders_first, by.key, picked)


def about_kind(state: Snapshot, name: str, holdings: Holdings) -> dict[str, Any]:
    """What heads a kind's table, here and on its own page."""
    kind = state.things.kinds.get(name)
    return {
        "name": name,
        "title": state.kind_title(name),
        "url": state.url("kind", name),
        "total": holdings.total,
        "face_down": _face_down(holdings),
        "rule": state.settings.rule(KINDS[name]),
        "words": kind.in_words(titles_in(state.settings)) if kind else "",
        "may_make": kind is not None and state.as_of is None and may_change(state.seat, KINDS[name]),
    }


def _face_down(holdings: Holdings) -> list[tuple[str, int]]:
    """How many secret ones each holder has. Those with no owner come first, under no name."""
    return sorted(holdings.secret.items(), key=lambda pair: pair[0].casefold())


def _kinds(request: HttpRequest, state: Snapshot, holdings: Mapping[str, Holdings]) -> list[dict[str, Any]]:
    """Boards come first."""
    first: list[ThingVersion] = thing_table.first_of_each(state, [name for name in holdings if holdings[name].total])
    state.things.preload(first)
    kinds = []
    for name in holdings:
        shown = about_kind(state, name, holdings[name])
        shown["table"] = thing_table.table_of(state, name, [thing for thing in first if thing.kind == name])
        shown["in_sight"] = holdings[name].seen_by(state.seat.name)
        if name in state.things.kinds and state.things.kinds[name].is_board:
            shown["board"] = Board(state, name, request.GET)
        kinds.append(shown)
    return sorted(kinds, key=lambda kind: "board" not in kind)


def _declared(state: Snapshot) -> list[tuple[str, str, str | None]]:
    titles = titles_in(state.settings)
    declared = []
    for name, tracker in state.values.trackers.items():
        declared.append((title_of(name, tracker), tracker.in_words(titles), state.settings.rule(TRACKERS[name])))
    for name, kind in state.things.kinds.items():
        declared.append((state.kind_title(name), kind.in_words(titles), state.settings.rule(KINDS[name])))
    return declared


def _repealed(state: Snapshot) -> list[tuple[str, str]]:
    if state.as_of:
        return []
    ever_kept = sorted(state.game.holdings.values_list("tracker", flat=True).distinct())
    return [(name, title_of(name, None)) for name in ever_kept if name not in state.values.trackers]
