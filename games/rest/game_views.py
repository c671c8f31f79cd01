"""The routes that show the engine's own tables."""

from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.deletion import deletion, expiry
from games.engine.models import Deadline, Due, Game
from games.engine.time.dues import due_from
from games.rest.action_views import ACT_FOR, PLAY_AS
from games.rest.pagination import AfterNumber
from games.rest.posts import DrawSerializer
from games.rest.stored_json import in_key_order
from games.rest.views import GameView, ReadMany, ReadOne


class GameSerializer(serializers.ModelSerializer[Game]):
    now = serializers.DateTimeField()
    description = serializers.CharField(source="summaries.description.text", default="")
    expires_at = serializers.SerializerMethodField(
        help_text="When a practice game will be deleted, unless someone posts."
    )

    class Meta:
        model = Game
        fields = (
            "slug",
            "name",
            "description",
            "preset",
            "practice",
            "visibility",
            "now",
            "founded_at",
            "started_at",
            "paused_at",
            "archived",
            "last_post",
            "expires_at",
        )
        read_only_fields = fields

    def get_expires_at(self, game: Game) -> datetime | None:
        return expiry.expires_at(game)


class OneGame(ReadOne):
    """The game, with the time by its own clock."""

    serializer_class = GameSerializer
    permission_classes = (IsAuthenticatedOrReadOnly,)
    tag = "games"

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Delete a practice game that the caller keeps. This cannot be undone."""
        deletion.check_may_delete(self._seat_in(self.found))
        deletion.delete_game(self.found.pk)
        return Response(status=204)


class SettingsInForce(GameView):
    """The settings in force, by key."""

    tag = "rulebook"

    @extend_schema(responses={200: {"type": "object", "additionalProperties": {}}})
    def get(self, request: Request, slug: str) -> Response:
        return Response(in_key_order(self.game.settings.stored))


class DeadlineSerializer(serializers.ModelSerializer[Deadline]):
    class Meta:
        model = Deadline
        fields = ("kind", "subject", "label", "at", "failed_post")
        read_only_fields = fields


class Deadlines(ReadMany):
    """What the clerk is waiting for, soonest first."""

    serializer_class = DeadlineSerializer
    tag = "games"

    def read(self) -> Any:
        return self.game.deadlines.all()


class DueSerializer(serializers.ModelSerializer[Due]):
    game = serializers.CharField(source="game.slug")

    class Meta:
        model = Due
        fields = ("game", "kind", "subject", "label", "since", "until")
        read_only_fields = fields


@extend_schema(parameters=[PLAY_AS, ACT_FOR])
class Dues(ReadMany):
    """What is due from the caller, most urgent first."""

    serializer_class = DueSerializer
    permission_classes = (IsAuthenticated,)
    tag = "games"

    def read(self) -> Any:
        return due_from([self.seat.member] if self.seat.member else [])


class Draws(ReadMany):
    """Everything that the clerk has left to chance, oldest first."""

    serializer_class = DrawSerializer
    pagination_class = AfterNumber
    tag = "thread"

    def read(self) -> Any:
        return self.game.draws.all()
