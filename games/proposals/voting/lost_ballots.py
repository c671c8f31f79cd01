"""Secret ballots do not come with a download or a practice copy, so each vote that had any starts again."""

from games.engine.actions.turn import Turn
from games.engine.events import GameCopied, GameImported
from games.engine.listeners import on
from games.engine.text.words import capitalised, stamp
from games.proposals.models import UNFINISHED, Ballot, Change, Choice, Proposal, ScheduleState, Status
from games.proposals.procedure.dependencies import NOTHING_SEEN, builds_on_hidden_words
from games.proposals.schedules.batch import ask_for_ballots, on_the_ballot
from games.proposals.settings import AUTHORS_VOTE, PERIOD
from games.proposals.vote_kinds import KINDS
from games.proposals.voting.actions import vote, vote_on_ballot
from games.proposals.voting.life_cycle import VOTING, keep_own_clock


def _secret_votes(turn: Turn) -> list[Proposal]:
    open_ones = turn.game.proposals.filter(status=Status.OPEN).select_related("author").order_by("number")
    return [each for each in open_ones if each.is_secret]


@on(GameCopied)
def leave_secret_ballots_behind(turn: Turn, _: GameCopied) -> None:
    Ballot.objects.filter(proposal__in=_secret_votes(turn)).delete()
    # Their posts came without their words, so they stay sealed for good.
    turn.game.proposals.update(sealed_posts=[])
    Change.objects.filter(proposal__in=turn.game.proposals.filter(UNFINISHED, hidden=True)).delete()
    for proposal in turn.game.proposals.exclude(depends_on=[]).defer("text", "html"):
        if builds_on_hidden_words(proposal):
            proposal.changes.update(**NOTHING_SEEN)


@on(GameCopied)
@on(GameImported)
def vote_again(turn: Turn, _: object) -> None:
    emptied = [each for each in _secret_votes(turn) if not each.ballots.exists()]
    lost = [each for each in emptied if _had_ballots(turn, each)]
    for proposal in emptied:
        _assume_the_authors_vote(proposal)
    for proposal in lost:
        if not proposal.on_ballot:
            _restart_the_vote(turn, proposal)
    if any(proposal.on_ballot for proposal in lost):
        _restart_the_ballot(turn, ScheduleState.of(turn.game))


@on(GameCopied)
@on(GameImported)
def tell_of_hidden_changes(turn: Turn, _: object) -> None:
    for proposal in turn.game.proposals.filter(UNFINISHED, hidden=True).order_by("number"):
        latest = turn.game.posts.filter(number=[proposal.post, *proposal.edit_posts][-1])
        if latest.filter(salt="").exists():
            turn.note(f"{capitalised(str(proposal))} is hidden, so its words and any changes were left behind.")


def _had_ballots(turn: Turn, proposal: Proposal) -> bool:
    """A sealed post that came without its words still shows who voted, and a vote's own due shows on what."""
    voting = turn.game.posts.filter(action__in=[vote.name, vote_on_ballot.name], number__gt=proposal.opened_post or 0)
    wordless = voting.filter(sealed=True, salt="")
    if proposal.on_ballot:
        return wordless.exists()
    due = VOTING.rows(turn).filter(subject=str(proposal.number)).first()
    return due is not None and wordless.filter(author__name__in=due.excused).exists()


def _assume_the_authors_vote(proposal: Proposal) -> None:
    author = proposal.author
    opened = proposal.opened_post or 0
    # One who has left since lost that ballot, even if they came back.
    if proposal.terms.get(AUTHORS_VOTE) and author and author.is_member and (author.joined_post or 0) < opened:
        proposal.ballots.create(member=author, choice=Choice.YES, post=opened, assumed=True)


def _restart_the_vote(turn: Turn, proposal: Proposal) -> None:
    """It keeps the terms with which it opened."""
    kind = KINDS[proposal.kind]
    now = turn.game.now()
    # A vote on a keeper runs on through a pause, and any other is moved on when the pause ends.
    start = now if kind.beyond_keepers else turn.game.paused_at or now
    proposal.opened_at = now
    proposal.closes_at = start + proposal.terms[kind.period]
    proposal.save(update_fields=["opened_at", "closes_at"])
    keep_own_clock(turn, proposal)
    turn.note(f"The secret ballots on {proposal} were left behind. {_starts_again(turn, proposal)}")


def _restart_the_ballot(turn: Turn, state: ScheduleState) -> None:
    first = on_the_ballot(state)[0]
    now = turn.game.now()
    state.ends_at = (turn.game.paused_at or now) + first.terms[PERIOD]
    first.closes_at = state.ends_at
    state.save(update_fields=["ends_at"])
    on_the_ballot(state).update(opened_at=now, closes_at=state.ends_at)
    ask_for_ballots(turn, state)
    turn.note(f"The secret ballots of {state} were left behind. {_starts_again(turn, first)}")


def _starts_again(turn: Turn, proposal: Proposal) -> str:
    if turn.game.paused_at and not KINDS[proposal.kind].beyond_keepers:
        return "Its vote starts again, with its whole period, when play resumes. Everyone must vote afresh."
    return f"Its vote starts again, and everyone must vote afresh by {stamp(proposal.closes_at or turn.now)}."
