"""A proposal's ballots as a tally, and the tally as an outcome."""

from collections import defaultdict
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from games.engine.models import Game, Member
from games.engine.settings.definitions import Setting
from games.language.formulas import Formula
from games.ledger import amounts
from games.proposals.models import Ballot, Choice, Proposal, ScheduleState, Status
from games.proposals.scripting import proposal_ref
from games.proposals.settings import (
    ALSO_NEEDS,
    CLOSES_EARLY_WHEN,
    FOLLOWING,
    NEWCOMERS_VOTE,
    QUORUM,
    STRENGTH,
    TRANSMUTES_WHEN,
)
from games.proposals.vote_kinds import KINDS
from games.proposals.voting import ballot_choices, tally
from games.proposals.voting.secret_terms import reads_a_secret
from games.proposals.voting.tally import Tally
from games.proposals.voting.weights import Weights
from games.scripts.formulas import in_game

MAJORITY = Formula.parse("yes > no")
ALWAYS = Formula.parse("1")


class VoteCounter:
    """Counts any number of a game's proposals at one moment, reading the members and their weights once."""

    def __init__(self, game: Game, now: datetime, *, for_readers: bool = False) -> None:
        self.game = game
        self.now = now
        self.weights = Weights(game, for_readers=for_readers)
        self._steps_before = game.formula_steps

    @property
    def steps(self) -> int:
        """Those that formulas have taken since it was made."""
        return self.game.formula_steps - self._steps_before

    @cached_property
    def _roll(self) -> list[tuple[int, int | None, int | None, bool]]:
        return list(self.game.members.current().order_by().values_list("pk", "joined_post", "holiday_post", "inactive"))

    @cached_property
    def _available(self) -> dict[int, bool]:
        return {key: holiday is None and not inactive for key, _, holiday, inactive in self._roll}

    def electorate(self, proposal: Proposal) -> dict[int, bool]:
        """Whether each member who may vote on it is active, by key. Nobody else counts in its formulas."""
        if proposal.terms.get(NEWCOMERS_VOTE) is not False:
            return self._available
        return {key: self._available[key] for key, joined, *_ in self._roll if not proposal.is_too_new(joined)}

    @cached_property
    def state(self) -> ScheduleState:
        return ScheduleState.of(self.game)

    @cached_property
    def leader(self) -> Member | None:
        return self.state.leader

    def weight(self, proposal: Proposal, ballot: Ballot) -> Fraction | None:
        """None where ballots are not weighed."""
        if proposal.final_tally is not None:
            return None if ballot.millionths is None else amounts.unscaled(ballot.millionths)
        return self.weights.of(proposal, ballot.member_id)

    def leader_of(self, proposal: Proposal) -> int | None:
        """The key of the member whom its ballots can follow."""
        leader = self.leader if proposal.terms.get(FOLLOWING) else None
        return leader.pk if leader else None

    def led(self, proposal: Proposal) -> str:
        """What following the leader counts as: an abstention, if they have not voted."""
        if proposal.final_tally is not None:
            return str(proposal.final_tally.get(ballot_choices.LED, Choice.ABSTAIN))
        leader = self.leader_of(proposal)
        if leader is None:
            return Choice.ABSTAIN.value
        return str(ballot_choices.counted_as(proposal, proposal.ballots.all(), leader).get(leader, Choice.ABSTAIN))

    def choices(self, proposal: Proposal) -> list[tuple[Ballot, str]]:
        """Each ballot with what it counts as."""
        ballots = list(proposal.ballots.all())
        leader = self.leader_of(proposal) if proposal.final_tally is None else None
        counted = ballot_choices.counted_as(proposal, ballots, leader)
        return [(ballot, counted[ballot.member_id]) for ballot in ballots]

    def count(self, proposal: Proposal) -> Tally:
        if proposal.final_tally is not None:
            return Tally.of(proposal.final_tally)
        sums: dict[str, Fraction | int] = defaultdict(int)
        electorate = self.electorate(proposal)
        for ballot, choice in self.choices(proposal):
            weight = self.weight(proposal, ballot)
            sums[choice] += 1 if weight is None else weight
            sums["ballots"] += 1
            if electorate.get(ballot.member_id):
                sums[f"active_{choice}"] += 1
        pauses = self.game.pauses
        open_for = pauses.to_play(self.game.paused_at or self.now) - pauses.to_play(proposal.opened_at or self.now)
        if KINDS[proposal.kind].beyond_keepers:
            open_for = self.now - (proposal.opened_at or self.now)
        sums |= {
            "members": len(electorate),
            "active": sum(electorate.values()),
            "hours_open": max(Fraction(0), tally.hours(open_for)),
            "number": proposal.number,
            "circuit": self.state.circuit,
            "to_mutable": any(change.kind.makes_mutable for change in proposal.changes.all()),
        }
        return Tally.of(sums)


def threshold_settings(proposal: Proposal) -> list[Setting[Formula]]:
    """All of them must be met. One that transmutes and does more besides has the threshold of each."""
    passes = KINDS[proposal.kind].passes_when
    also = [ALSO_NEEDS] if ALSO_NEEDS in proposal.terms else []
    if TRANSMUTES_WHEN not in proposal.terms:
        return [passes, *also]
    transmuting = [change.kind.transmutes for change in proposal.changes.all()]
    if not any(transmuting):
        return [passes, *also]
    if all(transmuting):
        return [TRANSMUTES_WHEN, *also]
    return [passes, TRANSMUTES_WHEN, *also]


def worked_out(proposal: Proposal, setting: Setting[Formula]) -> Formula | None:
    """One of its terms, ready to be given a tally. One that faults must still let the vote be decided."""
    if setting not in proposal.terms:
        return None
    if setting is CLOSES_EARLY_WHEN:
        return in_game(proposal.game, proposal.terms, setting)
    fallback = ALWAYS if setting is QUORUM else MAJORITY
    return in_game(proposal.game, proposal.terms, setting, fallback, proposal=proposal_ref(proposal))


def thresholds(proposal: Proposal) -> list[Formula]:
    return [formula for setting in threshold_settings(proposal) if (formula := worked_out(proposal, setting))]


def reads_the_game(proposal: Proposal) -> bool:
    """If so, its outcome cannot be worked out again from its tally once the game has moved on."""
    deciding = [*threshold_settings(proposal), QUORUM]
    return any(not proposal.terms[setting].is_flat for setting in deciding if setting in proposal.terms)


def hangs_on_a_secret(proposal: Proposal) -> bool:
    return reads_a_secret(proposal, *threshold_settings(proposal), QUORUM, STRENGTH)


def outcome_of(proposal: Proposal, counted: Tally) -> Status:
    return Status(tally.outcome(counted, thresholds(proposal), worked_out(proposal, QUORUM)))


def in_words(counted: Tally) -> str:
    abstaining = f", {amounts.figures(counted.abstain)} abstaining" if counted.abstain else ""
    return f"{amounts.figures(counted.yes)} yes, {amounts.figures(counted.no)} no{abstaining}"
