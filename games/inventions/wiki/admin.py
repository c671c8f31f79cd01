"""The keepers' list of the members' pages."""

from django.contrib import admin

from games.inventions.admin import NumberedAdmin
from games.inventions.models import Page
from games.inventions.wiki.actions import remove_page
from games.pages.time_tags import when
from games.panel.buttons import Button
from games.panel.site import panel


@admin.register(Page, site=panel)
class PageAdmin(NumberedAdmin):
    list_display = ("title", "game", "number", "revision", "edited")
    fields = ("title", "revision", "edited", "removed")

    def edited(self, row: Page) -> str:
        return when(row.edited_at)

    def buttons(self, row: Page) -> list[Button]:
        if row.removed:
            return [Button("Restore it", remove_page, {"page": row.number, "restore": "yes"})]
        return [Button("Remove it", remove_page, {"page": row.number, "restore": "no"})]
