"""What scripts know of proposals and of the turns."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, cached_property, partial
from typing import Any

from django.db.models import Max, Prefetch, QuerySet

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game
from games.language.run.values import Ref, Value, as_list, as_table
from games.language.types import MEMBER, NUMBER, PROPOSAL, TEXT, TIME, list_of, table_of, text_among
from games.language.vocabulary import Event, Field
from games.ledger.quotes import QuoteReader
from games.proposals.events import Deciding
from games.proposals.models import Ballot, Change, Choice, Proposal, ScheduleState, Status
from games.proposals.procedure import fields
from games.proposals.procedure.field_changes import store_what_a_script_set
from games.proposals.settings import FOLLOWING
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting import ballot_choices
from games.rulebook.changes.kinds import Amend, Enact, Repeal
from games.scripts.agenda import tell_scripts
from games.scripts.extensions import EVENTS, GAME_FIELDS, GUARDED, RECORDS, THE_PRESENT, DeclaredFields, Record, Row
from games.scripts.world import stored_values
from games.scripts.world.player_words import GameText, member_ref, public

VOTERS = {"yes_voters": Choice.YES, "no_voters": Choice.NO, "abstainers": Choice.ABSTAIN}
FIELDS = {
    "number": Field(NUMBER),
    "title": Field(TEXT),
    "text": Field(TEXT),
    "author": Field(MEMBER),
    "status": Field(text_among(Status.values)),
    "made_at": Field(TIME, "time of making"),
    "closes_at": Field(TIME, "closing time"),
    **dict.fromkeys(VOTERS, Field(list_of(MEMBER))),
    "comments": Field(table_of(MEMBER, TEXT), "voters' comments"),
    "enacts": Field(NUMBER, "count of new rules"),
    "amends": Field(list_of(TEXT), "amended rules"),
    "repeals": Field(list_of(TEXT), "repealed rules"),
}
OUTCOMES = {
    Status.ADOPTED: "proposal adopted",
    Status.REJECTED: "proposal defeated",
    Status.NO_QUORUM: "proposal defeated",
    Status.WITHDRAWN: "proposal withdrawn",
}


def proposal_ref(proposal: Proposal) -> Ref:
    return Ref(PROPOSAL.name, proposal.number)


def _voters(game: Game, proposals: QuerySet[Proposal]) -> dict[tuple[int, str], list[Value]]:
    """By the proposal's number and what their ballots count as. Secret ones can be read once their count has begun."""
    cast = Prefetch("ballots", Ballot.objects.select_related("member"))
    leader = cache(lambda: ScheduleState.of(game).leader)
    voters = defaultdict(list)
    for proposal in proposals.only("number", "status", "stored_terms", "final_tally", "game").prefetch_related(cast):
        if proposal.is_secret and proposal.final_tally is None:
            continue
        followed = leader() if proposal.terms.get(FOLLOWING) else None
        choices = ballot_choices.counted_as(proposal, proposal.ballots.all(), followed.pk if followed else None)
        for ballot in proposal.ballots.all():
            voters[proposal.number, choices[ballot.member_id]].append(member_ref(ballot.member))
    return voters


class Details:
    """What is not in some proposals' own rows. Each sort is read for all of them together, when one is first wanted."""

    def __init__(self, game: Game, proposals: QuerySet[Proposal]) -> None:
        self.game = game
        self.proposals = proposals

    @cached_property
    def _texts(self) -> dict[int, str]:
        return dict(self.proposals.values_list("number", "text"))

    @cached_property
    def _voters(self) -> dict[tuple[int, str], list[Value]]:
        return _voters(self.game, self.proposals)

    @cached_property
    def _times(self) -> dict[int, Value]:
        return dict(self.game.posts.filter(number__in=self.proposals.values("post")).values_list("number", "at"))

    @cached_property
    def _comments(self) -> dict[int, dict[Value, Value]]:
        ballots = Ballot.objects.filter(proposal__in=self.proposals, assumed=False).order_by("post")
        posts = self.game.posts.filter(number__in=ballots.values("post"), hidden=False, sealed=False).exclude(text="")
        texts = dict(posts.values_list("number", "text"))
        comments: dict[int, dict[Value, Value]] = defaultdict(dict)
        for number, name, post in ballots.values_list("proposal__number", "member__name", "post"):
            if post in texts:
                comments[number][member_ref(name)] = GameText(texts[post], post=post)
        return comments

    @cached_property
    def _changes(self) -> dict[tuple[int, str], list[str]]:
        """By proposal and kind of change, the rule that each names."""
        changes = defaultdict(list)
        for number, asked in Change.objects.filter(proposal__in=self.proposals).values_list(
            "proposal__number", "asked"
        ):
            changes[number, asked["kind"]].append(asked.get("rule", ""))
        return changes

    def text(self, number: int, post: int) -> Value:
        return GameText(self._texts[number], post=post)

    def voters(self, number: int, choice: str) -> Value:
        return as_list(self._voters.get((number, choice), ()))

    def time_of(self, post: int) -> Value:
        return self._times.get(post, THE_PRESENT)

    def comments(self, number: int) -> Value:
        return as_table(self._comments[number])

    def count_of_new_rules(self, number: int) -> Value:
        return len(self._changes[number, Enact.name])

    def rules_named(self, number: int, kind: str) -> Value:
        return as_list(map(public, dict.fromkeys(self._changes[number, kind])))


