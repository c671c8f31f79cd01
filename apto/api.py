from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apto.board.effects import Effect, Instruction
from apto.board.ring import Kind
from apto.models import AptoGame, Card, Player, Square
from games.sdk import ReadOne, field_for


class AptoCardSerializer(serializers.Serializer[Card]):
    id = serializers.IntegerField(source="number")
    text = serializers.CharField(source="instruction.text")
    effect = field_for(Effect)

    def to_representation(self, instance: Card) -> dict[str, Any]:
        return {"id": instance.number, **instance.instruction.stored()}


class AptoSquareSerializer(serializers.Serializer[Square]):
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    fantasy_rule = serializers.CharField(source="fantasy_rule.number", allow_null=True)
    instruction = field_for(Instruction | None)


class AptoPlayerSerializer(serializers.Serializer[Player]):
    square = serializers.IntegerField(source="position")
    points = serializers.IntegerField()
    cards = AptoCardSerializer(many=True, source="held")
    next_roll_at = serializers.DateTimeField(allow_null=True)


class AptoSerializer(serializers.ModelSerializer[AptoGame]):
    squares = AptoSquareSerializer(many=True, source="board")
    players = serializers.SerializerMethodField(help_text="Those on the board, so none once the game is over.")
    cards = AptoCardSerializer(many=True, source="list_of_cards")
    winner = serializers.CharField(source="winner.name", allow_null=True)

    class Meta:
        model = AptoGame
        fields = read_only_fields = ("number", "status", "opened_at", "squares", "players", "cards", "winner")

    @extend_schema_field(serializers.DictField(child=AptoPlayerSerializer()))
    def get_players(self, apto: AptoGame) -> dict[str, Any]:
        return {str(player): AptoPlayerSerializer(player).data for player in apto.everyone() if apto.is_open}


class LatestApto(ReadOne):
    """The latest game of aPTo!"""

    serializer_class = AptoSerializer

    def read(self, **parts: Any) -> AptoGame | None:
        return self.game.apto_games.filter(**parts).last()


class OneAptoGame(LatestApto):
    """Any game of aPTo!, from 1."""
