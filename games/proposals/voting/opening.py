"""Entering a proposal, and opening its vote."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Max

from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.record import facts
from games.engine.text import markup
from games.engine.text.words import stamp
from games.proposals.models import Ballot, Choice, Proposal, Status
from games.proposals.settings import (
    AUTHORS_VOTE,
    CLOSES_EARLY_WHEN,
    FIRST_NUMBER,
)
from games.proposals.vote_kinds import KINDS, Kind
from games.proposals.voting import expected_close
from games.proposals.voting.life_cycle import keep_own_clock, move_the_queue_up
from games.proposals.voting.outcomes import show_status


def enter(turn: Turn, kind: Kind, title: str, text: str) -> Proposal:
    proposal = unsaved(turn, kind, title, text, next_number(turn.game))
    proposal.author = turn.member
    proposal.save()
    return proposal


def unsaved(turn: Turn, kind: Kind, title: str, text: str, number: int) -> Proposal:
    html = markup.rendered(text, turn.game)
    return Proposal(
        game=turn.game, number=number, kind=kind.name, post=turn.post.number, title=title, text=text, html=html
    )


def next_number(game: Game) -> int:
    last: int = game.proposals.aggregate(last=Max("number", default=0))["last"]
    return max(last + 1, game.settings.get(FIRST_NUMBER) or 1)


def open_vote(turn: Turn, proposal: Proposal) -> None:
    open_votes(turn, [proposal])


def open_votes(turn: Turn, proposals: Sequence[Proposal], ballot: tuple[int, datetime] | None = None) -> None:
    """They are all of one kind. On a ballot, given as its number and its close, the schedule keeps the clock."""
    if not proposals:
        return
    kind = KINDS[proposals[0].kind]
    were_queued = any(each.is_open and expected_close.is_queued(each) for each in proposals)
    terms = kind.terms_under(kind.goes_by(turn))
    if kind.beyond_keepers:
        own_close = turn.now + terms[kind.period]
    else:
        own_close = turn.in_(terms[kind.period])
    on_ballot, closes_at = ballot or (None, own_close)
    opening = {
        "on_ballot": on_ballot,
        "closes_at": closes_at,
        "status": Status.OPEN,
        "stored_terms": terms.rows,
        "opened_at": turn.now,
        "opened_post": turn.post.number,
    }
    Proposal.objects.filter(pk__in=[each.pk for each in proposals]).update(**opening)
    digest = facts.digest(turn.post.number, terms.rows)
    for proposal in proposals:
        vars(proposal).update(opening, terms=terms)
        turn.vouch(facts.OPENING, proposal.number, digest)
    if terms.get(AUTHORS_VOTE):
        _assume_their_authors_votes(turn, proposals)
    show_status(turn, *proposals)
    if were_queued:
        move_the_queue_up(turn, kind)
    if not ballot:
        keep_own_clock(turn, *proposals)
        or_sooner = ", or sooner" if CLOSES_EARLY_WHEN in terms else ""
        for proposal in proposals:
            if proposal.author_id:
                turn.note(f"The vote closes at {stamp(own_close)}{or_sooner}.")


def _assume_their_authors_votes(turn: Turn, proposals: Sequence[Proposal]) -> None:
    """A ballot that the author has cast already stands."""
    assumed = [
        Ballot(proposal=each, member=each.author, choice=Choice.YES, post=turn.post.number, assumed=True)
        for each in proposals
        if each.author and each.author.is_member
    ]
    Ballot.objects.bulk_create(assumed, ignore_conflicts=True)
