"""`close_voting`, by which a script ends a vote sooner than its period would."""

from collections.abc import Mapping

from games.engine.actions.turn import Turn
from games.language.run import values
from games.language.run.values import Value
from games.language.types import PROPOSAL
from games.proposals.models import Status
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.life_cycle import time_the_close
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.posts import ScriptPosts


class Closings:
    """The votes that one run ends. Each is counted once the run, and whatever set it off, is over."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.numbers: list[int] = []

    def in_words(self) -> list[str]:
        return [f"The vote on proposal {number} ends." for number in self.numbers]

    def carry_out(self, turn: Turn) -> None:
        # A ballot of several proposals closes as one, and no script can touch a vote on a keeper.
        votes = turn.game.proposals.filter(kind=AMENDMENT, status=Status.OPEN, on_ballot=None, closes_at__gt=turn.now)
        for proposal in votes.filter(number__in=self.numbers).order_by("number"):
            proposal.closes_at = turn.now
            proposal.save(update_fields=["closes_at"])
            time_the_close(turn, proposal)
            turn.store(ScriptPosts).note(self.draft.cause, f"Rule {self.draft.cause.rule} ends the vote on {proposal}.")


def _close_voting(draft: Draft, given: Mapping[str, Value]) -> None:
    proposal = values.as_ref(given["proposal"], PROPOSAL)
    draft.budget.spend_changes()
    numbers = draft.deeds(Closings).numbers
    if draft.read(proposal, "status") == Status.OPEN and proposal.key not in numbers:
        numbers.append(int(proposal.key))


CALLS["close_voting"] = _close_voting
