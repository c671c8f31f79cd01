"""The keepers' list of things."""

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from games.ledger.declarations.value_rules import title_of
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.site import panel
from games.state.by_hand.actions import edit_thing
from games.state.kinds import kind_in_force
from games.state.models import EXISTS_NOW, ThingVersion
from games.state.visibility import seen_by


@admin.register(ThingVersion, site=panel)
class ThingAdmin(PanelAdmin):
    list_display = ("name", "game", "number", "sort", "owner")
    fields = ("name", "number", "sort", "owner")
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    list_select_related = ("owner",)
    search_fields = ("text",)
    ordering = ("-pk",)
    sortable_by = ()

    def visible(self, request: HttpRequest) -> Q:
        return super().visible(request) & EXISTS_NOW & seen_by(None)

    @admin.display(description="thing")
    def name(self, thing: ThingVersion) -> str:
        return thing.title(kind_in_force(thing.game.settings, thing.kind))

    @admin.display(description="kind")
    def sort(self, thing: ThingVersion) -> str:
        return title_of(thing.kind, kind_in_force(thing.game.settings, thing.kind))

    def buttons(self, row: ThingVersion) -> list[Button]:
        return [Button("Correct or destroy it", edit_thing, {"thing": row.number})]
