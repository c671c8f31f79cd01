"""Proposing a change to the rules, and changing one's mind about it."""

from dataclasses import dataclass
from typing import Annotated

from games.engine import limits
from games.engine.actions.definitions import action
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.record import facts
from games.engine.schema.annotations import Ask, Prose
from games.engine.text import markup
from games.engine.text.words import capitalised, counted, listed
from games.members.admission.actions import OtherMember
from games.proposals import in_words
from games.proposals.changes.enactment import AMENDING
from games.proposals.changes.fields import Changes
from games.proposals.changes.validation import validated
from games.proposals.in_words import ReadText
from games.proposals.models import UNDECIDED, UNFINISHED, Change, Proposal, Status
from games.proposals.procedure import awaited_rules, dependency_input, field_changes
from games.proposals.procedure.dependencies import dependants_of
from games.proposals.procedure.dependency_input import DependsOn
from games.proposals.procedure.field_changes import GivenFields
from games.proposals.schedules import current_schedule, turns
from games.proposals.scripting import proposal_ref
from games.proposals.settings import LIMIT, PROPOSALS, SCHEDULE, SHARING
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.actions import Own, check_own, has_own_undecided, own_undecided
from games.proposals.voting.opening import enter, open_vote, unsaved
from games.scripts.agenda import run_guards, tell_scripts

Argument = Annotated[Prose, Ask(label="Your argument", least=0)]
Edited = Annotated[Proposal, Ask(widget="hidden")]
Waiting = Annotated[Proposal, Ask(options=lambda seat: own_undecided(seat).filter(status=Status.WAITING))]
Sharers = Annotated[
    list[OtherMember] | None, Ask(label="Share its points with", shown=lambda seat: bool(seat.settings.get(SHARING)))
]


@dataclass(frozen=True)
class Proposing:
    number: int
    warnings: list[Prose]


def _attach(turn: Turn, proposal: Proposal, rows: list[Change]) -> None:
    """The caller saves the rows."""
    for row in rows:
        row.proposal = proposal
        row.kind.on_proposal(turn)
    wording = facts.wording(proposal.title, proposal.text, [row.asked for row in rows])
    turn.vouch(facts.WORDING, proposal.number, wording)


def _present(turn: Turn, proposal: Proposal, rows: list[Change]) -> None:
    turn.post.text = f"**{markup.literal(proposal.title)}**\n\n{proposal.text}".rstrip()
    if rows:
        briefs = dict.fromkeys(row.kind.in_brief() for row in rows)
        turn.note(f"It would {listed(briefs)}.")


def _sharers(turn: Turn, members: list[Member] | None) -> list[str]:
    if members and not turn.settings.get(SHARING):
        raise turn.refusal(SHARING, "Proposals cannot be shared in this game.", "no_sharing")
    for member in members or ():
        if member == turn.actor or not member.is_member:
            raise turn.refusal(
                SHARING, f"A proposal is shared with other members, and {member} is not one.", "not_another_member"
            )
    return list(dict.fromkeys(member.name for member in members or ()))


def _check_turn(turn: Turn, activating: Proposal | None = None) -> None:
    if reason := turns.why_not_now(turn, activating):
        raise turn.refusal(SCHEDULE, reason, "not_your_turn")


@action(needs=PROPOSALS, offered=lambda seat: not turns.why_not_now(seat))
def propose(
    turn: Turn,
    title: str,
    text: Argument = "",
    changes: Changes = None,
    active: Annotated[
        bool,
        Ask(
            label="Ready for a vote",
            help="Untick it to post it as inactive: it can be discussed, and the vote waits for you.",
        ),
    ] = True,
    shared_with: Sharers = None,
    fields: GivenFields = None,
    depends_on: DependsOn = None,
    read_text: ReadText = False,
) -> Proposing:
    """Make your case, and list the changes that the clerk is to make if the members vote for it."""
    if read_text:
        changes, fields = in_words.with_what_it_says(turn.game, text, title, changes, fields)
    proposal = enter(turn, AMENDING, title, text)
    awaited = dependency_input.numbers_of(proposal, depends_on or ())
    rows, _, warnings = validated(turn.game, changes, proposal.number, depends_on=awaited)
    chosen = field_changes.read_fields(turn, fields)
    _check_turn(turn)
    limit = turn.settings.get(LIMIT)
    undecided = turn.game.proposals.filter(kind=AMENDMENT, author=turn.actor, status__in=UNDECIDED)
    if limit and undecided.count() > limit:
        raise turn.refusal(
            LIMIT, f"You have {counted(limit, 'undecided proposal')}, which is the most allowed.", "too_many_proposals"
        )
    _check_room(turn)
    proposal.active = active
    proposal.shared_with = _sharers(turn, shared_with)
    proposal.save(update_fields=["active", "shared_with"])
    _attach(turn, proposal, rows)
    Change.objects.bulk_create(rows)
    if proposal.shared_with:
        turn.did(f"made {proposal}, shared with {listed(proposal.shared_with)}")
    else:
        turn.did(f"made {proposal}")
    _present(turn, proposal, rows)
    field_changes.start_fields(turn, proposal, chosen)
    warnings += dependency_input.save_dependencies(turn, proposal, awaited)
    run_guards(turn, "propose", proposal_ref(proposal))
    tell_scripts(turn, "proposal made", proposal_ref(proposal))
    current_schedule.put_forward(turn, proposal)
    if not active:
        turns.hold_back(turn, proposal)
    return Proposing(proposal.number, warnings)


