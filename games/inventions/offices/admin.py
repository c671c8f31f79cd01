"""The keepers' list of elections."""

from django.contrib import admin

from games.inventions.admin import NumberedAdmin
from games.inventions.models import Election
from games.inventions.offices.actions import set_office_holder
from games.panel.buttons import Button
from games.panel.site import panel


@admin.register(Election, site=panel)
class ElectionAdmin(NumberedAdmin):
    list_display = ("title", "game", "number", "status", "closes_at")
    fields = ("title", "status", "closes_at", "winner")

    def buttons(self, row: Election) -> list[Button]:
        return [Button(set_office_holder.title, set_office_holder, {"office": row.office})]
