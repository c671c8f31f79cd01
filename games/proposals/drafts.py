"""Private drafts of proposals, in pages and in the API."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import clock, limits, rates
from games.engine.annotations import Prose, serializer_of
from games.engine.errors import Forbidden, Refusal
from games.engine.fields import UNSTORABLE
from games.engine.seats import Seat
from games.proposals.changes import Changes
from games.proposals.models import Draft
from games.rest.views import GameView, ReadMany


def _writer(seat: Seat) -> int | None:
    member = seat.as_self.member
    return member.user_id if member else None


def of(seat: Seat) -> QuerySet[Draft]:
    return Draft.objects.filter(game=seat.game, user=_writer(seat) or 0).order_by("-saved_at")


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(key): _storable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_storable(each) for each in value]
    return UNSTORABLE.sub("", value) if isinstance(value, str) else value


def save(seat: Seat, content: dict[str, Any], draft: Draft | None) -> Draft:
    writer = _writer(seat)
    if writer is None:
        raise Forbidden("Sign in, in another tab, and then save this again.")
    if seat.member and seat.member.banned:
        raise Forbidden("You are banned from this game.")
    if draft is None and of(seat).count() >= limits.DRAFTS:
        raise Refusal(f"You have {limits.DRAFTS} drafts in this game. Discard one first.", "too_many_drafts")
    content = _storable(content)
    # A second click on Save finds the first one's draft.
    draft = (
        draft
        or next((each for each in of(seat)[:1] if each.content == content), None)
        or Draft(game=seat.game, user_id=writer)
    )
    draft.content, draft.saved_at = content, clock.now()
    draft.save()
    return draft


@dataclass(frozen=True)
class DraftContent:
    title: str = ""
    text: Prose = ""
    changes: Changes = None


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
        rates.PREVIEWS.spend(self.request.user.pk)
        checker = serializer_of(DraftContent)(context={"game": self.game})
        content = dict(checker.to_representation(checker.to_internal_value(self.request.data)))
        return Response(DraftSerializer(save(self.seat, content, draft)).data, status=status)


class Drafts(DraftView, ReadMany):
    """The caller's own drafts, which nobody else can see."""

    def read(self) -> Any:
        return of(self.seat)

    @extend_schema(request=serializer_of(DraftContent), responses={201: DraftSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return self.saved(None, 201)


class OneDraft(DraftView):
    @extend_schema(request=serializer_of(DraftContent))
    def put(self, request: Request, slug: str, key: int) -> Response:
        return self.saved(get_object_or_404(of(self.seat), pk=key), 200)

    def delete(self, request: Request, slug: str, key: int) -> Response:
        get_object_or_404(of(self.seat), pk=key).delete()
        return Response(status=204)
