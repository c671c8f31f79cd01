"""The operator's list of games. Nothing in a game can be read or changed here: that is done only through the door."""

import contextlib
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat

from games.engine.deletion import expiry
from games.engine.deletion.deletion import delete_game
from games.engine.infra import work_log
from games.engine.models import Game
from nomicsite.operator import costs


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "work", "size", "post_count", "last_active", "kind", "address")
    fields = (
        "name",
        "address",
        "kind",
        "visibility",
        "keepers",
        "work",
        "size",
        "post_count",
        "last_active",
        "expires",
    )
    list_filter = ("practice", "visibility", "archived")
    search_fields = ("name", "slug")
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return costs.with_costs().order_by("-work_seconds", "pk")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Games"} | (extra_context or {}))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=f"work in {work_log.DAYS} days", ordering="work_seconds")
    def work(self, game: Any) -> str:
        return f"{game.work_seconds:,.1f} s"

    @admin.display(ordering="size_in_bytes")
    def size(self, game: Any) -> str:
        return filesizeformat(game.size_in_bytes)

    @admin.display(description="posts", ordering="last_post")
    def post_count(self, game: Game) -> str:
        return f"{game.last_post:,}"

    @admin.display(ordering="active_at")
    def last_active(self, game: Any) -> str:
        return f"{game.active_at:%Y-%m-%d}"

    @admin.display(ordering="slug")
    def address(self, game: Game) -> str:
        return game.slug

    @admin.display(ordering="practice")
    def kind(self, game: Game) -> str:
        return "practice" if game.practice else "real"

    def expires(self, game: Game) -> str:
        ends = expiry.expires_at(game)
        return f"{ends:%Y-%m-%d}" if ends else "never"

    def keepers(self, game: Game) -> str:
        accounts = game.members.filter(keeper=True, user__isnull=False).order_by("pk")
        return ", ".join(accounts.values_list("user__username", flat=True)) or "nobody"

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Django's own would load and list every row of each."""
        games = list(objs)
        lines = [f"{game} ({game.slug}), a {self.kind(game)} game" for game in games]
        return lines, {"games": len(games), "posts": sum(game.last_post for game in games)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        with contextlib.suppress(Game.DoesNotExist):
            delete_game(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for game in queryset:
            self.delete_model(request, game)
