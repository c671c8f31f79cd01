"""What a decided proposal earns, and the part of each score that is set at a turn's end."""

import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q

from games.engine.actions.turn import Turn
from games.engine.models import Member
from games.engine.record import facts
from games.engine.settings.definitions import Setting, Settings
from games.engine.text.words import listed
from games.language.formulas import Formula
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS, TURN_PART, USUAL_SCORE, called, is_members_number
from games.ledger.life_cycle import resets
from games.ledger.reading import member_formulas
from games.ledger.store import Store, store_of
from games.proposals.models import Ballot, Choice, Proposal, Status
from games.proposals.scripting import proposal_ref
from games.proposals.settings import (
    FOR_ADOPTION,
    FOR_DEFEAT,
    FOR_OPPOSING,
    FOR_PROPOSING,
    SCORED_IN,
    SHARING,
)
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.vote_counter import VoteCounter
from games.scripts.formulas import in_game


def score_tracker(settings: Settings) -> str | None:
    numbers = [name for name in settings.all_of(TRACKERS) if is_members_number(settings, name)]
    name = settings.get(SCORED_IN) or (numbers[0] if len(numbers) == 1 else USUAL_SCORE)
    return name if name in numbers else None


def arithmetic(formula: Formula, values: Mapping[str, Fraction], result: Fraction) -> str:
    """The formula with its names filled in, and what it comes to."""

    def value_of(name: re.Match[str]) -> str:
        return amounts.figures(values[name[0]]) if name[0] in values else name[0]

    filled = re.sub(r"(?<![\w.])[A-Za-z_]\w*", value_of, formula.text)
    if filled == amounts.figures(result):
        return filled
    return f"{filled} = {amounts.figures(result)}"


class Scorer:
    """Scores under the settings in force when it is made. A former member gains and loses nothing.

    A corrected outcome is scored as of the post that first decided it: what has been wiped since is not paid afresh.
    """

    def __init__(self, store: Store, counter: VoteCounter, proposals: list[Proposal], as_of: int | None = None) -> None:
        self.as_of = as_of
        # Why a member got less than the arithmetic says.
        self.remarks: list[str] = []
        self.store = store
        self.counter = counter
        self.settings = store.turn.settings
        self.tracker = score_tracker(self.settings) or ""
        self.proposals = proposals

    @cached_property
    def members(self) -> dict[int, Member]:
        """Those whom the proposals could pay."""
        opposing = Ballot.objects.filter(
            proposal__in=self.proposals, choice__in=[Choice.NO, Choice.FOLLOW, Choice.ENDORSE]
        )
        keys = {proposal.author_id for proposal in self.proposals} | set(opposing.values_list("member", flat=True))
        names = {name for proposal in self.proposals for name in proposal.shared_with}
        members = list(self.store.game.members.current().filter(Q(pk__in=keys) | Q(name__in=names)))
        self.store.preload(members)
        return {member.pk: member for member in members}

    def score(self, proposal: Proposal) -> list[str]:
        """Gives a line of arithmetic for each award. The caller saves the proposal."""
        if not self.tracker or proposal.kind != AMENDMENT or proposal.status not in (Status.ADOPTED, Status.REJECTED):
            return []
        lines = [self._to_author(proposal, FOR_PROPOSING, "Made")]
        if proposal.status == Status.ADOPTED:
            lines.append(self._to_author(proposal, FOR_ADOPTION, "Adoption of"))
            lines.append(self._to_opponents(proposal))
        else:
            lines.append(self._to_author(proposal, FOR_DEFEAT, "Defeat of"))
        lines += dict.fromkeys(self.remarks)
        self.remarks = []
        return [line for line in lines if line]

    def _amount(self, proposal: Proposal, setting: Setting[Formula]) -> tuple[Fraction, str]:
        formula = in_game(self.store.game, self.settings, setting, proposal=proposal_ref(proposal))
        values = vars(self.counter.count(proposal))
        amount = amounts.rounded(formula.value(values), self.store.trackers[self.tracker].places)
        return amount, arithmetic(formula, values, amount)

    def _to_opponents(self, proposal: Proposal) -> str:
        if FOR_OPPOSING not in self.settings:
            return ""
        amount, working = self._amount(proposal, FOR_OPPOSING)
        reason = f"Opposed {proposal}: {working}"
        paid = []
        for ballot, choice in self.counter.choices(proposal):
            member = self.members.get(ballot.member_id)
            if member and choice == Choice.NO and self._pay(proposal, member, amount, FOR_OPPOSING, reason):
                paid.append(member)
        if not paid:
            return ""
        each = " each" if len(paid) > 1 else ""
        return f"{working} {self._unit(amount)}{each} to {listed(paid)}, for opposing it"

    def _unit(self, amount: Fraction) -> str:
        return amounts.unit(amount, self.store.called(self.tracker))

    def _to_author(self, proposal: Proposal, setting: Setting[Formula], why: str) -> str:
        if setting not in self.settings or proposal.author_id is None:
            return ""
        amount, working = self._amount(proposal, setting)
        reason = f"{why} {proposal}: {working}"
        sharers = []
        if setting is FOR_ADOPTION and amount > 0 and self.settings.get(SHARING):
            sharers = proposal.shared_with
        if sharers:
            reason += f", shared {len(sharers) + 1} ways"
        own, each = amounts.shares(amount, len(sharers), self.store.trackers[self.tracker].places)
        by_name = {member.name: member for member in self.members.values()}
        due: list[tuple[Member | None, Fraction, Setting[Any]]] = [(self.members.get(proposal.author_id), own, setting)]
        due += [(by_name.get(name), each, SHARING) for name in sharers]
        paid = {}
        for member, share, cited in due:
            if member and self._pay(proposal, member, share, cited, reason):
                paid[member] = share
        if not paid:
            return ""
        if not sharers:
            return f"{working} {self._unit(amount)} to {listed(paid)}"
        shares = [f"{amounts.figures(share)} to {member}" for member, share in paid.items()]
        return f"{working} {self._unit(amount)}, shared: {listed(shares)}"

    def _pay(self, proposal: Proposal, member: Member, amount: Fraction, cited: Setting[Any], reason: str) -> bool:
        if amount and self.as_of:
            cause = resets.wiped_since(self.store.game, member, self.tracker, self.as_of)
            if cause:
                self.remarks.append(f"{member} is not scored afresh, since {cause}")
                return False
        paid = self.store.add(member, self.tracker, amount, self.settings.rule(cited), reason, stop=True)
        if paid != amount:
            self.remarks.append(self.store.why_stopped(member, self.tracker))
        if paid:
            proposal.awards.append([member.name, self.tracker, amounts.figures(paid), self.settings.rule(cited)])
        return bool(amount)


