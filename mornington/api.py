from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.sdk import AfterNumber, Malformed, ReadMany, ReadOne, query_value, serializer_of
from mornington.actions import TurnText, being_played, mornington_move, tried
from mornington.models import Match, PlayedTurn, Status, latest_match
from mornington.play import choices
from mornington.play.document import Piece
from mornington.play.tokens import Colour
from mornington.play.turn import Play
from mornington.rules.categories import categories_of
from mornington.rules.movement.walkways import adjacent
from mornington.rules.timetable import game_time
from mornington.settings import MORNINGTON, rules_of
from mornington.tube.network import STATIONS


@dataclass(frozen=True)
class MorningtonPlayer:
    station: str
    line: str | None
    velocity: int
    tokens: dict[Colour, int]
    hats: list[str]
    stubs: int
    stub_stations: list[str]
    home: str
    visiting: str | None
    delayed: bool
    sacrifices: list[Colour]

    @classmethod
    def of(cls, piece: Piece) -> "MorningtonPlayer":
        return cls(
            piece.station,
            piece.line,
            piece.velocity,
            piece.tokens,
            [hat.category for hat in piece.hats],
            len(piece.stubs),
            list(piece.stubs),
            piece.home,
            piece.visiting,
            piece.delayed,
            list(piece.sacrifices),
        )


@dataclass(frozen=True)
class MorningtonGame:
    """The Game State Document. `time` is that of the latest turn, and `order` the order of play."""

    number: int
    status: Status
    turn: str | None
    time: str | None
    order: list[str]
    players: dict[str, MorningtonPlayer]
    stacks: dict[str, list[Colour]]
    blocks: dict[str, str]
    packages: list[str]
    cascade: bool
    winner: str | None

    @classmethod
    def of(cls, match: Match) -> "MorningtonGame":
        state = match.state
        return cls(
            match.number,
            Status(match.status),
            state.turn,
            str(state.time) if state.time else None,
            [piece.name for piece in state.pieces],
            {piece.name: MorningtonPlayer.of(piece) for piece in state.pieces},
            {station: list(stack) for station, stack in state.stacks.items()},
            state.blocks,
            list(state.packages),
            state.cascade is not None,
            state.winner,
        )


@dataclass(frozen=True)
class MorningtonStation:
    name: str
    lines: list[str]
    neighbours: list[str]
    categories: list[str]
    rail: bool


@dataclass(frozen=True)
class MorningtonChoice:
    """A legal turn. `text` plays it, `stations` are those of its Move, and `after` is the player as it leaves them."""

    text: str
    stations: list[str]
    time: str | None
    account: list[str]
    after: MorningtonPlayer
    wins: bool

    @classmethod
    def of(cls, played: Play) -> "MorningtonChoice":
        time = game_time.now(played)
        return cls(
            str(played.order),
            list(played.way.stations) if played.way else [],
            str(time) if time else None,
            [str(effect) for effect in played.effects],
            MorningtonPlayer.of(played.piece),
            played.state.winner is not None,
        )


class MorningtonTurnSerializer(serializers.ModelSerializer[PlayedTurn]):
    player = serializers.CharField(source="player.name")
    move = serializers.CharField()
    stations = serializers.ListField(child=serializers.CharField())
    actions = serializers.ListField(child=serializers.CharField(), source="actions_in_full")
    account = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = PlayedTurn
        fields = ("number", "post", "player", "time", "move", "forced", "stations", "actions", "account")
        read_only_fields = fields


class LatestGame(ReadOne):
    """The latest game of Mornington Crescent."""

    serializer_class = serializer_of(MorningtonGame, sparse=False)

    def read(self, **parts: Any) -> MorningtonGame | None:
        match = self.game.mornington_matches.filter(**parts).last()
        return MorningtonGame.of(match) if match else None


class OneGame(LatestGame):
    """Any game of Mornington Crescent, from 1."""


class Turns(ReadMany):
    """The turns of a game of Mornington Crescent, oldest first."""

    serializer_class = MorningtonTurnSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return get_object_or_404(self.game.mornington_matches, number=self.kwargs["number"]).turns_to_show()


class Stations(ReadMany):
    """The stations of the map."""

    serializer_class = serializer_of(MorningtonStation, sparse=False)

    def read(self) -> list[MorningtonStation]:
        rules = rules_of(self.game.settings)
        return [
            MorningtonStation(
                name, list(station.lines), adjacent(rules, name), categories_of(rules, name), station.rail
            )
            for name, station in STATIONS.items()
        ]


class LegalMoves(ReadMany):
    """Those of the player whose turn it is."""

    serializer_class = serializer_of(MorningtonChoice, sparse=False)

    def read(self) -> list[MorningtonChoice]:
        match = latest_match(self.game)
        if not (match and match.status == Status.PLAYING and self.game.settings.runs(MORNINGTON)):
            return []
        return [MorningtonChoice.of(each) for each in choices.legal_moves(match.state, rules_of(self.game.settings))]


class Preview(ReadOne):
    """What a turn would do for the player whose turn it is. It is refused as the action would be."""

    serializer_class = serializer_of(MorningtonChoice, sparse=False)
    also_fails_with = (409,)

    @extend_schema(parameters=[OpenApiParameter("text", str, required=True)])
    def get(self, request: Request, slug: str, **parts: Any) -> Response:
        return super().get(request, slug)

    def read(self, **parts: Any) -> MorningtonChoice:
        text = query_value(self.request, "text", TurnText)
        if text is None:
            raise Malformed.at("text", message="This is required.")
        if not self.seat.runs(MORNINGTON):
            mornington_move.check_in_play(self.seat)
        match = being_played(self.seat, latest_match(self.game))
        return MorningtonChoice.of(tried(self.seat, match, str(match.state.turn), text))
