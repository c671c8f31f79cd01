"""The base of the keepers' lists of elections, polls, boxes and pages."""

from django.contrib import admin

from games.inventions.models import Box, Election, Poll
from games.pages.template_tags import badge
from games.pages.time_tags import when
from games.panel.admin import PanelAdmin


class NumberedAdmin(PanelAdmin):
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    ordering = ("-pk",)
    sortable_by = ()


class ClosingAdmin(NumberedAdmin):
    list_display = ("title", "game", "number", "standing", "closing")

    @admin.display(description="status")
    def standing(self, row: Election | Poll | Box) -> str:
        return badge(row.status)

    def closing(self, row: Election | Poll | Box) -> str:
        return when(row.closes_at)
