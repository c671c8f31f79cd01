"""Every route, by every method, as everyone, in a public game and a private one."""

import io
import re
from fnmatch import fnmatchcase

from tests.lengths import length
from tests.pictures.photos import saved
from tests.rights.rights import BROWSERS, ROUTE_ROWS, TOKENS
from tests.rights.trying import Attempt, share_of
from tests.routes import methods_by_route

PART = re.compile(r"<(\w+)>")
# A GET may mark a notice as read, or make a row on its first use.
READING = {"games_notice", "games_mailbox", "django_content_type"}


def try_routes(trials):
    scene = trials.scene
    for route, methods in methods_by_route().items():
        rows = [row for row in ROUTE_ROWS if row.subject == route]
        if rows and not methods:
            _try_other_methods(trials, route, rows)
        for row in rows or [row for row in ROUTE_ROWS if fnmatchcase(route, row.subject)]:
            _try_row(trials, row, route, scene.slug, row.allowed, (False, True))
            if row.who == "practice":
                _try_row(trials, row, route, scene.practice_game.slug, {"keeper"}, (False,))


def filled(scene, row, route, slug, who=""):
    """The path, and the values that are left to send."""
    parts = scene.parts | {"who": who}
    values = {key.format_map(parts): value.format_map(parts) for key, value in row.values.items()}
    values.pop("signed-out", None)
    path = PART.sub(lambda part: values.pop(part[0], "") or values.pop(part[1], "1"), route.replace("<slug>", slug))
    values |= {key: [] for key, value in values.items() if value == "[]"}
    if route == "/games/new/" and values:
        path += f"?preset={values['preset']}"
    return path, values


def _may(row, who, allowed):
    if who == "read-only-token":
        return row.method == "GET" and "keeper" in allowed
    if who == "other-games-token":
        return row.method == "GET" and "signed-out" in allowed and "<slug>" not in row.subject
    return who in allowed


def _try_row(trials, row, route, slug, allowed, privacies):
    method, api = row.method.rstrip("?"), route.startswith("/api/v1/") and route != "/api/v1/"
    people = (*BROWSERS, *TOKENS) if api else BROWSERS
    attempts = [Attempt(who, _may(row, who, allowed), private) for who in people for private in privacies]
    if row.subject.endswith("*"):
        attempts = length([Attempt("keeper", may=False)] * (method == "GET"), attempts[::2])
    for each in share_of(attempts, f"{row} {route}"):
        path, data = filled(trials.scene, row, route, slug, each.who)
        if "file" in data:
            data = data["file"] if api else {"file": io.BytesIO(data["file"].encode())}
        elif "picture" in data:
            data = saved() if api else {"file": io.BytesIO(saved())}
        if each.is_shut_out and "<slug>" in route:
            trials.check_hidden(row, each, method, path, data)
        elif not _is_as_listed(row, each, got := trials.send(each, method, path, data), api):
            trials.fault(f"{method} {route}", each, f"should be {'allowed' if each.may else 'refused'}, and got {got}")


def _is_as_listed(row, attempt, got, api):
    stores = row.method in ("POST", "PUT", "DELETE")
    if attempt.may and row.subject.endswith("*"):
        return got.status != 401
    if attempt.may and row.method == "GET":
        return got.status < 400 and got.changed <= READING
    if attempt.may:
        return got.response.status_code < 400 and bool(got.changed) if stores else got.status < 400
    refusals = {401, 403, 404, 409}
    if api:
        refusals = {int(row.values.get("signed-out", 401))} if attempt.who == "signed-out" else {403, 404, 409}
    elif row.subject.startswith("/admin/"):
        refusals = {401, 403}
    elif stores:
        # Some forms go back to the page that they came from, with a message.
        refusals.add(302)
    return got.status in refusals and not got.changed


def _try_other_methods(trials, route, rows):
    """A page may answer them as it would a GET, but must not act."""
    path, values = filled(trials.scene, rows[0], route, trials.scene.slug)
    attempts = [Attempt("member", False), Attempt("keeper", False), Attempt("stranger", False, private=True)]
    for method in sorted({"POST", "DELETE"} - {row.method.rstrip("?") for row in rows}):
        for each in length([], attempts):
            if each.is_shut_out and "<slug>" in route:
                trials.check_hidden(f"{method} {route}", each, method, path, values)
            elif (got := trials.send(each, method, path, values)).changed - READING:
                trials.fault(f"{method} {route}", each, f"has no row, and got {got}")
