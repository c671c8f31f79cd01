"""The routes that show the engine's own tables."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.models import Deadline, Due, Game
from games.engine.time.dues import due_from
from games.rest.action_views import ACT_FOR, PLAY_AS
from games.rest.pagination import AfterNumber
from games.rest.posts import DrawSerializer
from games.rest.stored_json import in_key_order
from games.rest.views import GameView, ReadMany, ReadOne


class GameSerializer(serializers.ModelSerializer[Game]):
    now = serializers.DateTimeField()

    class Meta:
        model = Game
        fields = (
            "slug",
            "name",
            "preset",
            "practice",
            "visibility",
            "now",
            "founded_at",
            "started_at",
            "paused_at",
            "archived",
            "last_post",
        )
        read_only_fields = fields


class OneGame(ReadOne):
    """The game, with the time by its own clock."""

    serializer_class = GameSerializer
    tag = "games"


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
