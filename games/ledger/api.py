from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.errors import Malformed
from games.engine.models import Game, Member
from games.ledger import amounts
from games.ledger.declarations.value_rules import ValueField
from games.ledger.declarations.value_types import value_as_json
from games.ledger.models import Entry, Win
from games.ledger.quotes import QuoteReader
from games.ledger.reading.past_values import values_as_of
from games.ledger.reading.values import Values
from games.rest.pagination import AfterKey, query_value
from games.rest.views import GameView, ReadMany

BY_NAME = {"type": "object", "additionalProperties": {}}
AS_OF = OpenApiParameter("as_of", int, description="As it stood just after this post.")


def as_of_in(request: Request, game: Game) -> int | None:
    post: int | None = query_value(request, "as_of", int)
    if post is not None and not 1 <= post <= game.last_post:
        raise Malformed.at("as_of", message=f"This game has no post {post}.")
    return post


def _held(values: Values, member: Member | None) -> dict[str, Any]:
    held = {}
    for name, tracker in values.trackers.items():
        if tracker.is_games == (member is None) and values.holding(member, name):
            held[name] = value_as_json(values.value(member, name))
    return held


class Scores(GameView):
    """Each current member's trackers."""

    @extend_schema(responses={200: {"type": "object", "additionalProperties": BY_NAME}}, parameters=[AS_OF])
    def get(self, request: Request, slug: str) -> Response:
        values = values_as_of(self.game, as_of_in(request, self.game), self.seat.member)
        return Response({member.name: _held(values, member) for member in values.members})


class GameValues(GameView):
    """The trackers of the game's own."""

    @extend_schema(responses={200: BY_NAME}, parameters=[AS_OF])
    def get(self, request: Request, slug: str) -> Response:
        values = values_as_of(self.game, as_of_in(request, self.game), self.seat.member)
        return Response(_held(values, None))


class EntrySerializer(serializers.ModelSerializer[Entry]):
    member = serializers.CharField(source="member.name", allow_null=True)
    change = serializers.SerializerMethodField()
    value = ValueField(source="shown", help_text="Nobody, no time and no thing are each an empty string.")

    class Meta:
        model = Entry
        fields = ("post", "at", "member", "tracker", "change", "value", "rule", "reason")
        read_only_fields = fields

    def get_change(self, entry: Entry) -> float:
        return amounts.as_json(entry.change)


@extend_schema(parameters=[OpenApiParameter("member", str), OpenApiParameter("tracker", str)])
class Entries(ReadMany):
    """The ledger, oldest first."""

    serializer_class = EntrySerializer
    pagination_class = AfterKey

    def read(self) -> Any:
        entries = self.game.entries.select_related("member")
        if name := query_value(self.request, "member", str):
            entries = entries.filter(member__in=self.game.members.named(name))
        if tracker := query_value(self.request, "tracker", str):
            entries = entries.filter(tracker=tracker)
        return entries

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        reader = QuoteReader(self.game)
        reader.preload(page)
        for entry in page:
            value = value_as_json(reader.shown(entry))
            # Programs were promised that this is never null.
            entry.shown = "" if value is None else value
        return page


class WinSerializer(serializers.ModelSerializer[Win]):
    member = serializers.CharField(source="member.name")

    class Meta:
        model = Win
        fields = ("member", "post", "at")
        read_only_fields = fields


class Wins(ReadMany):
    """The wins so far, oldest first."""

    serializer_class = WinSerializer
    pagination_class = AfterKey

    def read(self) -> Any:
        return self.game.wins.select_related("member")
