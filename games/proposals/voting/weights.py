"""What a ballot weighs, where a tracker or a formula says so."""

from fractions import Fraction
from functools import cached_property

from games.engine import limits
from games.engine.models import Game, Member
from games.language.formulas import Formula
from games.ledger import amounts
from games.ledger.declarations.trackers import is_members_number
from games.ledger.reading.values import Values
from games.proposals.models import Proposal
from games.proposals.scripting import proposal_ref
from games.proposals.settings import STRENGTH, WEIGHT
from games.proposals.voting.secret_terms import reads_a_secret
from games.scripts.formulas import FormulaInGame
from games.scripts.world.player_words import member_ref
from games.scripts.world.reader import GameReader

ONE = Formula.parse("1")


def is_weighed(proposal: Proposal) -> bool:
    return STRENGTH in proposal.terms or WEIGHT in proposal.terms


class Weights:
    """Weighs ballots on any number of a game's proposals, at one moment. A debt weighs nothing, and not less."""

    def __init__(self, game: Game, *, for_readers: bool = False) -> None:
        self.game = game
        self.for_readers = for_readers
        self._are_secret: dict[int, bool] = {}
        self.values = Values(game)
        self._formulas: dict[int, FormulaInGame] = {}
        self._totals: dict[str, dict[str, Fraction]] = {}
        # By the proposal's number and the member's key, so that each is worked out, and paid for in steps, once.
        self._strengths: dict[tuple[int, int], Fraction] = {}

    @cached_property
    def _members(self) -> dict[int, Member]:
        return {member.pk: member for member in self.values.members}

    @cached_property
    def _reader(self) -> GameReader:
        return GameReader(self.game, self.game.settling_at or self.game.now(), store=self.values)

    def are_secret(self, proposal: Proposal) -> bool:
        """If so, readers see its ballots unweighed until the close."""
        if proposal.number not in self._are_secret:
            self._are_secret[proposal.number] = reads_a_secret(proposal, STRENGTH)
        return self._are_secret[proposal.number]

    def of(self, proposal: Proposal, voter: int) -> Fraction | None:
        """None where ballots are not weighed. The voter goes by their key."""
        has_strength = STRENGTH in proposal.terms
        if not (has_strength or is_members_number(self.game.settings, proposal.terms.get(WEIGHT))):
            return None
        if self.for_readers and self.are_secret(proposal):
            return None
        member = self._members.get(voter)
        if member is None:
            return Fraction(0)
        if not has_strength:
            return max(Fraction(0), self.values.count(member, proposal.terms[WEIGHT]))
        if (proposal.number, voter) not in self._strengths:
            within_bounds = min(max(Fraction(0), self._strength(proposal, member)), Fraction(limits.LARGEST_NUMBER))
            self._strengths[proposal.number, voter] = amounts.rounded(within_bounds, limits.DECIMAL_PLACES)
        return self._strengths[proposal.number, voter]

    def _strength(self, proposal: Proposal, member: Member) -> Fraction:
        formula = proposal.terms[STRENGTH]
        if formula.text not in self._totals:
            self._totals[formula.text] = self.values.for_formula(None, formula.names)
        totals = self._totals[formula.text]
        flat = totals | self.values.for_formula(member, formula.names.difference(totals))
        # A flat name that has gone would count as 0, and if no ballot had any weight, no proposal could mend that.
        if formula.is_flat and flat.keys() >= formula.names:
            return formula.value(flat)
        if proposal.number not in self._formulas:
            rule = proposal.terms.rule(STRENGTH)
            self._formulas[proposal.number] = FormulaInGame(self.game, STRENGTH.label, rule, formula, ONE, self._reader)
        subjects = {"me": member_ref(member), "proposal": proposal_ref(proposal)}
        return self._formulas[proposal.number].value(subjects, flat)
