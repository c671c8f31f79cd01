import tempfile
from typing import Annotated, Any, Literal

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.archive.exports.file_text import READ_BYTES
from games.engine import limits
from games.engine.actions import seats
from games.engine.schema.annotations import Ask, serializer_of
from games.presets import directory
from games.presets.catalogue import presets
from games.presets.founding import NewGame, found
from games.presets.imports import import_as_keeper
from games.presets.practice_copies import NewCopy, copy_for_practice
from games.rest.action_views import ONCE
from games.rest.game_views import GameSerializer
from games.rest.pagination import AfterKey, WholeList, query_value
from games.rest.views import GameView, account_of, caller_of


@extend_schema_view(
    get=extend_schema(
        parameters=[
            OpenApiParameter("q", str, description="Words in a game's name, its description or its preset's name."),
            OpenApiParameter(
                "joinable",
                bool,
                description="Only those that anyone may join, and in which someone has posted in the last 14 days.",
            ),
        ]
    )
)
class Games(generics.ListAPIView[Any]):
    """The public games, and the caller's own."""

    serializer_class = GameSerializer
    pagination_class = AfterKey
    permission_classes = (IsAuthenticatedOrReadOnly,)
    tag = "games"

    def get_queryset(self) -> Any:
        words = query_value(self.request, "q", Annotated[str, Ask(least=0)]) or ""
        games = directory.matching(seats.listed_for(account_of(self.request)), words)
        if query_value(self.request, "joinable", Literal["true", "false"]) == "true":
            return games.filter(pk__in=[game.pk for game in directory.joinable(games)])
        return games

    @extend_schema(request=serializer_of(NewGame), responses={201: GameSerializer}, parameters=[ONCE])
    def post(self, request: Request) -> Response:
        """Found a game, whose keeper is the caller."""
        game = found(caller_of(request), request.data)
        return Response(GameSerializer(game).data, status=201, headers={"Location": game.url("api:game")})


class PresetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    settings = serializers.DictField()


class Presets(generics.ListAPIView[Any]):
    """The sets of rules that a game can begin with, and their settings."""

    serializer_class = PresetSerializer
    pagination_class = WholeList
    tag = "games"

    def get_queryset(self) -> Any:
        return list(presets().values())


class Copies(GameView):
    # So a token that is limited to one game is refused.
    makes_a_game = True
    permission_classes = (IsAuthenticated,)
    tag = "games"

    @extend_schema(request=serializer_of(NewCopy), responses={201: GameSerializer}, parameters=[ONCE])
    def post(self, request: Request, slug: str) -> Response:
        """Make a practice copy of the game as it stands, with a new seed and none of its secrets."""
        copy = copy_for_practice(self.found, caller_of(request), request.data)
        return Response(GameSerializer(copy).data, status=201, headers={"Location": copy.url("api:game")})


class Imports(APIView):
    permission_classes = (IsAuthenticated,)
    tag = "games"

    @extend_schema(
        request={"application/json": OpenApiTypes.OBJECT, "application/gzip": OpenApiTypes.BINARY},
        responses={201: GameSerializer},
        parameters=[ONCE],
    )
    def post(self, request: Request) -> Response:
        """Bring in an export. The caller keeps the game, which begins paused, and its players become seats to claim."""
        with tempfile.TemporaryFile() as file:
            while request.stream and file.tell() <= limits.IMPORT_BYTES and (block := request.stream.read(READ_BYTES)):
                file.write(block)
            game = import_as_keeper(caller_of(request), file)
        return Response(GameSerializer(game).data, status=201, headers={"Location": game.url("api:game")})
