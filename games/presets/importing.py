"""Founding a game from another's export."""

import hashlib
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.archive.exports import reading, verifying
from games.archive.exports.verifying import Unsound
from games.engine import limits, names, rates, seats
from games.engine.door import Caller
from games.engine.errors import DoorError, Malformed
from games.engine.locking import finish, locked
from games.engine.models import Game, Member
from games.engine.receipts import Once
from games.engine.turn import Turn
from games.members.claiming import WEEKS_TO_CLAIM, invite_to
from games.members.timekeeping import stop_the_clocks
from games.pages import forms
from games.presets.founding import free_slug
from games.rest import views as rest
from games.rest.acting import ONCE
from games.rest.game import GameSerializer


def slug_in(export: dict[str, Any]) -> str:
    game = export.get("game")
    return slugify(str(game.get("slug", "") if isinstance(game, dict) else ""))[:60] or "game"


def import_for_accounts(export: dict[str, Any], slug: str) -> Game:
    """For the site's operator, who vouches that its players are the accounts of those names."""
    with reading.storing(export, slug) as game:
        waiting = {member.folded_name: member for member in game.members.filter(claimable=True)}
        for key, name in get_user_model().objects.values_list("pk", "username").iterator():
            if member := waiting.pop(names.folded(name), None):
                game.members.filter(pk=member.pk).update(user=key, claimable=False)
    return game


def import_as_keeper(caller: Caller, file: bytes) -> Game:
    """Its players become seats to claim, and it begins paused. Raises a DoorError."""
    rates.FOUNDINGS.spend(caller.user.pk)
    once = Once.of(caller.user, caller.key, "import", hashlib.sha256(file).hexdigest())
    try:
        if first := once.first_answer():
            return first.game
        export = verifying.parsed(file, limits.IMPORT_BYTES)
        with reading.storing(export, free_slug(slug_in(export), guessable=False)) as made:
            # The same request, sent twice, may have finished meanwhile.
            if first := once.first_answer():
                transaction.set_rollback(True)
                return first.game
            with locked(made.pk) as game:
                once.remember(_take_charge(game, caller).posts[0])
    except Unsound as error:
        raise Malformed.at("file", message=str(error)) from None
    return game


def _take_charge(game: Game, caller: Caller) -> Turn:
    """In public, as a keeper does everything."""
    keeper = Member(game=game, user=caller.user, name=caller.user.username, keeper=True)
    seats.take_seat(keeper)
    turn = Turn(game, game.now(), keeper, cause="import")
    turn.begin_post(keeper, "import")
    turn.did("brought this game here, and keeps it")
    if game.practice:
        game.members.update(claimable=False)
    else:
        # From where it left off, so that no deadline falls for the time that it spent in a file.
        game.paused_at = game.paused_at or game.clock
        stop_the_clocks(turn)
        turn.note("It is paused until a keeper resumes it.")
        invite_to(turn, list(game.members.filter(claimable=True, banned=False).order_by("pk")), WEEKS_TO_CLAIM)
    finish(turn)
    return turn


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            if "file" not in request.FILES:
                raise Malformed.at("file", message="Choose a file.")
            file = request.FILES["file"].read()  # type: ignore[union-attr]
            game = import_as_keeper(forms.caller_of(request, None, hashlib.sha256(file).hexdigest()), file)
        except DoorError as refused:
            error = refused
        else:
            return redirect(game.url("members"))
    context = {"problem": error and error.detail.removeprefix("file: "), "most": limits.REQUEST_BYTES}
    return render(request, "presets/import.html", context, status=error.status if error else 200)


class Imports(APIView):
    permission_classes = (IsAuthenticated,)
    tag = "games"

    @extend_schema(
        request={"application/json": OpenApiTypes.OBJECT, "application/gzip": OpenApiTypes.BINARY},
        responses={201: GameSerializer},
        parameters=[ONCE],
    )
    def post(self, request: Request) -> Response:
        """Bring in an export. The caller keeps the game, which begins paused, and its players become seats to claim."""
        game = import_as_keeper(rest.caller_of(request), request.body)
        return Response(GameSerializer(game).data, status=201, headers={"Location": game.url("api:game")})