def _load(game: Game, numbers: Collection[int] | None) -> dict[int, Row]:
    # An overrule or a vote on a keeper can be named, as a formula's is, but it is not listed among the proposals.
    chosen = game.proposals.filter(kind=AMENDMENT) if numbers is None else game.proposals.filter(number__in=numbers)
    details = Details(game, chosen)
    declared = game.settings.all_of(fields.FIELDS)
    quotes = QuoteReader(game)
    rows = {}
    columns = ("number", "title", "author__name", "status", "closes_at", "post", "edit_posts", "field_values")
    for number, title, author, status, closes_at, first_post, edit_posts, own in chosen.values_list(*columns):
        post = max([first_post, *edit_posts])
        rows[number] = {
            "number": number,
            "title": GameText(title, post=post),
            "text": partial(details.text, number, post),
            "author": member_ref(author),
            "status": public(status),
            "made_at": partial(details.time_of, first_post),
            "closes_at": closes_at,
            **{name: partial(details.voters, number, choice) for name, choice in VOTERS.items()},
            "comments": partial(details.comments, number),
            "enacts": partial(details.count_of_new_rules, number),
            "amends": partial(details.rules_named, number, Amend.name),
            "repeals": partial(details.rules_named, number, Repeal.name),
            **{name: partial(_field_value, own, name, field, quotes) for name, field in declared.items()},
        }
    return rows


def _field_value(columns: dict[str, object], name: str, field: fields.ProposalField, quotes: QuoteReader) -> Value:
    stored: Any = fields.stored_value(columns, name, field, quotes)
    return stored_values.from_stored(field, stored, quotes.shown_value(stored), quotes)


def _end_of_the_turn(game: Game) -> Value:
    """When it lapses or, once the mover has proposed, when that vote closes."""
    state = ScheduleState.of(game)
    if state.mover is None or not state.voting:
        return state.mover and state.ends_at
    theirs = game.proposals.filter(kind=AMENDMENT, author=state.mover, status=Status.OPEN)
    return theirs.aggregate(last=Max("closes_at"))["last"]


RECORDS[PROPOSAL.name] = Record(
    FIELDS, _load, class_name="Proposal", declared=DeclaredFields(fields.FIELDS, store_what_a_script_set)
)
GAME_FIELDS["mover"] = (Field(MEMBER), lambda game: member_ref(ScheduleState.of(game).mover))
GAME_FIELDS["turn"] = (Field(NUMBER, "turn number"), lambda game: ScheduleState.of(game).turn)
GAME_FIELDS["circuit"] = (Field(NUMBER, "circuit number"), lambda game: ScheduleState.of(game).circuit)
GAME_FIELDS["turn_ends"] = (Field(TIME, "end of the present turn"), _end_of_the_turn)
EVENTS["proposal made"] = Event({"proposal": PROPOSAL}, "a proposal is made")
EVENTS["proposal adopted"] = Event({"proposal": PROPOSAL}, "a proposal is adopted")
EVENTS["proposal defeated"] = Event({"proposal": PROPOSAL}, "a proposal is defeated")
EVENTS["proposal withdrawn"] = Event({"proposal": PROPOSAL}, "a proposal is withdrawn")
EVENTS["vote cast"] = Event({"member": MEMBER, "proposal": PROPOSAL}, "a member votes on a proposal")
EVENTS["turn ended"] = Event({}, "a turn ends")
EVENTS["member's turn began"] = Event({"member": MEMBER}, "a member's turn begins")
EVENTS["member's turn ended"] = Event({"member": MEMBER}, "a member's turn ends")
EVENTS["circuit ended"] = Event({}, "a circuit of turns ends")
GUARDED["propose"] = Event({"me": MEMBER, "proposal": PROPOSAL}, "a member's proposal is taken")
GUARDED["vote"] = Event({"me": MEMBER, "proposal": PROPOSAL}, "a member's vote on a proposal is taken")


@on(Deciding, order=1)
def tell_of_the_outcomes(turn: Turn, deciding: Deciding) -> None:
    for proposal in deciding.proposals:
        if proposal.kind == AMENDMENT and proposal.status in OUTCOMES:
            tell_scripts(turn, OUTCOMES[Status(proposal.status)], proposal_ref(proposal))
