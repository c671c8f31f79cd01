from collections import Counter
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.sdk import (
    LINE_CHARACTERS,
    ActionForm,
    DoorError,
    Malformed,
    Visit,
    error_messages,
    game_page,
    in_words,
    opened_form,
    query_number,
    read_form,
    redirect_after,
    show,
)
from scrabble.actions import breakdown, next_exchange, scrabble_exchange, scrabble_play, try_word
from scrabble.display import faces, grid
from scrabble.models import Play, ScrabbleGame
from scrabble.play import tiles
from scrabble.play.board import COLUMNS
from scrabble.play.placement import Spelling
from scrabble.settings import BARRED_WORDS, ENABLED, EXCHANGE_INTERVAL, EXTRA_WORDS, SCRABBLE
from scrabble.summaries import own_hand
from scrabble.words import dictionary


def _current(seat: Visit) -> ScrabbleGame:
    scrabble = seat.game.scrabble_games.last()
    if scrabble is None:
        raise Http404
    return scrabble


def _shown(seat: Visit, scrabble: ScrabbleGame, up_to: int | None = None) -> dict[str, Any]:
    """The game with its board as it stood after a play, or as it stands."""
    plays = list(scrabble.plays.select_related("member"))
    standing = [play for play in plays if not play.withdrawn]
    made = [play for play in standing if up_to is None or play.number <= up_to]
    last: Play | None = made[-1] if made else None
    board = {square: tile for play in made for square, tile in play.new_tiles.items()}
    return {
        "scrabble": scrabble,
        "columns": COLUMNS,
        "grid": grid(board, last.new_tiles if last else ()),
        "plays": plays,
        "last": last,
        "previous": made[-2].number if len(made) > 1 else 0,
        "following": next(iter(standing[len(made) :]), None),
        "standings": [(hand, faces(hand.tiles)) for hand in scrabble.standings()],
        "numbers": seat.game.scrabble_games.values_list("number", flat=True),
    }


def _checked(seat: Visit, scrabble: ScrabbleGame, values: dict[str, Any]) -> dict[str, Any]:
    """What a play would score, or why it would be refused."""
    try:
        given, _ = scrabble_play.checked(seat.game, values)
        scrabble_play.check_in_play(seat)
        placed = try_word(seat, scrabble, given["word"], given["at"])
    except Malformed as error:
        return {"problem": " ".join(message for _, message in error_messages(error.errors))}
    except DoorError as error:
        return {"problem": error.detail}
    blanks = [str(square) for square, tile in placed.laid.items() if tile.islower()]
    return {
        "score": placed.score,
        "breakdown": breakdown(placed) or Spelling(placed.words[0].letters),
        "blanks": " ".join(blanks),
    }


@game_page
def table(request: HttpRequest, seat: Visit) -> HttpResponse:
    scrabble, form, checked = _current(seat), ActionForm(seat, scrabble_play), None
    if request.method == "POST":
        form = ActionForm.sent(request, seat, scrabble_play)
        if post := form.submit(request):
            return redirect_after(request, post, seat.game.url("scrabble"))
        scrabble = _current(seat)
        checked = _checked(seat, scrabble, form.values) if form.previewing else None
    hand, bag = scrabble.held.get(seat.member.pk) if seat.member else None, Counter(scrabble.bag)
    context = {
        "form": form,
        "checked": checked,
        "running": seat.runs(SCRABBLE),
        "rule": seat.settings.rule(ENABLED),
        "rack": faces(hand.tiles if hand else ""),
        "values": tiles.VALUES,
        "next_exchange": next_exchange(seat) if hand else None,
        "bag": [(letter, bag[letter]) for letter in tiles.SET],
        "in_bag": bag.total(),
    }
    return show(
        request, seat, "scrabble/table.html", _shown(seat, scrabble) | context, tab="scrabble", status=form.status
    )


@game_page
def check(request: HttpRequest, seat: Visit) -> HttpResponse:
    checked = _checked(seat, _current(seat), read_form(scrabble_play.fields, request.GET))
    return render(request, "scrabble/checked.html", {"game": seat.game, "checked": checked})


@game_page
def exchange(request: HttpRequest, seat: Visit) -> HttpResponse:
    """Each tile of the hand is a box to tick."""
    if seat.member is None:
        return redirect_to_login(request.path)
    if request.method == "POST":
        given = {"tiles": "".join(request.POST.getlist("tiles")), "comment": request.POST.get("comment", "")}
        form = ActionForm(seat, scrabble_exchange, given)
        if post := form.submit(request):
            return redirect_after(request, post, seat.game.url("scrabble"))
    else:
        form = opened_form(request, seat, scrabble_exchange)
    hand, interval = own_hand(seat).get("tiles", ""), seat.settings.get(EXCHANGE_INTERVAL)
    chosen = Counter(form.values.get("tiles", ""))
    context = {
        "form": form,
        "rack": [(tile, hand[:at].count(tile.letter) < chosen[tile.letter]) for at, tile in enumerate(faces(hand))],
        "interval": interval and in_words(interval),
    }
    status = form.status if request.method == "POST" else 200
    return show(request, seat, "scrabble/exchange.html", context, tab="scrabble", status=status)


@game_page
def replay(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    scrabble = get_object_or_404(seat.game.scrabble_games, number=number)
    return show(
        request, seat, "scrabble/replay.html", _shown(seat, scrabble, query_number(request, "play")), tab="scrabble"
    )


@game_page
def look_up(request: HttpRequest, seat: Visit) -> HttpResponse:
    word = request.GET.get("word", "").strip()[:LINE_CHARACTERS]
    answer = dictionary.answer(word, seat.settings) if word else None
    context = {
        "word": word,
        "answer": answer,
        "lists": [
            (each.label, sorted(map(str.upper, seat.settings.get(each) or ()))) for each in (EXTRA_WORDS, BARRED_WORDS)
        ],
    }
    return show(request, seat, "scrabble/words.html", context, tab="scrabble")
