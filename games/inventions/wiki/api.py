"""The API's routes for the members' pages."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from games.inventions.api import InventionList, OneByNumber
from games.inventions.models import Page, PageEdit
from games.rest.pagination import AfterNumber


class PageInBriefSerializer(serializers.ModelSerializer[Page]):
    class Meta:
        model = Page
        fields: tuple[str, ...] = ("number", "title", "revision", "edited_at", "removed")
        read_only_fields = fields


class PageSerializer(PageInBriefSerializer):
    class Meta(PageInBriefSerializer.Meta):
        fields = (*PageInBriefSerializer.Meta.fields, "text", "html")


class Pages(InventionList):
    """The pages that the members have written."""

    serializer_class = PageInBriefSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return self.game.pages.defer("text", "html")


class OnePage(OneByNumber):
    """A page, at its latest revision."""

    serializer_class = PageSerializer
    list_view = Pages


class PageEditSerializer(serializers.ModelSerializer[PageEdit]):
    author = serializers.CharField(source="author.name")

    class Meta:
        model = PageEdit
        fields = ("revision", "author", "post", "at", "title", "summary", "text", "hidden")
        read_only_fields = fields


class AfterRevision(AfterNumber):
    column = "revision"


class PageEdits(InventionList):
    """Every revision of a page, oldest first."""

    serializer_class = PageEditSerializer
    pagination_class = AfterRevision

    def read(self) -> Any:
        page = get_object_or_404(self.game.pages, number=self.kwargs["number"])
        return page.edits.select_related("author").defer("html")
