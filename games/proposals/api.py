from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.actions import rate_limits
from games.engine.schema.annotations import Prose, serializer_of
from games.engine.schema.references import looked_up_in
from games.ledger import amounts
from games.ledger.declarations.value_rules import ValueField
from games.ledger.declarations.value_types import value_as_json
from games.proposals import drafts
from games.proposals.changes import waiting_changes
from games.proposals.changes.fields import Changes
from games.proposals.conflicts import reading
from games.proposals.conflicts.reading import Conflicts
from games.proposals.models import Change, ChangeStatus, ClosedBallot, Draft, Proposal, ScheduleState, with_their_votes
from games.proposals.procedure.field_changes import GivenFields
from games.proposals.procedure.fields import FieldReader
from games.proposals.voting import expected_close
from games.proposals.voting.display import outcome_reasons
from games.proposals.voting.vote_counter import VoteCounter
from games.rest.pagination import AfterNumber
from games.rest.stored_json import StoredField, in_key_order
from games.rest.views import GameView, ReadMany, ReadOne

CHOICES = ("yes", "no", "abstain")
TALLY = inline_serializer("Tally", {choice: serializers.FloatField() for choice in CHOICES}, allow_null=True)
BALLOT: dict[str, Any] = {
    "member": serializers.CharField(),
    "choice": serializers.CharField(allow_null=True),
    "endorses": serializers.CharField(allow_null=True, help_text="Whom it endorses, if that is its choice."),
    "counts_as": serializers.CharField(allow_null=True, help_text="Yes, no or abstain, once any chain is followed."),
    "weight": serializers.FloatField(allow_null=True),
    "post": serializers.IntegerField(),
}
CHANGE = {
    "type": "object",
    "required": ["kind", "status"],
    "properties": {
        "kind": {"type": "string"},
        "status": {"type": "string", "enum": ChangeStatus.values},
        "problem": {"type": "string"},
        "offered_text": {"type": "string", "description": "The rule's text if a keeper settles this `as_offered`."},
    },
    "additionalProperties": {},
}


def _may_conflict(proposal: Proposal) -> bool:
    return proposal.is_unfinished and bool(proposal.changes.all())


class ProposalSerializer(serializers.ModelSerializer[Proposal]):
    author = serializers.CharField(source="author.name", allow_null=True)
    revision = serializers.IntegerField()
    shared_with = serializers.ListField(child=serializers.CharField())
    counted_as = serializers.CharField(help_text="The clerk's count, while a keeper has yet to declare the outcome.")
    terms = StoredField(source="terms.stored", help_text="The settings that decide it.")
    depends_on = serializers.ListField(child=serializers.IntegerField(), help_text="Earlier proposals' numbers.")
    hold = serializers.CharField(
        help_text="`waiting` while it is adopted and waits for those, `waived` if one failed, and otherwise empty."
    )
    fields = serializers.SerializerMethodField(  # type: ignore[assignment]
        "get_field_values", help_text="By name, the values of the fields that the rules give a proposal."
    )
    tally = serializers.SerializerMethodField(help_text="Null while the ballots are secret.")
    ballots = serializers.SerializerMethodField()
    conflicts_with = serializers.SerializerMethodField()
    shares_a_sentence_with = serializers.SerializerMethodField(
        help_text="Proposals that change other words of a sentence which this one changes. Both can be made."
    )
    changes = serializers.SerializerMethodField()
    expected_close = serializers.SerializerMethodField(
        help_text="When its vote closes if no ballot changes, which can be before `closes_at`. Null unless it is open."
    )
    decided_by = serializers.SerializerMethodField(help_text="How it came by its status. Null until it is decided.")

    class Meta:
        model = Proposal
        fields = (
            *("number", "kind", "author", "post", "revision", "title", "text", "changes", "active", "shared_with"),
            *(
                "fields",
                "depends_on",
                "hold",
                "status",
                "counted_as",
                "opened_at",
                "closes_at",
                "expected_close",
                "decided_post",
                "decided_by",
                "terms",
                "tally",
                "ballots",
                "conflicts_with",
                "shares_a_sentence_with",
            ),
        )
        read_only_fields = fields

    @cached_property
    def counter(self) -> VoteCounter:
        return VoteCounter(self.context["view"].game, self.context["view"].game.now(), for_readers=True)

    @cached_property
    def conflicts(self) -> Conflicts:
        return reading.once_ready(self.context["view"].game)

    @cached_property
    def closes(self) -> dict[int, datetime]:
        return expected_close.expected_closes(self.counter.game, self.counter.now)

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_expected_close(self, proposal: Proposal) -> str | None:
        at = self.closes.get(proposal.number) if proposal.is_open else None
        return serializers.DateTimeField().to_representation(at) if at else None

    @extend_schema_field(serializers.ChoiceField([each.value for each in outcome_reasons.DecidedBy], allow_null=True))
    def get_decided_by(self, proposal: Proposal) -> str | None:
        how = outcome_reasons.decided_by(proposal)
        return how.value if how else None

    @cached_property
    def field_reader(self) -> FieldReader:
        return FieldReader(self.context["view"].game)

    @extend_schema_field(serializers.DictField(child=ValueField(allow_null=True)))
    def get_field_values(self, proposal: Proposal) -> dict[str, Any]:
        return {name: value_as_json(value) for name, value in self.field_reader.values(proposal).items()}

    @extend_schema_field(TALLY)
    def get_tally(self, proposal: Proposal) -> dict[str, float] | None:
        if proposal.is_secret:
            return None
        counted = self.counter.count(proposal)
        return {choice: amounts.as_json(getattr(counted, choice)) for choice in CHOICES}

    @extend_schema_field(inline_serializer("Ballot", BALLOT, many=True))
    def get_ballots(self, proposal: Proposal) -> list[dict[str, Any]]:
        ballots = []
        for ballot, counts_as in self.counter.choices(proposal):
            weight = self.counter.weight(proposal, ballot)
            chosen = {
                "choice": ballot.choice,
                "endorses": ballot.endorses and ballot.endorses.name,
                "counts_as": counts_as,
            }
            ballots.append(
                {
                    "member": ballot.member.name,
                    **(dict.fromkeys(chosen) if proposal.is_secret else chosen),
                    "weight": None if weight is None else amounts.as_json(weight),
                    "post": ballot.post,
                }
            )
        return ballots

    def get_conflicts_with(self, proposal: Proposal) -> list[int]:
        if not _may_conflict(proposal):
            return []
        return sorted(self.conflicts.certain(proposal.number) + self.conflicts.untried(proposal.number))

    def get_shares_a_sentence_with(self, proposal: Proposal) -> list[int]:
        if not (proposal.is_undecided and _may_conflict(proposal)):
            return []
        return self.conflicts.sharing_a_sentence(proposal.number)

    @extend_schema_field({"type": "array", "items": CHANGE})
    def get_changes(self, proposal: Proposal) -> list[dict[str, Any]]:
        return [self._shown(proposal, change) for change in proposal.changes.all()]

    def _shown(self, proposal: Proposal, change: Change) -> dict[str, Any]:
        if proposal.hidden:
            asked = {"kind": change.asked["kind"]}
        else:
            asked = change.asked | {"problem": self._problem(proposal, change)}
        if offered := waiting_changes.offered_wording(change):
            asked["offered_text"] = offered.after.text
        return dict(in_key_order(asked)) | {"status": change.status}

    def _problem(self, proposal: Proposal, change: Change) -> str:
        if proposal.is_unfinished:
            problems = self.conflicts.problems(proposal.number)
            if change.position <= len(problems):
                return problems[change.position - 1]
        return change.problem


