from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine.models import Game
from games.rest.pagination import AfterNumber
from games.rest.views import ReadMany, ReadOne
from games.rounds.eligibility.standings import opening_ends_at
from games.rounds.models import Eligibility, FantasyRule, Round, Verdict
from games.rounds.references import fantasy_rule_numbered

TIME = serializers.DateTimeField()


class FantasyRuleSerializer(serializers.ModelSerializer[FantasyRule]):
    number = serializers.CharField()
    author = serializers.CharField(source="author.name")
    judge = serializers.CharField(source="judge.name", allow_null=True)
    verdict = serializers.ChoiceField(Verdict.choices, allow_null=True)
    repealed = serializers.BooleanField()
    conflicts_with: Any = serializers.SlugRelatedField(slug_field="number", many=True, read_only=True)

    class Meta:
        model = FantasyRule
        fields = (
            *("number", "author", "post", "posted_at", "text", "judge", "judging_ends_at"),
            *("verdict", "by_default", "overruled", "repealed", "reason", "conflicts_with", "style"),
        )
        read_only_fields = fields


class RoundSerializer(serializers.ModelSerializer[Round]):
    judge = serializers.CharField(source="judge.name")
    stand_in = serializers.CharField(source="serving_stand_in.name", allow_null=True)
    winner = serializers.CharField(source="winner.name", allow_null=True)
    next_judge = serializers.CharField(source="next_judge.name", allow_null=True)
    tied = serializers.ListField(child=serializers.CharField())
    opening_ends_at = serializers.SerializerMethodField()
    eligibility = serializers.SerializerMethodField()
    fantasy_rules = FantasyRuleSerializer(many=True)

    class Meta:
        model = Round
        fields = (
            *("number", "theme", "judge", "stand_in", "started_at", "opening_ends_at", "ended_at"),
            *("winner", "tied", "next_judge", "eligibility", "fantasy_rules"),
        )
        read_only_fields = fields

    @extend_schema_field(serializers.DateTimeField())
    def get_opening_ends_at(self, round: Round) -> Any:
        return TIME.to_representation(opening_ends_at(round))

    @extend_schema_field(serializers.DictField(child=serializers.DateTimeField()))
    def get_eligibility(self, round: Round) -> dict[str, Any]:
        return {row.member.name: TIME.to_representation(row.until) for row in round.eligibility.all()}


def _rounds(game: Game) -> QuerySet[Round]:
    return game.rounds.select_related("judge", "stand_in", "winner", "next_judge").prefetch_related(
        Prefetch("eligibility", Eligibility.objects.select_related("member")),
        Prefetch("fantasy_rules", FantasyRule.objects.select_related("author", "judge")),
        Prefetch("fantasy_rules__conflicts_with", FantasyRule.objects.select_related("round")),
    )


class Rounds(ReadMany):
    """The rounds, oldest first."""

    serializer_class = RoundSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return _rounds(self.game)


class OneRound(ReadOne):
    """A round, with its fantasy rules and who is eligible until when."""

    serializer_class = RoundSerializer

    def read(self, **parts: Any) -> Round | None:
        return _rounds(self.game).filter(number=parts["number"]).first()


class OneFantasyRule(ReadOne):
    """A fantasy rule and its verdict, by a number such as 0.1."""

    serializer_class = FantasyRuleSerializer

    def read(self, **parts: Any) -> FantasyRule | None:
        return fantasy_rule_numbered(self.game, parts["number"])
