"""Counting a ballot, scoring it and carrying it out, in pieces that are each short.

All of it is counted before any is scored, and all is scored before any is carried out. Between pieces, the tables and
`BallotClose.place` say how far it has got. Each proposal stays open until all are scored, as their formulas must see it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Least

from games.engine.actions.turn import Turn
from games.engine.record import facts
from games.engine.settings.definitions import Settings
from games.engine.text import markup
from games.ledger import amounts
from games.proposals.models import Ballot, ClosedBallot, Proposal, Status
from games.proposals.procedure.holds import carry_out, release_one
from games.proposals.settings import NEWCOMERS_VOTE, RESOLUTION, Resolution, Schedule
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting.life_cycle import take_count
from games.proposals.voting.outcomes import conclude, leave_to_a_keeper, show_status, unseal
from games.proposals.voting.vote_counter import VoteCounter

# How many proposals are counted, or scored, in one piece.
TOGETHER = 5


@dataclass
class BallotClose:
    turn: Turn
    schedule: str
    # The number of the ballot's turn or week.
    number: int
    # The number of the last proposal that was carried out, or 0. It is None until the results have been given.
    carried_out: int | None = None

    @property
    def place(self) -> str:
        carried_out = "" if self.carried_out is None else self.carried_out
        return f"{self.schedule}/{self.number}/{carried_out}"

    @property
    def share_done(self) -> float:
        """By the proposals that have been carried out, which is most of the work."""
        if not self.carried_out:
            return 0
        numbers = [result["number"] for result in self.record.results]
        return sum(number <= self.carried_out for number in numbers) / len(numbers)

    @classmethod
    def from_place(cls, turn: Turn, place: str) -> "BallotClose":
        schedule, number, carried_out = place.split("/")
        return cls(turn, schedule, int(number), int(carried_out) if carried_out else None)

    @cached_property
    def record(self) -> ClosedBallot:
        return self.turn.game.closed_ballots.get(number=self.number)

    @property
    def _open(self) -> QuerySet[Proposal]:
        on_it = self.turn.game.proposals.filter(status=Status.OPEN, on_ballot=self.number)
        return on_it.defer("text", "html").order_by("number")

    def begin(self, name: str) -> None:
        turn = self.turn
        self.record = turn.game.closed_ballots.create(
            number=self.number, name=name, post=turn.post.number, closed_at=turn.now, results=[]
        )
        unseal(turn, *self._open.only("game", "sealed_posts"))
        self._open.update(sealed_posts=[])

    def do_a_piece(self) -> bool:
        """Gives whether there was any left to do."""
        if self.carried_out is not None:
            return self._carry_one_out(self.carried_out)
        if uncounted := self._next(self._open.filter(counted_as="")):
            self._count(uncounted)
        elif unscored := self._next(self._open.filter(decided_post=None)):
            self._score(unscored)
        else:
            self._give_the_results()
        return True

    def _next(self, proposals: QuerySet[Proposal]) -> list[Proposal]:
        return list(proposals.prefetch_related("ballots", "changes")[:TOGETHER])

    def _count(self, proposals: list[Proposal]) -> None:
        turn = self.turn
        counter = VoteCounter(turn.game, turn.now)
        is_a_turns = self.schedule == Schedule.BATCH.value
        for proposal in proposals:
            if is_a_turns:
                proposal.terms = _terms_at_the_close(turn, proposal)
                proposal.stored_terms = proposal.terms.rows
            outcome = take_count(turn, proposal, counter)
            words = outcome.label
            counted = counter.count(proposal)
            figures = {name: amounts.figures(getattr(counted, name)) for name in ("yes", "no", "abstain")}
            if proposal.terms.get(RESOLUTION) is Resolution.MANUAL:
                leave_to_a_keeper(turn, proposal, outcome)
                words = "For a keeper to declare"
            elif outcome is Status.NO_QUORUM and is_a_turns:
                hold_over(turn, proposal)
                words = "No quorum, so held over"
            else:
                proposal.counted_as = outcome
                proposal.save(update_fields=["counted_as", "final_tally", "stored_terms"])
            self.record.results.append({"number": proposal.number, **figures, "outcome": words, "scoring": []})
        self.record.save(update_fields=["results"])

    def _score(self, proposals: list[Proposal]) -> None:
        turn = self.turn
        decided = [(proposal, Status(proposal.counted_as)) for proposal in proposals]
        working = conclude(turn, decided, VoteCounter(turn.game, turn.now))
        for proposal in proposals:
            proposal.save(update_fields=["decided_post", "awards"])
        for result in self.record.results:
            result["scoring"] = working.get(result["number"], result["scoring"])
        self.record.save(update_fields=["results"])

    def _give_the_results(self) -> None:
        turn = self.turn
        decided = list(self._open.only("game", "author", "post", "counted_as"))
        for proposal in decided:
            proposal.status = proposal.counted_as
        self._open.update(status=F("counted_as"), counted_as="", closes_at=Least("closes_at", Value(turn.now)))
        show_status(turn, *decided)
        turn.posts[0].text += f"\n\n{_in_markdown(self.record.results)}"
        self.carried_out = 0

    def _carry_one_out(self, last: int) -> bool:
        """A proposal that was held for the last one goes before the next on the ballot."""
        yet_to_come = [result["number"] for result in self.record.results if result["number"] > last]
        if last and release_one(self.turn, yet_to_come):
            return True
        if not yet_to_come:
            return False
        self.carried_out = yet_to_come.pop(0)
        carry_out(self.turn, self.turn.game.proposals.get(number=self.carried_out), yet_to_come)
        return True


def _in_markdown(results: list[dict[str, Any]]) -> str:
    rows = []
    working = []
    for each in results:
        name = f"Proposal {each['number']}"
        rows.append([name, each["yes"], each["no"], each["abstain"], each["outcome"]])
        working += [f"- {name}: {markup.literal(line)}." for line in each["scoring"]]
    table = markup.table(["Proposal", "Yes", "No", "Abstain", "Outcome"], rows)
    return "\n".join([table, "", *working]).rstrip()


def _terms_at_the_close(turn: Turn, proposal: Proposal) -> Settings:
    """A turn's whole ballot is counted alike, under today's settings. Who could vote was settled when it opened."""
    today = [row for row in KINDS[AMENDMENT].terms_under(turn.settings).rows if row[0] != NEWCOMERS_VOTE.key]
    return Settings([*today, *proposal.terms.only([NEWCOMERS_VOTE]).rows])


def hold_over(turn: Turn, proposal: Proposal) -> None:
    Ballot.objects.filter(proposal=proposal).delete()
    proposal.status = Status.WAITING
    proposal.counted_as = ""
    proposal.stored_terms = []
    proposal.on_ballot = None
    proposal.opened_at = None
    proposal.opened_post = None
    proposal.closes_at = None
    proposal.final_tally = None
    proposal.save()
    turn.vouch(facts.COUNT, proposal.number, "")
    turn.vouch(facts.OUTCOME, proposal.number, "")
    show_status(turn, proposal)