class Proposals(ReadMany):
    """Every proposal, by number."""

    serializer_class = ProposalSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return outcome_reasons.with_deciding_action(with_their_votes(self.game))


class OneProposal(ReadOne):
    """A proposal, with its changes and its vote."""

    serializer_class = ProposalSerializer

    def read(self, **parts: Any) -> Proposal | None:
        return outcome_reasons.with_deciding_action(with_their_votes(self.game)).filter(number=parts["number"]).first()


class FloorSerializer(serializers.ModelSerializer[ScheduleState]):
    mover = serializers.CharField(source="mover.name", allow_null=True, help_text="Whose turn it is to propose.")
    leader = serializers.CharField(source="leader.name", allow_null=True)
    schedule = serializers.CharField()

    class Meta:
        model = ScheduleState
        fields = ("schedule", "turn", "voting", "ends_at", "circuit", "mover", "leader")
        read_only_fields = fields


class TheSchedule(ReadOne):
    """Where the game stands in its turns or weeks."""

    serializer_class = FloorSerializer

    def read(self, **parts: Any) -> ScheduleState:
        return ScheduleState.of(self.game)


class SittingSerializer(serializers.ModelSerializer[ClosedBallot]):
    results = serializers.ListField(child=StoredField())

    class Meta:
        model = ClosedBallot
        fields = ("number", "name", "post", "closed_at", "results")
        read_only_fields = fields


class Ballots(ReadMany):
    """The ballots that have closed, with their results."""

    serializer_class = SittingSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return self.game.closed_ballots.all()


@dataclass(frozen=True)
class DraftContent:
    title: str = ""
    text: Prose = ""
    changes: Changes = None
    fields: GivenFields = None
    depends_on: list[int] | None = None
    read_text: bool | None = None


class DraftSerializer(serializers.ModelSerializer[Draft]):
    content = serializers.DictField(help_text="What `propose` takes. One saved in the browser may be unfinished.")

    class Meta:
        model = Draft
        fields = ("id", "saved_at", "content")
        read_only_fields = fields


class DraftView(GameView):
    serializer_class = DraftSerializer
    permission_classes = (IsAuthenticated,)

    def saved(self, draft: Draft | None, status: int) -> Response:
        rate_limits.PREVIEWS.spend(self.request.user.pk)
        checker = serializer_of(DraftContent)()
        with looked_up_in(self.game):
            content = dict(checker.to_representation(checker.to_internal_value(self.request.data)))
        return Response(DraftSerializer(drafts.save(self.seat, content, draft)).data, status=status)


class Drafts(DraftView, ReadMany):
    """The caller's own drafts, which nobody else can see."""

    def read(self) -> Any:
        return drafts.of(self.seat)

    @extend_schema(request=serializer_of(DraftContent), responses={201: DraftSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Save a new draft, which nobody else can see."""
        return self.saved(None, 201)


class OneDraft(DraftView):
    @extend_schema(request=serializer_of(DraftContent))
    def put(self, request: Request, slug: str, key: int) -> Response:
        """Replace one of the caller's drafts."""
        return self.saved(get_object_or_404(drafts.of(self.seat), pk=key), 200)

    def delete(self, request: Request, slug: str, key: int) -> Response:
        """Discard one of the caller's drafts."""
        get_object_or_404(drafts.of(self.seat), pk=key).delete()
        return Response(status=204)
