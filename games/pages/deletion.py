"""A keeper's page for deleting a practice game, and what its readers are told of its expiry."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.engine.actions.seats import Seat
from games.engine.deletion import deletion, expiry
from games.pages.navigation import Card
from games.pages.visits import seat_key, show, visit


def deletion_page(request: HttpRequest, slug: str) -> HttpResponse:
    seat = visit(request, slug, as_of_now=False).as_self
    deletion.check_may_delete(seat)
    if request.method != "POST":
        return show(request, seat, "pages/delete.html", {"expires_at": expiry.expires_at(seat.game)})
    deletion.delete_game(seat.game.pk)
    request.session.pop(seat_key(seat.game), None)
    messages.success(request, f'The practice game "{seat.game}" is deleted.')
    return redirect("front")


def _lifetime(seat: Seat, _: object) -> dict[str, Any] | None:
    if not seat.game.practice:
        return None
    return {"expires_at": expiry.expires_at(seat.game), "may_delete": deletion.may_delete(seat.as_self)}


Card("aside", "pages/lifetime.html", _lifetime, position=99)
