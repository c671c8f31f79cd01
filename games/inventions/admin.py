"""The keepers' lists. None has a column for a vote or an entry."""

from django.contrib import admin

from games.inventions.models import Box, Election, Page, Poll
from games.inventions.offices.actions import set_office_holder
from games.inventions.polls.box_actions import cancel_box
from games.inventions.polls.poll_actions import cancel_poll
from games.inventions.wiki.actions import remove_page
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.site import panel


class NumberedAdmin(PanelAdmin):
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    ordering = ("-pk",)
    sortable_by = ()


@admin.register(Poll, Box, site=panel)
class QuestionAdmin(NumberedAdmin):
    list_display = ("title", "game", "number", "status", "closes_at")
    fields = ("title", "author", "status", "closes_at")

    def buttons(self, row: Poll | Box) -> list[Button]:
        cancel = cancel_poll if isinstance(row, Poll) else cancel_box
        return [Button(cancel.title, cancel, {row.noun: row.number})] if row.is_open else []


@admin.register(Election, site=panel)
class ElectionAdmin(NumberedAdmin):
    list_display = ("title", "game", "number", "status", "closes_at")
    fields = ("title", "status", "closes_at", "winner")

    def buttons(self, row: Election) -> list[Button]:
        return [Button(set_office_holder.title, set_office_holder, {"office": row.office})]


@admin.register(Page, site=panel)
class PageAdmin(NumberedAdmin):
    list_display = ("title", "game", "number", "revision", "edited_at")
    fields = ("title", "revision", "edited_at", "removed")

    def buttons(self, row: Page) -> list[Button]:
        values = {"page": row.number, "restore": "yes" if row.removed else "no"}
        return [Button("Restore it" if row.removed else "Remove it", remove_page, values)]
