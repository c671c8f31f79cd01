"""The keepers' part of the panel: what needs them, and every correction that they can make."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse

from games.engine.actions.definitions import ACTIONS, Action, Role
from games.engine.models import Game
from games.engine.registry import Registry
from games.engine.text.words import capitalised
from games.pages.forms import ActionForm, next_of, redirect_after
from games.pages.time_tags import when
from games.pages.views import opened_form
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.keeper_tasks import tasks_in
from games.panel.site import PanelSection, kept_games, panel

# By the package or module that declares the action. Any other goes under its package's or its app's name.
GROUPS = {
    "games.members.clock_corrections": "Time",
    "games.members.moderation": "Abuse",
    "games.members": "Members and keepers",
    "games.proposals.choosing_keepers": "Members and keepers",
    "games.rulebook": "Rules and proposals",
    "games.proposals": "Rules and proposals",
    "games.archive": "Moving in",
    "games.ledger": "State",
    "games.state": "State",
}
# By name: actions that are no keeper's alone, and that are corrections when a keeper uses them.
ALSO_FOR_KEEPERS: Registry[str, Action] = Registry("action at the keepers' desk")


def _is_for_keepers(action: Action) -> bool:
    return action.by is Role.KEEPER or action.name in ALSO_FOR_KEEPERS


def _queue(request: HttpRequest) -> dict[str, Any] | None:
    games = list(Game.objects.filter(pk__in=kept_games(request)).order_by("archived", "practice", "-clock"))
    return {"tasks": tasks_in([game.pk for game in games]), "games": games} if games else None


panel.sections.append(PanelSection("panel/keeping.html", _queue, position=30))


def _group(module: str) -> str:
    app = apps.get_containing_app_config(module)
    if app and app.name != "games":
        return str(app.verbose_name)
    feature = module.split(".")[1]
    return GROUPS.get(module) or GROUPS.get(f"games.{feature}") or capitalised(feature)


@admin.register(Game, site=panel)
class Desk(PanelAdmin):
    list_display = fields = ("name", "readers", "posts", "founded")
    search_fields = ("name",)
    ordering = ("-clock",)
    sortable_by = ()

    @admin.display(description="who can read it")
    def readers(self, game: Game) -> str:
        return capitalised(game.visibility)

    def posts(self, game: Game) -> int:
        return game.last_post

    def founded(self, game: Game) -> str:
        return when(game.founded_at)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return Game.objects.filter(pk__in=kept_games(request))

    def game_of(self, row: Any) -> Game:
        return row  # type: ignore[no-any-return]

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            path("<number:key>/<slug:name>/", self.admin_site.admin_view(self.action_view), name="keep"),
        ]

    def row_view(self, request: HttpRequest, key: int) -> HttpResponse:
        _, seat = self.opened(request, key)
        groups: dict[str, list[tuple[Any, str]]] = {}
        for action in ACTIONS.values():
            if _is_for_keepers(action) and action.is_offered(seat):
                groups.setdefault(_group(action.function.__module__), []).append(
                    (action, Button("", action).url(seat.game))
                )
        return self.page(request, seat, "panel/desk.html", {"tasks": tasks_in([key]), "groups": groups.items()})

    def action_view(self, request: HttpRequest, key: int, name: str) -> HttpResponse:
        _, seat = self.opened(request, key)
        if name not in ACTIONS or not _is_for_keepers(ACTIONS[name]):
            raise Http404
        desk = reverse("panel:games_game_change", args=[key])
        if request.method != "POST":
            form = opened_form(request, seat, ACTIONS[name])
        else:
            form = ActionForm.sent(request, seat, ACTIONS[name])
            if post := form.submit(request):
                return redirect_after(request, post, desk)
        context = {"form": form, "target": request.path, "desk": desk, "next": next_of(request)}
        return self.page(request, seat, "panel/action.html", context, form.status if request.method == "POST" else 200)
