from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.house_actions.validation import Scope
from games.inventions.models import Box, Election, Page, PageEdit, Poll, with_votes
from games.inventions.offices.holders import office_holdings
from games.inventions.polls.box_actions import BOXES
from games.inventions.polls.poll_actions import POLLS
from games.rest.pagination import AfterNumber
from games.rest.views import ReadMany, ReadOne


def _names_by(what: str) -> serializers.DictField:
    names = serializers.ListField(child=serializers.CharField())
    return serializers.DictField(child=names, allow_null=True, help_text=f"Who voted for each {what}.")


class Numbered(ReadOne):
    """One of what `listing` lists."""

    listing: Any

    def read(self, **parts: Any) -> Any:
        return self.listing.read(self).filter(number=parts["number"]).first()


class HouseActionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    rule = serializers.CharField()
    stopped = serializers.CharField(allow_null=True, help_text="Why it cannot work, if it cannot.")


class HouseActions(ReadMany):
    """Every house action in force, in plain words. `settings/` has their definitions."""

    serializer_class = HouseActionSerializer

    def read(self) -> Any:
        scope, rule = Scope(self.game.settings), self.game.settings.rule
        return [
            {"name": name, "title": house.title, "description": house.description}
            | {"rule": rule(HOUSE_ACTIONS[name]), "stopped": scope.why_stopped(name)}
            for name, house in scope.actions.items()
        ]


class OfficeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField(source="office.title")
    rule = serializers.CharField()
    holder = serializers.CharField(source="tenure.member.name", allow_null=True)
    term_ends_at = serializers.DateTimeField(source="tenure.ends_at", allow_null=True)
    election = serializers.IntegerField(source="election.number", allow_null=True, help_text="The one that is running.")


class Offices(ReadMany):
    """The offices in force, and who holds them."""

    serializer_class = OfficeSerializer

    def read(self) -> Any:
        return office_holdings(self.game)


class ElectionSerializer(serializers.ModelSerializer[Election]):
    status = serializers.CharField(help_text="standing, voting, decided, lapsed or cancelled.")
    winner = serializers.CharField(source="winner.name", allow_null=True)
    candidates = serializers.ListField(source="voters", child=serializers.CharField())
    voters = _names_by("candidate")

    class Meta:
        model = Election
        fields = ("number", "office", "title", "post", "status", "closes_at", "candidates", "voters", "winner")
        read_only_fields = fields


class Elections(ReadMany):
    """The elections to offices, oldest first."""

    serializer_class = ElectionSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return with_votes(self.game.elections.all())


class OneElection(Numbered):
    """An election, with its candidates."""

    serializer_class, listing = ElectionSerializer, Elections


class QuestionSerializer(serializers.ModelSerializer[Any]):
    author = serializers.CharField(source="author.name")
    status = serializers.CharField(help_text="open, closed or cancelled.")


ABOUT = ("number", "title", "author", "post", "status", "closes_at")


def _with_answers(questions: QuerySet[Any]) -> QuerySet[Any]:
    answers = questions.model.answers.field.model.objects.select_related("member")
    return questions.select_related("author", "game").prefetch_related(Prefetch("answers", answers))


class PollSerializer(QuestionSerializer):
    options = serializers.ListField(child=serializers.CharField())
    voted = serializers.ListField(source="answered_by", child=serializers.CharField())
    voters = _names_by("option. Null while that is secret")

    class Meta:
        model = Poll
        fields = (*ABOUT, "options", "secret", "voted", "voters")
        read_only_fields = fields


class Polls(ReadMany):
    """The polls, oldest first."""

    serializer_class = PollSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return _with_answers(POLLS.of(self.game))


class OnePoll(Numbered):
    """A poll, with its options."""

    serializer_class, listing = PollSerializer, Polls


class BoxInBriefSerializer(QuestionSerializer):
    sealed_by = serializers.ListField(source="answered_by", child=serializers.CharField())

    class Meta:
        model = Box
        fields: tuple[str, ...] = (*ABOUT, "sealed_by")
        read_only_fields = fields


class BoxSerializer(BoxInBriefSerializer):
    entries = serializers.SerializerMethodField(help_text="By name, and null until the close. A hidden one is empty.")

    class Meta(BoxInBriefSerializer.Meta):
        fields = (*BoxInBriefSerializer.Meta.fields, "entries")

    @extend_schema_field(serializers.DictField(child=serializers.CharField(), allow_null=True))
    def get_entries(self, box: Box) -> dict[str, str] | None:
        posts = box.revealed
        return None if posts is None else {str(post.author): "" if post.withheld else post.text for post in posts}


class Boxes(ReadMany):
    """The sealed boxes, oldest first."""

    serializer_class = BoxInBriefSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return _with_answers(BOXES.of(self.game))


class OneBox(Numbered):
    """A sealed box. Its entries are null until it closes."""

    serializer_class, listing = BoxSerializer, Boxes


class PageInBriefSerializer(serializers.ModelSerializer[Page]):
    class Meta:
        model = Page
        fields: tuple[str, ...] = ("number", "title", "revision", "edited_at", "removed")
        read_only_fields = fields


class PageSerializer(PageInBriefSerializer):
    class Meta(PageInBriefSerializer.Meta):
        fields = (*PageInBriefSerializer.Meta.fields, "text", "html")


class Pages(ReadMany):
    """The pages that the members have written."""

    serializer_class = PageInBriefSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return self.game.pages.defer("text", "html")


class OnePage(Numbered):
    """A page, at its latest revision."""

    serializer_class, listing = PageSerializer, Pages


class PageEditSerializer(serializers.ModelSerializer[PageEdit]):
    author = serializers.CharField(source="author.name")

    class Meta:
        model = PageEdit
        fields = ("revision", "author", "post", "at", "title", "summary", "text", "hidden")
        read_only_fields = fields


class AfterRevision(AfterNumber):
    column = "revision"


class PageEdits(ReadMany):
    """Every revision of a page, oldest first."""

    serializer_class = PageEditSerializer
    pagination_class = AfterRevision

    def read(self) -> Any:
        page = get_object_or_404(self.game.pages, number=self.kwargs["number"])
        return page.edits.select_related("author").defer("html")
