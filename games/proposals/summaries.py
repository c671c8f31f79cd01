"""What every page knows of the proposals and their schedule."""

from games.engine.models import Game
from games.engine.summaries import Facts, summary
from games.proposals.models import ScheduleState, Status
from games.proposals.settings import has_a_leader


@summary(name="the_floor")
def schedule_summary(game: Game) -> Facts:
    state = ScheduleState.of(game)
    leader = state.leader if has_a_leader(game.settings) else None
    facts = {
        "schedule": state.schedule,
        "name": str(state) if state.turn else "",
        "voting": state.voting,
        "on_the_ballot": game.proposals.filter(status=Status.OPEN, on_ballot=state.turn).count(),
        "past_ballots": game.closed_ballots.exists(),
        "mover": state.mover and state.mover.name,
        "held_back": state.held_back,
        "circuit": state.circuit,
        "leader": leader and leader.name,
    }
    return facts if state.turn or leader else {}
