"""Holds the site to rights.txt. The default run tries a seeded share of each row, and `make soak` all of it."""

from fnmatch import fnmatchcase

import pytest

from games.engine.actions.definitions import ACTIONS
from tests.rights.actions import try_action
from tests.rights.furniture import furnish
from tests.rights.outputs import sweep
from tests.rights.rights import ACTING, ACTION_ROWS, ROUTE_ROWS
from tests.rights.routes import try_routes
from tests.rights.scene import staged
from tests.rights.story import tell
from tests.rights.trying import Trials
from tests.routes import methods_by_route

FOR_AN_ACTION = "Each action needs a row in tests/rights/rights.txt (ACT ring-bell members), and a line in story.py."
FOR_A_ROUTE = "Each route and method needs a row in tests/rights/rights.txt (GET /games/<slug>/bells/ anyone)."


def test_the_table_has_every_action_and_no_other():
    assert set(ACTION_ROWS) == set(ACTIONS), FOR_AN_ACTION


def test_the_table_has_every_route_and_no_other():
    routes = {route: methods for route, methods in methods_by_route().items() if not ACTING.fullmatch(route)}
    listed = {(row.method.rstrip("?"), row.subject) for row in ROUTE_ROWS}
    missing = [
        (method, route)
        for route, methods in routes.items()
        # A page's view is handed every method. The walk sees that each form that it finds has a row of its own.
        for method in methods or ["*"]
        if not any(fnmatchcase(route, subject) and fnmatchcase(own, method) for own, subject in listed)
    ]
    stale = [
        (method, subject)
        for method, subject in listed
        if not any(fnmatchcase(route, subject) and method in (routes[route] or [method]) for route in routes)
    ]
    assert {"missing": missing, "stale": stale} == {"missing": [], "stale": []}, FOR_A_ROUTE


@pytest.mark.soak
@pytest.mark.slow
def test_everyone_can_do_what_the_table_says_and_no_more_and_their_text_stays_text(db):
    """One test, since the story takes seconds to play."""
    untried = set(ACTION_ROWS)

    def try_it_once(player, name, data):
        if name in untried:
            untried.remove(name)
            try_action(trials, player, name, data)

    with staged() as scene:
        trials = Trials(scene)
        tell(scene, try_it_once)
        furnish(scene)
        try_routes(trials)
        sweep(trials)
    assert not trials.faults, trials.report()
    assert not untried, FOR_AN_ACTION
