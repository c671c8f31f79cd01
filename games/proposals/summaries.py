"""What every page knows of the proposals and their schedule."""

from games.engine.models import Game
from games.engine.summaries import Facts, summary
from games.proposals.models import ScheduleState, Status
from games.proposals.settings import has_a_leader


@summary
def the_floor(game: Game) -> Facts:
    floor = ScheduleState.of(game)
    leader = floor.leader if has_a_leader(game.settings) else None
    facts = {
        "schedule": floor.schedule,
        "name": str(floor) if floor.turn else "",
        "voting": floor.voting,
        "on_the_ballot": game.proposals.filter(status=Status.OPEN, on_ballot=floor.turn).count(),
        "past_ballots": game.closed_ballots.exists(),
        "mover": floor.mover and floor.mover.name,
        "held_back": floor.held_back,
        "circuit": floor.circuit,
        "leader": leader and leader.name,
    }
    return facts if floor.turn or leader else {}
