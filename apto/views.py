from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apto.board.track_layout import track
from apto.models import AptoGame, Player, Square, Stage
from apto.points import on_a_rule_square
from apto.settings import APTO, ENABLED, POINTS_FOR_RULE, POINTS_FOR_START, POINTS_TO_WIN
from apto.sign_up import SENTENCE, apto_signup_ends
from apto.summaries import own_standing, waits_until
from games.sdk import Visit, game_page, show

# Around a square's edge, clear of its name. The last counts the others, if there are more.
PIECE_PLACES = [(-20, -22), (20, -22), (20, 22), (-20, 22)]
# A browser's timer overflows at 25 days.


@game_page
def latest(request: HttpRequest, seat: Visit) -> HttpResponse:
    apto = seat.game.apto_games.last()
    if apto is None and not seat.runs(APTO):
        raise Http404
    return _page(request, seat, apto)


@game_page
def one_game(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    apto = get_object_or_404(seat.game.apto_games, number=number)
    return _page(request, seat, apto)


def _page(request: HttpRequest, seat: Visit, apto: AptoGame | None) -> HttpResponse:
    context = {
        "apto": apto,
        "running": seat.runs(APTO),
        "rule": seat.settings.rule(ENABLED),
        "numbers": seat.game.apto_games.values_list("number", flat=True),
    }
    return show(request, seat, "apto/table.html", context | (_shown(seat, apto) if apto else {}), tab="apto")


def _shown(seat: Visit, apto: AptoGame) -> dict[str, Any]:
    players, drawn = apto.everyone(), track(len(apto.board))
    on_board = players if apto.status == Stage.PLAYING else []
    own = next((player for player in players if apto.is_open and player.member == seat.member), None)
    # The reader's own piece is never one of those that are only counted.
    stops = [
        _stop(
            square,
            place,
            sorted((each for each in on_board if each.position == square.position), key=lambda each: each != own),
        )
        for square, place in zip(apto.board, drawn.places, strict=True)
    ]
    until = waits_until(seat)
    return {
        "track": drawn,
        "stops": stops,
        "chosen": stops[own.position if own else 0],
        "standings": [
            (player, apto.board[player.position]) for player in sorted(players, key=lambda player: -player.points)
        ],
        "own": own,
        "until": until,
        "can_score": on_a_rule_square(seat) and not own_standing(seat)["scored"],
        "for_start": seat.settings.get(POINTS_FOR_START),
        "for_rule": seat.settings.get(POINTS_FOR_RULE),
        "to_win": seat.settings.get(POINTS_TO_WIN),
        "cards": apto.list_of_cards(),
        "closes": seat.game.deadlines.filter(kind=apto_signup_ends.name, subject=str(apto.number)).first(),
        "sentence": SENTENCE,
    }


def _stop(square: Square, place: tuple[int, int], here: list[Player]) -> dict[str, Any]:
    shown = here if len(here) <= len(PIECE_PLACES) else here[: len(PIECE_PLACES) - 1]
    return {
        "square": square,
        "place": place,
        "here": here,
        "pieces": list(zip(shown, PIECE_PLACES, strict=False)),
        "more": len(here) - len(shown),
        "more_at": PIECE_PLACES[-1],
    }
