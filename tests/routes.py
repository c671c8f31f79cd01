"""The site's routes, for tests that must hold of every one."""

import re

from django.urls import URLResolver, get_resolver


def _views(patterns, prefix="/"):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        yield from _views(each.url_patterns, route) if isinstance(each, URLResolver) else [(route, each.callback)]


def _routes(patterns):
    return [route for route, _ in _views(patterns)]


def written(pattern):
    """With each part as a plain `<name>`."""
    return re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]|(?<=<)\w+:", r"\1", pattern)


def methods_by_route():
    """Only a view of the API says which methods it takes."""
    found = {}
    for pattern, view in _views(get_resolver().url_patterns):
        route, api = written(pattern), getattr(view, "cls", None)
        found[route] = [each for each in ("GET", "POST", "PUT", "PATCH", "DELETE") if hasattr(api, each.lower())]
    return found


def routes_without_csrf():
    return {
        written(route) for route, view in _views(get_resolver().url_patterns) if getattr(view, "csrf_exempt", False)
    }


def game_routes(number="1", word="0.1"):
    """Those under a game, with `{slug}` left to fill."""

    def filled(part):
        if part["name"] == "slug":
            return "{slug}"
        return number if part["kind"] in ("number", "int") else "say" if part["kind"] == "slug" else word

    routes = [route for route in _routes(get_resolver().url_patterns) if "games/<slug:slug>/" in route]
    return [re.sub(r"<(?:(?P<kind>\w+):)?(?P<name>\w+)>", filled, route) for route in routes]


def site_routes():
    """Those that have no part to fill in."""
    return [route for route in _routes(get_resolver().url_patterns) if not re.search("[<(^]", route)]


def page_routes():
    """All but the API's, as a ResolverMatch spells them."""
    return [route[1:] for route in _routes(get_resolver().url_patterns) if not route.startswith("/api/")]
