"""The base of every list in the panel. ModelAdmin's defaults would leak other games and hidden columns."""

from datetime import datetime
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.utils import display_for_value, label_for_field, lookup_field
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from games.engine.models import Game
from games.pages.time_tags import when
from games.pages.visits import Visit, visit
from games.panel.buttons import Button
from games.panel.site import kept_games

# Of the columns that the panel shows, only those that name a member can be empty.
NOBODY = "nobody"


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return when(value) if isinstance(value, datetime) else display_for_value(value, NOBODY)


class PanelAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows rows and changes none: a button opens a view that calls the door."""

    game_path = "game"
    change_list_template = "panel/list.html"
    list_per_page = 50
    list_select_related: ClassVar[tuple[str, ...]] = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = None
    empty_value_display = NOBODY

    def visible(self, request: HttpRequest) -> Q:
        return Q(**{f"{self.game_path}__in": kept_games(request)})

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Prefetched, since a join would read a game's settings again for each of its rows.
        rows = super().get_queryset(request).filter(self.visible(request))
        return rows.prefetch_related(self.game_path)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only what its own filters ask, or a reader could probe any column by the rows that come back."""
        filters = [each[0] if isinstance(each, tuple) else each for each in self.list_filter]
        own = {getattr(each, "parameter_name", None) for each in filters}
        return lookup in own or any(
            lookup in (f"{each}__exact", f"{each}__id__exact") for each in filters if isinstance(each, str)
        )

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path("", self.admin_site.admin_view(self.changelist_view), name=f"{name}_changelist"),
            path("<number:key>/", self.admin_site.admin_view(self.row_view), name=f"{name}_change"),
        ]

    def game_of(self, row: Model) -> Game:
        found: Any = row
        for step in self.game_path.split("__"):
            found = getattr(found, step)
        return found  # type: ignore[no-any-return]

    def opened(self, request: HttpRequest, key: int) -> tuple[Any, Visit]:
        row = self.get_queryset(request).filter(pk=key).first()
        if row is None:
            raise Http404
        return row, visit(request, self.game_of(row).slug).as_self

    def page(
        self, request: HttpRequest, seat: Visit, template: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        return render(
            request,
            template,
            self.admin_site.each_context(request) | {"seat": seat, "game": seat.game} | context,
            status=status,
        )

    def buttons(self, row: Any) -> list[Button]:
        return []

    def row_view(self, request: HttpRequest, key: int) -> HttpResponse:
        row, seat = self.opened(request, key)
        facts = [
            (label_for_field(name, self.model, self), _in_words(lookup_field(name, row, self)[2]))
            for name in map(str, self.fields or ())
        ]
        buttons = [(each.label, each.url(seat.game)) for each in self.buttons(row) if each.action.is_offered(seat)]
        return self.page(request, seat, "panel/row.html", {"row": row, "facts": facts, "buttons": buttons})
