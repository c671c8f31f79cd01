"""`skip_turn` and `give_turn`, by which a script changes whose turn it is."""

from collections.abc import Mapping

from games.engine.actions.turn import Turn
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import GAME, Ref, Value
from games.language.types import MEMBER
from games.proposals.models import ScheduleState
from games.proposals.schedules.turns import begin_next_turn
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.posts import ScriptPosts


class Handover:
    """A run hands the turn on once, to whoever it last named. With nobody named, it goes to the next in order."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.mover = draft.reader.built_in(GAME, "mover")
        if self.mover is None:
            raise Fault("It is nobody's turn, so the turn cannot be handed on.")
        self.to: Ref | None = None

    def in_words(self) -> list[str]:
        return [f"The turn passes to {self.to.key}." if self.to else f"{self.mover.key}'s turn is skipped."]

    def carry_out(self, turn: Turn) -> None:
        cause = self.draft.cause
        turn.store(ScriptPosts).note(cause, f"Rule {cause.rule} takes the turn from {self.mover.key}.")
        begin_next_turn(turn, ScheduleState.of(turn.game), self.draft.reader.holder(self.to))
        self.draft.reader.forget_game_fields()


def _skip_turn(draft: Draft, _: Mapping[str, Value]) -> None:
    draft.budget.spend_changes()
    draft.deeds(Handover).to = None


def _give_turn(draft: Draft, given: Mapping[str, Value]) -> None:
    draft.budget.spend(len(draft.reader.members))
    draft.budget.spend_changes()
    if values.as_ref(given["member"], MEMBER) not in draft.reader.members:
        raise Fault("Only a current member can be given the turn.")
    draft.deeds(Handover).to = given["member"]


CALLS["skip_turn"] = _skip_turn
CALLS["give_turn"] = _give_turn
