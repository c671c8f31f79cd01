"""The API's routes for polls and sealed boxes."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.inventions.api import InventionList, OneByNumber, voters_field
from games.inventions.models import Box, Poll
from games.inventions.polls.box_actions import BOXES
from games.inventions.polls.poll_actions import POLLS
from games.rest.pagination import AfterNumber


class QuestionSerializer(serializers.ModelSerializer[Any]):
    author = serializers.CharField(source="author.name")
    status = serializers.CharField(help_text="open, closed or cancelled.")


QUESTION_FIELDS = ("number", "title", "author", "post", "status", "closes_at")


def _with_answers(questions: QuerySet[Any]) -> QuerySet[Any]:
    answer_model = questions.model.answers.field.model
    answers = answer_model.objects.select_related("member")
    return questions.select_related("author", "game").prefetch_related(Prefetch("answers", answers))


class PollSerializer(QuestionSerializer):
    options = serializers.ListField(child=serializers.CharField())
    voted = serializers.ListField(source="answered_by", child=serializers.CharField())
    voters = voters_field("Who voted for each option. Null while that is secret.")

    class Meta:
        model = Poll
        fields = (*QUESTION_FIELDS, "options", "secret", "voted", "voters")
        read_only_fields = fields


class Polls(InventionList):
    """The polls, oldest first."""

    serializer_class = PollSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return _with_answers(POLLS.of(self.game))


class OnePoll(OneByNumber):
    """A poll, with its options."""

    serializer_class = PollSerializer
    list_view = Polls


class BoxInBriefSerializer(QuestionSerializer):
    sealed_by = serializers.ListField(source="answered_by", child=serializers.CharField())

    class Meta:
        model = Box
        fields: tuple[str, ...] = (*QUESTION_FIELDS, "sealed_by")
        read_only_fields = fields


class BoxSerializer(BoxInBriefSerializer):
    entries = serializers.SerializerMethodField(help_text="By name, and null until the close. A hidden one is empty.")

    class Meta(BoxInBriefSerializer.Meta):
        fields = (*BoxInBriefSerializer.Meta.fields, "entries")

    @extend_schema_field(serializers.DictField(child=serializers.CharField(), allow_null=True))
    def get_entries(self, box: Box) -> dict[str, str] | None:
        posts = box.revealed
        if posts is None:
            return None
        return {str(post.author): "" if post.withheld else post.text for post in posts}


class Boxes(InventionList):
    """The sealed boxes, oldest first."""

    serializer_class = BoxInBriefSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return _with_answers(BOXES.of(self.game))


class OneBox(OneByNumber):
    """A sealed box. Its entries are null until it closes."""

    serializer_class = BoxSerializer
    list_view = Boxes