def first_decided_in(proposal: Proposal) -> int | None:
    """Each correction moves `decided_post` on, so the first outcome is found by the fact that its post states."""
    fact = facts.OUTCOME.format(proposal.number)
    since = proposal.opened_post or proposal.post
    posts = proposal.game.posts.filter(number__gte=since, facts__has_key=fact).order_by("number")
    for number, stated in posts.values_list("number", "facts"):
        if stated[fact]:
            return number
    return None


def take_back(store: Store, proposal: Proposal) -> None:
    """Notes what each member gives back or gets back."""
    paid = store.game.members.current().filter(name__in=[name for name, *_ in proposal.awards])
    members = {member.name: member for member in paid}
    store.preload(members.values())
    since = proposal.decided_post or 0
    reason = f"The outcome of {proposal} was corrected"
    for name, tracker, amount, rule in proposal.awards:
        if name in members and is_members_number(store.turn.settings, tracker):
            store.turn.note(store.take_back(members[name], tracker, Fraction(amount), since, rule, reason))
    proposal.awards = []


def note_the_totals(turn: Turn) -> None:
    """Under the actor's post, for each value that it changed more than once."""
    post = turn.posts[0]
    changes = defaultdict(list)
    for entry in turn.game.entries.filter(post=post.number, words__isnull=True).select_related("member"):
        changes[entry.member, entry.tracker].append(entry)
    for (member, tracker), entries in changes.items():
        total = sum((entry.change for entry in entries), Fraction(0))
        if len(entries) > 1 and total:
            moved = f"{'gains' if total > 0 else 'loses'} {amounts.of(abs(total), called(turn.settings, tracker))}"
            now = amounts.figures(amounts.unscaled(entries[-1].millionths))
            post.notes.append(f"In all, {member or 'the game'} {moved}, and has {now}.")


class TurnPart(NamedTuple):
    member: str
    working: str
    changed: bool


def set_turn_parts(turn: Turn) -> list[TurnPart]:
    """Gives each member's, in the order of joining. With the formula repealed, the part goes to 0."""
    game = turn.game
    tracker = score_tracker(turn.settings)
    if tracker is None:
        return []
    before = dict(game.holdings.filter(tracker=tracker).exclude(turn_part=0).values_list("member", "turn_part"))
    if TURN_PART not in turn.settings and not before:
        return []
    formula = turn.settings.get(TURN_PART) or Formula.parse("0")
    parts: dict[int, tuple[int, str]] = {}
    for values, result, members in member_formulas.for_everyone(game, TURN_PART):
        part = amounts.rounded(result, turn.settings[TRACKERS[tracker]].places)
        parts |= dict.fromkeys(members, (amounts.scaled(part), arithmetic(formula, values, part)))
    changed = {key for key, (millionths, _) in parts.items() if millionths != before.get(key, 0)}
    rule = turn.settings.rule(TURN_PART) or turn.settings.rule(TRACKERS[tracker])
    store = store_of(turn)
    with store.unreported():
        moving = list(game.members.current().filter(pk__in=changed))
        store.preload(moving)
        for member in moving:
            millionths, working = parts[member.pk]
            old_part = store.turn_part(member, tracker)
            reason = f"The part set each turn was {amounts.figures(old_part)}, and is {working}"
            difference = amounts.unscaled(millionths) - old_part
            added = store.add_exactly(member, tracker, difference, rule, reason, stop=True)
            store.set_turn_part(member, tracker, old_part + added)
    names = game.members.current().values_list("pk", "name")
    return [TurnPart(name, parts[key][1], key in changed) for key, name in names]