def _check_room(turn: Turn) -> None:
    """For once the new proposals have been saved."""
    if turn.game.proposals.filter(UNFINISHED).count() > limits.UNFINISHED_PROPOSALS:
        most = f"A game can have {limits.UNFINISHED_PROPOSALS:,} undecided proposals at the most."
        raise turn.refusal(None, f"{most} Some must be decided or withdrawn first.", "too_many_proposals")


@dataclass(frozen=True)
class Incoming:
    """A proposal from elsewhere. Its changes are as `tried_as_brought_in` gave them, under the rules that stand."""

    number: int
    title: str
    text: str
    rows: list[Change]
    headers: dict[str, str]


def bring_in(turn: Turn, incoming: list[Incoming]) -> list[Proposal]:
    """They are open at once, and have no author. The caller has checked that their numbers are free."""
    proposals = []
    for each in incoming:
        try:
            chosen = field_changes.read_fields(turn, in_words.fields_in(turn.settings, each.headers))
        except Malformed as error:
            raise Malformed.at("text", message=f"In a header of proposal {each.number}: {error.detail}") from None
        proposal = unsaved(turn, AMENDING, each.title, each.text, each.number)
        _attach(turn, proposal, each.rows)
        field_changes.start_fields(turn, proposal, chosen)
        proposals.append(proposal)
    Proposal.objects.bulk_create(proposals)
    _check_room(turn)
    Change.objects.bulk_create(row for each in incoming for row in each.rows)
    current_schedule.open_at_once(turn, proposals)
    return proposals


def _check_amendment(turn: Turn, proposal: Proposal) -> None:
    check_own(turn, proposal)
    if proposal.kind != AMENDMENT or proposal.hidden:
        raise turn.refusal(
            None, f"{capitalised(str(proposal))} cannot be changed. Withdraw it, and make another.", "not_editable"
        )


def _clear_votes(turn: Turn, proposal: Proposal) -> None:
    """Secret ones stay sealed until the close, or an author could look at them by editing."""
    if proposal.ballots.all().delete()[0]:
        turn.note("Its votes are cleared.")


@action("Save the new revision", needs=PROPOSALS, offered=has_own_undecided)
def edit_proposal(
    turn: Turn,
    proposal: Edited,
    title: str,
    text: Argument = "",
    changes: Changes = None,
    fields: GivenFields = None,
    depends_on: DependsOn = None,
    read_text: ReadText = False,
) -> Proposing:
    """Replace your proposal with a new revision. Its votes are cleared, and its period starts again."""
    if read_text:
        changes, fields = in_words.with_what_it_says(turn.game, text, title, changes, fields, proposal)
    before = list(proposal.changes.all())
    awaited = proposal.depends_on if depends_on is None else dependency_input.numbers_of(proposal, depends_on)
    rows, _, warnings = validated(turn.game, changes, proposal.number, revising=before, depends_on=awaited)
    chosen = field_changes.read_fields(turn, fields)
    _check_amendment(turn, proposal)
    field_changes.edit_fields(turn, proposal, chosen)
    proposal.title = title
    proposal.text = text
    proposal.html = markup.rendered(text, turn.game)
    proposal.edit_posts.append(turn.post.number)
    turn.did(f"edited {proposal}, which is now at revision {proposal.revision}")
    _present(turn, proposal, rows)
    _clear_votes(turn, proposal)
    proposal.save()
    proposal.changes.all().delete()
    _attach(turn, proposal, rows)
    Change.objects.bulk_create(rows)
    warnings += dependency_input.save_dependencies(turn, proposal, awaited)
    awaited_rules.follow_an_edit(proposal, before, rows)
    if dependants := [each for each in dependants_of(proposal) if each.is_unfinished]:
        turn.note(f"This may alter the effect of what depends on it: {listed(dependants)}.")
    if proposal.is_open:
        open_vote(turn, proposal)
    return Proposing(proposal.number, warnings)


@action("Make it active or inactive", needs=PROPOSALS, offered=has_own_undecided)
def set_active(turn: Turn, proposal: Waiting, active: bool) -> None:
    """Hold your waiting proposal back, or put it forward."""
    _check_amendment(turn, proposal)
    if proposal.status != Status.WAITING:
        raise turn.refusal(SCHEDULE, f"The vote on {proposal} has opened. You can still withdraw it.", "vote_open")
    if active:
        _check_turn(turn, proposal)
    proposal.active = active
    proposal.save(update_fields=["active"])
    turn.did(f"made {proposal} {'active' if active else 'inactive'}")
    current_schedule.put_forward(turn, proposal)


@action(
    "Share its points",
    needs=PROPOSALS,
    offered=lambda seat: bool(seat.settings.get(SHARING)) and has_own_undecided(seat),
)
def share(turn: Turn, proposal: Own, shared_with: Sharers = None) -> None:
    """Name those who share what your proposal earns, in place of any named before."""
    _check_amendment(turn, proposal)
    if proposal.ballots.exclude(member=turn.actor).exists():
        raise turn.refusal(
            SHARING, f"Votes have been cast on {proposal}, so its sharing must stay as it is.", "vote_open"
        )
    proposal.shared_with = _sharers(turn, shared_with)
    proposal.save(update_fields=["shared_with"])
    turn.did(f"shared {proposal} with {listed(proposal.shared_with)}")
