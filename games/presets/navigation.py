from typing import Any

from games.engine.actions.seats import Seat
from games.engine.models import address_of
from games.pages.navigation import Card
from games.presets.catalogue import GENERAL_PAGE, presets
from games.proposals.models import Proposal
from games.proposals.vote_kinds import KINDS


def _try_it(seat: Seat, proposal: Proposal) -> dict[str, Any] | None:
    own = seat.as_self
    worth_trying = proposal.is_undecided and not KINDS[proposal.kind].beyond_keepers
    return {} if worth_trying and (own.is_member or own.is_keeper) else None


def _how_to_play(seat: Seat, _: object) -> dict[str, Any]:
    preset = presets().get(seat.game.preset)
    return {"guide_url": address_of("manual-page", preset.manual if preset else GENERAL_PAGE)}


Card("aside", "presets/how_to_play.html", _how_to_play, position=98)
Card("proposal", "presets/try_it.html", _try_it)
