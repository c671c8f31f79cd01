"""What there is to visit, from the URLconf and the registry of actions."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.urls import URLResolver, get_resolver

from bench.tour.stops import Stop
from games.engine.actions.definitions import ACTIONS

# The operator's admin and allauth's checks of who one is are not ours, and read no game.
LEFT_OUT = (
    "/admin/",
    "/accounts/^",
    "/accounts/reauthenticate/",
    *(f"/accounts/{name}/" for name in ("3rdparty", "social", "discord", "github")),
)


def _under(patterns: Iterable[Any], prefix: str) -> Iterator[tuple[str, str]]:
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            yield from _under(each.url_patterns, route)
        elif view := getattr(each.callback, "cls", None):
            yield from ((verb.upper(), route) for verb in ("get", "post", "put", "delete") if hasattr(view, verb))
        else:
            yield "GET", route


def asks() -> list[tuple[str, str]]:
    """Each method of each route of the API, and each page as a GET."""
    return [ask for ask in dict.fromkeys(_under(get_resolver().url_patterns, "/")) if not ask[1].startswith(LEFT_OUT)]


def missed(stops: list[Stop]) -> list[str]:
    """A page counts as reached by any method."""
    reached, names = (
        {(stop.method if stop.is_api else "GET", stop.route) for stop in stops},
        {each.name for each in stops},
    )
    forms = [f"form {name}" for name in ACTIONS]
    return [" ".join(ask) for ask in asks() if ask not in reached] + [form for form in forms if form not in names]
