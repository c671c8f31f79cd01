import functools
import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from games.sdk import UNSTORABLE, ActionForm, Visit, game_page, query_number, redirect_after, show
from mornington import map_overlay
from mornington.actions import mornington_move
from mornington.entry_actions import mornington_enter
from mornington.life_cycle import forced_pass
from mornington.models import Match, Status, latest_match
from mornington.play.document import Document
from mornington.play.tokens import Colour
from mornington.rules import token_running
from mornington.rules.categories import categories_of
from mornington.rules.timetable import game_time, peak_sections
from mornington.rules.victory import GOAL, PRICE
from mornington.settings import rules_of
from mornington.summaries import mornington
from mornington.tube import diagram
from mornington.tube.network import LINES, STATIONS
from mornington.turn_builder import Builder

RECENT_TURNS = 12
TURNS_A_PAGE = 200
CENTRE = ("Notting Hill Gate", "Liverpool Street", "Camden Town", "Waterloo")


@functools.cache
def _network() -> dict[str, str]:
    context = {"tracks": diagram.tracks(), "river": diagram.river(), "stops": diagram.STOPS.values()}
    layers = {layer: render_to_string(f"mornington/{layer}.html", context) for layer in ("tracks", "stops")}
    return {layer: " ".join(drawing.split()) for layer, drawing in layers.items()}


@game_page
def latest_game(request: HttpRequest, seat: Visit) -> HttpResponse:
    form = None
    if request.method == "POST":
        form = ActionForm.sent(request, seat, mornington_enter if "home" in request.POST else mornington_move)
        if post := form.submit(request):
            return redirect_after(request, post, seat.game.url("mornington"))
    context = _parts(request, seat, latest_match(seat.game), form)
    return _page(request, seat, context, status=form.status if form else 200)


@game_page
def one_game(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    match = get_object_or_404(seat.game.mornington_matches, number=number)
    return _page(request, seat, _parts(request, seat, match, live=False))


@game_page
def parts(request: HttpRequest, seat: Visit) -> HttpResponse:
    """All that a new draft changes on the page."""
    context = _parts(request, seat, latest_match(seat.game))
    return render(request, "mornington/parts.html", {"seat": seat, "game": seat.game, **context})


def _page(request: HttpRequest, seat: Visit, context: dict[str, Any], status: int = 200) -> HttpResponse:
    rules = rules_of(seat.settings)
    gazetteer = {name: [stop.x, stop.y, stop.lines, categories_of(rules, name)] for name, stop in diagram.STOPS.items()}
    context |= {
        "network": _network(),
        "size": (diagram.WIDTH, diagram.HEIGHT),
        "whole_map": "whole" in request.GET,
        "lines": LINES.values(),
        "stations": STATIONS,
        "gazetteer": json.dumps(gazetteer, separators=(",", ":")),
    }
    return show(request, seat, "mornington/game.html", context, tab="mornington", status=status)


def _parts(
    request: HttpRequest, seat: Visit, match: Match | None, sent: ActionForm | None = None, *, live: bool = True
) -> dict[str, Any]:
    rules, state = rules_of(seat.settings), match.state if match else Document()
    playing = match is not None and match.status == Status.PLAYING
    forms = {each.name: ActionForm(seat, each) for each in (mornington_enter, mornington_move)}
    forms |= {sent.action.name: sent} if sent else {}
    draft = UNSTORABLE.sub("", request.POST.get("text", request.GET.get("turn", "")))
    builder = Builder(seat, match, draft) if live and match and mornington_move.is_offered(seat) else None
    played = builder.played if builder else None
    time = game_time.now(played) if played else game_time.of_next_turn(state.time, rules) if playing else None
    turns, earlier = _turns(request, match, RECENT_TURNS if live else TURNS_A_PAGE)
    hue, own = map_overlay.hues(state), state.piece_of(seat.name) or state.piece_of(state.turn or state.winner)
    way = played.way if played else None
    return {
        "match": match,
        "latest": mornington.of(seat.game).get("number"),
        "live": live,
        "here": seat.game.url("mornington") if live else request.path,
        "state": state,
        "players": [(piece, hue[piece.name], map_overlay.initials(piece.name)) for piece in state.pieces],
        "colours": list(Colour),
        "time": time,
        "peak": time and peak_sections.is_peak(rules, time),
        "deadline": seat.game.deadlines.filter(kind=forced_pass.name).first() if playing else None,
        "goal": diagram.STOPS[rules[GOAL]] if rules.have(GOAL) else None,
        "price": rules.get(PRICE),
        "terminus_bonus": rules.get(token_running.BONUS),
        "termini": map_overlay.paying_termini(rules, None if match and match.is_over else own),
        "next_to_play": _seat_to_take(seat, match, state),
        "sent": sent,
        "draft": draft,
        "enter_form": forms[mornington_enter.name],
        "turn_form": forms[mornington_move.name],
        "builder": builder,
        "route": way and diagram.track(way.line, way.stations),
        "turns": turns,
        "earlier": earlier,
        "correction": _correction(seat, state),
        "own": own and diagram.STOPS[own.station],
        "view": diagram.view_of(_in_view(state, builder)),
        **map_overlay.drawn(state, rules, time),
    }


def _seat_to_take(seat: Visit, match: Match | None, state: Document) -> str | None:
    """In a practice game, the seat to take next: the one whose turn it is, or one that has yet to enter."""
    if not (seat.own and seat.pulls_strings):
        return None
    names = [each.name for each in (*seat.puppets, seat.own) if each.is_member and each.name != seat.name]
    if match and match.status == Status.ENTERING:
        return next((name for name in names if not state.piece_of(name)), None)
    return state.turn if state.turn in names else None


def _turns(request: HttpRequest, match: Match | None, count: int) -> tuple[list[Any], int | None]:
    """The latest first, and the number before which there are more."""
    if match is None:
        return [], None
    before = query_number(request, "before") or match.turns_played + 1
    turns = list(match.turns_to_show().filter(number__lt=before).order_by("-number")[:count])
    return turns, turns[-1].number if turns and turns[-1].number > 1 else None


def _in_view(state: Document, builder: Builder | None) -> Sequence[str]:
    if builder:
        return [choice.played.move_ended_at for choice in builder.moves]
    return [piece.station for piece in state.pieces] or CENTRE


def _correction(seat: Visit, state: Document) -> str:
    """The keeper's form, filled in with the parts that it replaces whole."""
    asked = {"next": seat.game.url("mornington"), "packages": "\n".join(state.packages)}
    asked["seen"] = str(seat.game.last_post)
    for name, table in (
        ("stacks", {at: "\n".join(stack) for at, stack in state.stacks.items()}),
        ("blocks", state.blocks),
    ):
        for row, (station, value) in enumerate(table.items()):
            asked |= {f"{name}.{row}.key": station, f"{name}.{row}.value": value}
    return f"{seat.game.url('action', 'mornington-correct')}?{urlencode(asked)}"
