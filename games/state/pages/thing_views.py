"""The pages of one kind and of one thing."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from games.engine.actions import rate_limits
from games.engine.settings.definitions import NAME
from games.ledger.declarations.value_types import Value
from games.ledger.scores import spreadsheets
from games.pages.downloads import streamed
from games.pages.forms import next_of, redirect_after
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.state.by_hand.rights import may_change
from games.state.kinds import KINDS, Kind
from games.state.pages import history, thing_table
from games.state.pages.board import Board
from games.state.pages.hand_forms import ChangeThingForm, NewThingForm
from games.state.pages.moves import moves_for
from games.state.pages.overview import about_kind
from games.state.pages.snapshot import Snapshot
from games.state.reading import Holdings

ROWS_PER_PAGE = 50
VERSIONS_LISTED = 30
THINGS_AT_ONCE = 250
FILTERS = ("q", "owner", "x", "y", "board")


def _holdings_of(state: Snapshot, name: str) -> Holdings:
    holdings = state.things.holdings(name).get(name) if NAME.fullmatch(name) else None
    if holdings is None:
        raise Http404
    return holdings


@game_page
def kind_page(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    state = Snapshot(request, seat)
    holdings = _holdings_of(state, name)
    kind = state.things.kinds.get(name)
    things = thing_table.matching(state, name, request.GET)
    is_filtered = any(
        value for key, value in request.GET.items() if key in FILTERS or key.startswith(thing_table.FIELD)
    )
    count = things.count() if is_filtered else holdings.seen_by(seat.name)
    pages = max(1, -(-count // ROWS_PER_PAGE))
    page = min(query_number(request, "page") or 1, pages)
    rows = list(things[(page - 1) * ROWS_PER_PAGE : page * ROWS_PER_PAGE])
    state.things.preload(rows)
    context = {
        "kind": about_kind(state, name, holdings) | {"table": thing_table.table_of(state, name, rows)},
        "board": Board(state, name, request.GET) if kind and kind.is_board and not is_filtered else None,
        "filters": thing_table.filters_of(kind, holdings.held, request.GET),
        "is_filtered": is_filtered,
        "count": count,
        "page": page,
        "pages": pages,
        "by": request.GET.get("by", "number"),
        "next": request.get_full_path(),
    }
    return show(request, seat, "state/kind.html", state.context | context, tab="state")


@game_page
def board_region(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    """The board alone, for a page that is being panned or zoomed."""
    state = Snapshot(request, seat)
    kind = state.things.kinds.get(name)
    if kind is None or not kind.is_board:
        raise Http404
    return show(request, seat, "state/board.html", {"board": Board(state, name, request.GET)})


@game_page
def kind_file(request: HttpRequest, seat: Visit, name: str) -> HttpResponseBase:
    state = Snapshot(request, seat)
    _holdings_of(state, name)
    rate_limits.DOWNLOADS.spend(seat.game.pk)
    things = thing_table.matching(state, name, request.GET)
    if kind := state.things.kinds.get(name):
        names = list(kind.by_name)
        headings = _headings(kind)
    else:
        names = headings = sorted(
            {field for fields in things.values_list("fields", flat=True).iterator() for field in fields}
        )
    # A version of a thing never changes, so these are the things as they stood, however long the file takes to send.
    rows = _rows(state, list(things.values_list("pk", flat=True)), names)
    return streamed(seat.game, f"{name}.csv", spreadsheets.in_pieces(["number", "owner", *headings], rows), "text/csv")


def _headings(kind: Kind) -> list[str]:
    """The fields' titles, unless two columns could then be taken for each other."""
    titles = [field.title or name for name, field in kind.by_name.items()]
    distinct = {title.casefold() for title in titles} - {"number", "owner"}
    return titles if len(distinct) == len(titles) else list(kind.by_name)


def _rows(state: Snapshot, keys: list[int], names: list[str]) -> Iterator[list[list[str]]]:
    for start in range(0, len(keys), THINGS_AT_ONCE):
        batch = keys[start : start + THINGS_AT_ONCE]
        things = state.game.thing_versions.select_related("owner").in_bulk(batch)
        state.things.preload(things.values())
        rows = []
        for thing in map(things.__getitem__, batch):
            values = state.things.values(thing)
            owner = thing.owner.name if thing.owner else ""
            row: list[Value | int] = [thing.number, owner, *(values.get(field, "") for field in names)]
            rows.append([spreadsheets.cell(value) for value in row])
        yield rows


@game_page
def new_thing(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    state = Snapshot(request, seat)
    if state.as_of or name not in state.things.kinds:
        raise Http404
    form = NewThingForm(request, state, name)
    if request.method == "POST" and (post := form.submit(request)):
        return redirect_after(request, post, seat.game.url("state"))
    context = {
        "form": form,
        "title": state.kind_title(name),
        "rule": state.settings.rule(KINDS[name]),
        "may_make": may_change(seat, KINDS[name]),
        "is_open": state.is_open(KINDS[name]),
        "next": next_of(request),
    }
    return show(request, seat, "state/new_thing.html", context, tab="state", status=form.status)


@game_page
def thing_page(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    state = Snapshot(request, seat)
    thing = state.things.numbered(number)
    if thing is None:
        raise Http404
    is_here = state.as_of is None and not thing.destroyed
    form = None
    if request.method == "POST" or (is_here and not thing.is_secret and may_change(seat, KINDS[thing.kind])):
        form = ChangeThingForm(request, state, thing)
        if request.method == "POST" and (post := form.submit(request)):
            return redirect_after(request, post, seat.game.url("thing", number))
    versions, older = newest_first(request, state.things.history(thing), VERSIONS_LISTED, by="pk")
    before_them = state.things.history(thing).filter(pk__lt=older).last() if older else None
    context = {
        "thing": thing,
        "is_here": is_here,
        "title": state.things.title(thing),
        "kind_title": state.kind_title(thing.kind),
        "kind_url": state.url("kind", thing.kind),
        "rule": state.settings.rule(KINDS[thing.kind]),
        "cells": state.field_cells(thing).values(),
        "form": form,
        "is_open": state.is_open(KINDS[thing.kind]),
        "moves": moves_for(state, [thing])[number] if is_here else [],
        "lines": history.thing_lines(state, versions, before_them),
        "older": older,
        "next": next_of(request),
    }
    status = form.status if form else 200
    return show(request, seat, "state/thing.html", state.context | context, tab="state", status=status)
