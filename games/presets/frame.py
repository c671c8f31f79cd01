from typing import Any

from games.engine.seats import Seat
from games.pages.frame import Card
from games.proposals.kinds import KINDS
from games.proposals.models import Proposal


def _try_it(seat: Seat, proposal: Proposal) -> dict[str, Any] | None:
    own = seat.as_self
    worth_trying = proposal.is_undecided and not KINDS[proposal.kind].beyond_keepers
    return {} if worth_trying and (own.is_member or own.is_keeper) else None


Card("proposal", "presets/try_it.html", _try_it)
