from datetime import date
from functools import cached_property
from typing import Annotated, Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from games.engine.schema.annotations import Ask, Count
from games.rest.pagination import query_value
from games.rest.stored_json import StoredField
from games.rest.views import ReadMany, ReadOne
from games.rulebook import past_rulebooks
from games.rulebook.models import Revision, Rule
from games.rulebook.unconfirmed import waiting_changes

WORDING = ("number", "title", "text", "category", "revision", "mutable", "precedence", "in_force", "settings")
SEARCH = OpenApiParameter("q", str, description="Only those with all these words.")


class HistorySerializer(serializers.ModelSerializer[Revision]):
    text = serializers.CharField(source="event")

    class Meta:
        model = Revision
        fields = ("revision", "text", "date", "post")
        read_only_fields = fields


class RuleSerializer(serializers.ModelSerializer[Rule]):
    settings = StoredField()
    unconfirmed = serializers.SerializerMethodField(
        help_text="Its words may not be what the clerk does: a keeper has yet to look, or to settle a change to it."
    )
    history = HistorySerializer(many=True)

    class Meta:
        model = Rule
        fields = (*WORDING, "unconfirmed", "history")
        read_only_fields = fields

    @cached_property
    def waiting(self) -> dict[int, list[str]]:
        return waiting_changes(self.context["view"].game)

    def get_unconfirmed(self, rule: Rule) -> bool:
        return rule.unconfirmed or rule.pk in self.waiting


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    settings = StoredField()

    class Meta:
        model = Revision
        fields = (*WORDING, "event", "date", "post")
        read_only_fields = fields


@extend_schema(parameters=[SEARCH])
class Rules(ReadMany):
    """The rules in force."""

    serializer_class = RuleSerializer

    def read(self) -> Any:
        return past_rulebooks.matching(
            self.game.rules.prefetch_related("history").standing(), query_value(self.request, "q", str) or ""
        )


class OneRule(ReadOne):
    """Any rule, in force or repealed."""

    serializer_class = RuleSerializer

    def read(self, **parts: Any) -> Rule | None:
        return self.game.rules.numbered(parts["number"])


class Revisions(ReadMany):
    """Every wording that a rule has had."""

    serializer_class = RevisionSerializer

    def read(self) -> Any:
        rule = self.game.rules.numbered(self.kwargs["number"]) or past_rulebooks.once_numbered(
            self.game, self.kwargs["number"]
        )
        if rule is None:
            raise Http404
        return rule.history.filter(has_wording=True)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError("This must be a date, such as 2030-01-31.") from None


@extend_schema(
    parameters=[
        OpenApiParameter("post", int),
        OpenApiParameter("date", date, description="To the end of that day, in UTC."),
    ]
)
class Edition(ReadMany):
    """The rules in force just after a post, or on a date."""

    serializer_class = RevisionSerializer

    def read(self) -> Any:
        day, post = (
            query_value(self.request, "date", Annotated[date, Ask(parse=_day)]),
            query_value(self.request, "post", Count),
        )
        return past_rulebooks.as_of(
            self.game,
            past_rulebooks.last_post_of(self.game, day) if day else self.game.last_post if post is None else post,
        )
