"""Why a proposal came out as it did, where its tally does not say."""

from enum import Enum

from django.db.models import OuterRef, QuerySet, Subquery

from games.engine.actions.turn import CLERK
from games.engine.models import Post
from games.engine.text.words import counted, listed
from games.proposals.models import Proposal, Status
from games.proposals.settings import QUORUM
from games.proposals.voting import vote_counter
from games.proposals.voting.tally import Tally

VETOED = "vetoed"


class DecidedBy(Enum):
    COUNT = "count"
    VETO = "veto"
    DECLARATION = "declaration"
    CORRECTION = "correction"
    WITHDRAWAL = "withdrawal"
    AUTHORS_NO = "authors_no"
    AUTHOR_LEAVING = "author_leaving"


ACTIONS_THAT_DECIDE = {
    "veto": DecidedBy.VETO,
    "declare": DecidedBy.DECLARATION,
    "correct-outcome": DecidedBy.CORRECTION,
    "withdraw": DecidedBy.WITHDRAWAL,
    "vote": DecidedBy.AUTHORS_NO,
}
IN_WORDS = {
    DecidedBy.VETO: "The leader vetoed it, which rejects it whatever its votes.",
    DecidedBy.DECLARATION: "A keeper declared this outcome.",
    DecidedBy.CORRECTION: "A keeper set this outcome, by a correction.",
    DecidedBy.WITHDRAWAL: "Its author withdrew it.",
    DecidedBy.AUTHORS_NO: "Its author voted no, which withdraws it.",
    DecidedBy.AUTHOR_LEAVING: "It was still inactive when its author left the game.",
}


def with_deciding_action(proposals: QuerySet[Proposal]) -> QuerySet[Proposal]:
    """What `decided_by` reads. The deciding post can be one of the clerk's that follows the action's own."""
    posts = Post.objects.filter(game=OuterRef("game"), number__lte=OuterRef("decided_post")).exclude(action=CLERK)
    return proposals.annotate(deciding_action=Subquery(posts.order_by("-number").values("action")[:1]))


def decided_by(proposal: Proposal) -> DecidedBy | None:
    """For one that came from `with_deciding_action`."""
    if proposal.is_undecided:
        return None
    otherwise = DecidedBy.AUTHOR_LEAVING if proposal.status == Status.WITHDRAWN else DecidedBy.COUNT
    return ACTIONS_THAT_DECIDE.get(proposal.deciding_action, otherwise)  # type: ignore[attr-defined]


def label_of(proposal: Proposal) -> str:
    """The word on its badge."""
    if proposal.is_undecided and not proposal.active:
        return "inactive"
    return VETOED if decided_by(proposal) is DecidedBy.VETO else proposal.status


def explained(proposal: Proposal) -> str:
    how = decided_by(proposal)
    if how is None:
        return ""
    if not proposal.stored_terms or proposal.final_tally is None:
        return IN_WORDS.get(how, "")
    tally = Tally.of(proposal.final_tally)
    if vote_counter.reads_the_game(proposal):
        return IN_WORDS.get(how) or _in_words(proposal, tally, Status(proposal.status), [])
    if how is DecidedBy.COUNT:
        return count_explained(proposal, tally)
    by_the_count = vote_counter.outcome_of(proposal, tally)
    if how in (DecidedBy.DECLARATION, DecidedBy.CORRECTION) and by_the_count != proposal.status:
        return f"{IN_WORDS[how]} By the clerk's count it would have been: {by_the_count.label.lower()}."
    return IN_WORDS[how]


def count_explained(proposal: Proposal, tally: Tally) -> str:
    """Empty where the larger side has simply won."""
    thresholds = zip(vote_counter.threshold_settings(proposal), vote_counter.thresholds(proposal), strict=True)
    unmet = [proposal.terms.rule(setting) for setting, formula in thresholds if not formula.holds(vars(tally))]
    return _in_words(proposal, tally, vote_counter.outcome_of(proposal, tally), unmet)


def _in_words(proposal: Proposal, tally: Tally, outcome: Status, unmet: list[str | None]) -> str:
    """`unmet` are the rules whose thresholds it fell short of, where those are known."""
    turnout = f"{tally.ballots} of the {counted(int(tally.members), 'member')} voted"
    if outcome is Status.NO_QUORUM:
        return f"{turnout}, which is not a quorum{_under([proposal.terms.rule(QUORUM)])}."
    settings = vote_counter.threshold_settings(proposal)
    if outcome is Status.REJECTED and tally.yes > tally.no:
        return f"{turnout}. More yes than no was not enough{_under(unmet)}."
    if outcome is Status.ADOPTED and tally.yes <= tally.no:
        return f"It did not need more yes than no{_under([proposal.terms.rule(settings[0])])}."
    return ""


def _under(rules: list[str | None]) -> str:
    named = [f"rule {number}" for number in dict.fromkeys(rules) if number]
    return f" under {listed(named)}" if named else ""
