"""Founding a game from another's export."""

import hashlib
from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils.text import slugify

from games.archive.exports import importer, verification
from games.archive.exports.verification import InvalidExport
from games.engine import limits, player_names
from games.engine.actions import rate_limits, seats
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import GameImported
from games.engine.models import Game, Member
from games.members.admission.seat_claims import TIME_TO_CLAIM, invite_to, seats_to_claim, unclaimed
from games.members.admission.watchers import end_leavers_invitations
from games.members.clock_corrections import stop_the_clocks
from games.presets.founding import SLUG_CHARACTERS, free_slug


def slug_in(export: dict[str, Any]) -> str:
    game = export.get("game")
    return slugify(str(game.get("slug", "") if isinstance(game, dict) else ""))[:SLUG_CHARACTERS] or "game"


def import_for_accounts(export: dict[str, Any], slug: str) -> Game:
    """For the site's operator, who vouches that its players are the accounts of those names."""
    with importer.storing(export, slug) as game:
        end_leavers_invitations(game)
        waiting = {member.folded_name: member for member in game.members.filter(claimable=True)}
        for key, name in get_user_model().objects.values_list("pk", "username").iterator():
            if member := waiting.pop(player_names.folded(name), None):
                game.members.filter(pk=member.pk).update(user=key, claimable=False)
        with locked(game.pk) as seated:
            turn = Turn(seated, seated.clock, cause="import", stale_summaries={unclaimed.name})
            turn.emit(GameImported())
            if turn.posts:
                turn.post.text = "This game was brought here from a download, which holds nothing secret."
            finish(turn)
    return seated


def import_as_keeper(caller: Caller, file: bytes) -> Game:
    """Its players become seats to claim, and it begins paused. Raises a DoorError."""
    rate_limits.FOUNDINGS.spend(caller.user.pk)
    once = IdempotentRequest.of(caller.user, caller.key, "import", hashlib.sha256(file).hexdigest())
    try:
        if first := once.first_answer():
            return first.game
        export = verification.parsed(file, limits.IMPORT_BYTES)
        with importer.storing(export, free_slug(slug_in(export), guessable=False)) as made:
            # The same request, sent twice, may have finished meanwhile.
            if first := once.first_answer():
                transaction.set_rollback(True)
                return first.game
            with locked(made.pk) as game:
                once.remember(_take_charge(game, caller).posts[0])
    except InvalidExport as error:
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
        unclaimed.outdate(turn)
    else:
        # From where it left off, so that no deadline falls for the time that it spent in a file.
        game.paused_at = game.paused_at or game.clock
        stop_the_clocks(turn)
        turn.note("It is paused until a keeper resumes it.")
        invite_to(turn, list(seats_to_claim(game)), TIME_TO_CLAIM)
    turn.emit(GameImported())
    finish(turn)
    return turn
