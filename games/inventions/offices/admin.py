"""The keepers' list of elections."""

from django.contrib import admin

from games.inventions.admin import ClosingAdmin
from games.inventions.models import Election
from games.inventions.offices.actions import set_office_holder
from games.panel.buttons import Button
from games.panel.site import panel


@admin.register(Election, site=panel)
class ElectionAdmin(ClosingAdmin):
    fields = ("title", "standing", "closing", "winner")

    def buttons(self, row: Election) -> list[Button]:
        return [Button(set_office_holder.title, set_office_holder, {"office": row.office})]
