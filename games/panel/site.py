"""An AdminSite that asks for no staff rights. What it shows is limited model by model, in `PanelAdmin`."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, reverse
from django.views.decorators.cache import cache_control

from games.engine.actions import seats
from games.engine.models import Account, Game, Member
from games.engine.time import clock
from games.engine.time import overdue as time_overdue
from games.pages.forms import next_of
from games.pages.poll_middleware import account_watch_key

# The others would show accounts' and other games' affairs, or repeat allauth's pages.
KEPT_ROUTES = {"index", "login", "logout"}


def own_seats(request: HttpRequest) -> QuerySet[Member]:
    return Member.objects.filter(seats.LET_IN, user=request.user.pk)


def kept_games(request: HttpRequest) -> QuerySet[Member, Any]:
    return own_seats(request).filter(keeper=True).values("game")


@dataclass(frozen=True)
class PanelSection:
    """A part of the panel's first page. `context` gives None where it has nothing for this user."""

    template: str
    context: Callable[[HttpRequest], dict[str, Any] | None]
    position: int


class Panel(AdminSite):
    site_title = site_header = "Panel"
    final_catch_all_view = False

    def __init__(self) -> None:
        super().__init__(name="panel")
        self.sections: list[PanelSection] = []
        self.disable_action("delete_selected")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @functools.wraps(view)
        def as_of_now(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            overdue = Game.objects.filter(pk__in=own_seats(request).values("game"), next_deadline_at__lte=clock.now())
            for game in overdue:
                time_overdue.without_waiting(game)
            request.META["WATCH_KEY"] = account_watch_key(cast("Account", request.user).pk)
            return view(request, *args, **kwargs)

        # The admin's own headers forbid keeping a page, and then Back to a verdict's preview is the browser's error page.
        return super().admin_view(cache_control(private=True, no_cache=True)(as_of_now), cacheable=True)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [route for route in super().get_urls() if isinstance(route, URLResolver) or route.name in KEPT_ROUTES]

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return redirect_to_login(next_of(request) or reverse("panel:index"))

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return HttpResponseRedirect(reverse("account_logout"))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """A list has a tab only while it has something for this user, or is the one that is open."""
        lists = []
        for admin in self._registry.values():
            url = reverse(f"panel:{admin.opts.app_label}_{admin.opts.model_name}_changelist")
            if request.path.startswith(url) or admin.get_queryset(request).exists():
                lists.append((admin.opts.verbose_name_plural, url))
        return {"panel_lists": lists, "has_permission": True, "watch": request.META.get("WATCH_KEY")}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        sections = [
            (each.template, each.context(request)) for each in sorted(self.sections, key=lambda each: each.position)
        ]
        shown = [{"template": template, **values} for template, values in sections if values is not None]
        return render(request, "panel/index.html", self.each_context(request) | {"sections": shown})


panel = Panel()
