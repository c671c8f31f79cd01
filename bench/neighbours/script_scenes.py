"""Scripts that use their whole budget."""

import time
from functools import partial

from bench import scripts
from bench.hosting import Server
from bench.neighbours.scenes import Disturbance, Reply, ask, at_once, does, new_game, scene, statuses, token_of

MEMBERS = 8
SECONDS = 15


@scene
def whole_budgets() -> Disturbance:
    """Eight members run scripts that use their whole budget, as fast as they can."""
    game = new_game("keeper", settings=scripts.DECLARED | {"script.all": scripts.SCRIPT})
    names = [f"member{number}" for number in range(MEMBERS)]
    for name in names:
        does(game, name, "join")
    does(game, names[0], "perform", name="deal")
    tokens = [token_of(name) for name in names]
    path = f"/api/v1/games/{game.slug}/actions/perform/"

    def run(server: Server, token: str) -> list[Reply]:
        stops = time.monotonic() + SECONDS
        replies = []
        while time.monotonic() < stops:
            replies += [ask(server, path, {"name": name}, token) for name in ("on_numbers", "on_things")]
        return replies

    def run_all(server: Server) -> str:
        each_member = at_once([partial(run, server, token) for token in tokens])
        return statuses([reply for replies in each_member for reply in replies], [409, 429])

    return run_all
