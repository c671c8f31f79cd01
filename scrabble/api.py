from collections import Counter
from typing import Any

from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.sdk import AfterNumber, ReadMany, ReadOne, serializer_of
from scrabble.models import Play, ScrabbleGame
from scrabble.words import dictionary


class FormedWordSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()
    at = serializers.CharField()
    score = serializers.IntegerField()


class ScrabblePlaySerializer(serializers.ModelSerializer[Play]):
    member = serializers.CharField(source="member.name")
    word = serializers.CharField()
    at = serializers.CharField()
    words = FormedWordSerializer(many=True)
    laid = serializers.DictField(child=serializers.CharField(), help_text="The new tiles, by square.")

    class Meta:
        model = Play
        fields = read_only_fields = ("number", "member", "post", "word", "at", "score", "words", "laid", "withdrawn")


class ScrabbleSummarySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


class ScrabbleSerializer(ScrabbleSummarySerializer):
    board = serializers.ListField(child=serializers.CharField(), help_text="Row 1 first. A blank is a small letter.")
    bag = serializers.DictField(child=serializers.IntegerField())
    hands = serializers.DictField(child=serializers.CharField())
    scores = serializers.DictField(child=serializers.IntegerField())
    owed = serializers.DictField(child=serializers.IntegerField(), help_text="Tiles to be withheld from later awards.")
    passed = serializers.ListField(child=serializers.CharField())
    plays = ScrabblePlaySerializer(many=True)

    def to_representation(self, instance: ScrabbleGame) -> dict[str, Any]:
        hands = {hand.member.name: hand for hand in instance.standings()}
        worked_out = {
            "board": instance.rows,
            "bag": Counter(instance.bag),
            "hands": {name: hand.tiles for name, hand in hands.items()},
            "scores": {name: hand.score for name, hand in hands.items()},
            "owed": {name: hand.owed for name, hand in hands.items() if hand.owed},
            "passed": [name for name, hand in hands.items() if hand.passed],
            "plays": instance.plays.select_related("member"),
        }
        return super().to_representation(vars(instance) | worked_out)


class CurrentScrabble(ReadOne):
    """The current game of Scrabble."""

    serializer_class = ScrabbleSerializer

    def read(self, **parts: Any) -> ScrabbleGame | None:
        return self.game.scrabble_games.filter(**parts).last()


class OneScrabbleGame(CurrentScrabble):
    """Any game, the current one included."""


class ScrabbleGames(ReadMany):
    """The games of Scrabble, oldest first."""

    serializer_class = ScrabbleSummarySerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return self.game.scrabble_games.all()


class WordInGame(ReadOne):
    """Whether a word is playable in this game, with its extra and barred words."""

    serializer_class = serializer_of(dictionary.Answer, sparse=False)

    def read(self, **parts: Any) -> dictionary.Answer:
        return dictionary.answer(parts["word"], self.game.settings)


class WordInWordNet(generics.GenericAPIView[Any]):
    """Whether WordNet 3.0 finds a word, other than only with a capital."""

    serializer_class = WordInGame.serializer_class

    def get(self, request: Request, word: str) -> Response:
        return Response(self.get_serializer(dictionary.answer(word)).data)
