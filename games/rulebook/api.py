from collections import defaultdict
from datetime import date
from functools import cached_property
from typing import Annotated, Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from games.engine.schema.annotations import Ask, Count
from games.rest.pagination import AfterKey, WholeList, query_value
from games.rest.stored_json import StoredField
from games.rest.views import ReadMany, ReadOne
from games.rulebook import past_rulebooks
from games.rulebook.models import Revision, Rule
from games.rulebook.pages import outlines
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
        help_text="Its words may not be what the clerk does: no vote or keeper has confirmed them, or a change to it waits."
    )
    history = serializers.SerializerMethodField()

    class Meta:
        model = Rule
        fields = (*WORDING, "unconfirmed", "history")
        read_only_fields = fields

    @cached_property
    def waiting(self) -> dict[int, list[str]]:
        return waiting_changes(self.context["view"].game)

    @cached_property
    def histories(self) -> dict[int, list[dict[str, Any]]]:
        """Of all the rules that are being listed. A serializer for each line would take ten times as long."""
        rules = self.parent.instance if self.parent else [self.instance]
        lines = Revision.objects.filter(rule__in=rules).values_list("rule", "revision", "event", "date", "post")
        histories = defaultdict(list)
        for rule, revision, event, day, post in lines:
            histories[rule].append({"revision": revision, "text": event, "date": day and day.isoformat(), "post": post})
        return histories

    @extend_schema_field(HistorySerializer(many=True))
    def get_history(self, rule: Rule) -> list[dict[str, Any]]:
        return self.histories[rule.pk]

    def get_unconfirmed(self, rule: Rule) -> bool:
        return rule.unconfirmed or rule.pk in self.waiting


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    settings = StoredField()

    class Meta:
        model = Revision
        fields = (*WORDING, "event", "date", "post")
        read_only_fields = fields


class InParts(WholeList):
    """For a rulebook. Only a very large one has more than one part."""

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        parts = outlines.in_parts(outlines.outline_of(queryset, view.words))
        number = query_value(request, "part", Annotated[int, Ask(least=1)]) or 1
        if number > len(parts):
            return []
        if number < len(parts):
            self.next = replace_query_param(request.build_absolute_uri(), "part", number + 1)
        return [rule for _, rule in outlines.read(queryset.defer("html"), parts[number - 1])]

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        described = "Only a very large rulebook has more than one part."
        return [
            {
                "name": "part",
                "in": "query",
                "required": False,
                "description": described,
                "schema": {"type": "integer", "minimum": 1},
            }
        ]


@extend_schema(parameters=[SEARCH])
class Rules(ReadMany):
    """The rules in force."""

    serializer_class = RuleSerializer
    pagination_class = InParts

    @property
    def words(self) -> str:
        return query_value(self.request, "q", str) or ""

    def read(self) -> Any:
        return self.game.rules.filter(in_force=True)


class OneRule(ReadOne):
    """Any rule, in force or repealed."""

    serializer_class = RuleSerializer

    def read(self, **parts: Any) -> Rule | None:
        return self.game.rules.numbered(parts["number"])


class Revisions(ReadMany):
    """Every wording that a rule has had."""

    serializer_class = RevisionSerializer
    pagination_class = AfterKey

    def read(self) -> Any:
        rule = self.game.rules.numbered(self.kwargs["number"]) or past_rulebooks.once_numbered(
            self.game, self.kwargs["number"]
        )
        if rule is None:
            raise Http404
        return rule.history.filter(has_wording=True).defer("html")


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
    pagination_class = InParts
    words = ""

    def read(self) -> Any:
        day, post = (
            query_value(self.request, "date", Annotated[date, Ask(parse=_day)]),
            query_value(self.request, "post", Count),
        )
        return past_rulebooks.as_of(
            self.game,
            past_rulebooks.last_post_of(self.game, day) if day else self.game.last_post if post is None else post,
        )
