from typing import Any

from rest_framework import serializers

from games.court.models import Case, Opinion, Ruling, with_opinions
from games.rest.pagination import AfterNumber
from games.rest.views import ReadMany, ReadOne


class RulingField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(Ruling.choices, allow_null=True, **options)

    def to_representation(self, value: Any) -> Any:
        return value or None


class OpinionSerializer(serializers.ModelSerializer[Opinion]):
    judge = serializers.CharField(source="judge.name")
    ruling = RulingField()
    clarifies: Any = serializers.SlugRelatedField(slug_field="number", many=True, read_only=True)

    class Meta:
        model = Opinion
        fields = ("judge", "on_appeal", "ruling", "reason", "clarifies", "post")
        read_only_fields = fields


class CaseSerializer(serializers.ModelSerializer[Case]):
    plaintiff = serializers.CharField(source="plaintiff.name")
    defendants = serializers.ListField(child=serializers.CharField())
    judge = serializers.CharField(source="judge.name", allow_null=True)
    panel = serializers.SerializerMethodField()
    ruling = RulingField(help_text="The first judge's, until the case closes on another.")
    opinions = OpinionSerializer(many=True)

    class Meta:
        model = Case
        fields = (
            *("number", "post", "brought_at", "statement", "plaintiff", "defendants"),
            *("judge", "panel", "status", "until", "ruling", "opinions"),
        )
        read_only_fields = fields

    def get_panel(self, case: Case) -> list[str]:
        return [seat.judge.name for seat in case.panel]


class Cases(ReadMany):
    """The calls for judgment, oldest first."""

    serializer_class = CaseSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return with_opinions(self.game.cases.all())


class OneCase(ReadOne):
    """A case, with its judge and its ruling."""

    serializer_class = CaseSerializer

    def read(self, **parts: Any) -> Case | None:
        return with_opinions(self.game.cases.filter(number=parts["number"])).first()
