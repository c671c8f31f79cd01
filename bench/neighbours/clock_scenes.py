"""Games with very many deadlines to settle."""

import time
from datetime import timedelta
from functools import partial

import time_machine

from bench.hosting import Server
from bench.neighbours.scenes import Disturbance, ask, at_once, does, new_game, scene, statuses, token_of

PUPPETS = 200
CLERKS_ACTIONS = 10
PRESSES = 4
ABANDONED_GAMES = 3


@scene
def moving_the_clock() -> Disturbance:
    """A practice game of 200 puppets and 10 clerk's actions a minute has its clock moved an hour, four times at once."""
    wages = {"title": "Wages", "who": "clerk", "every": "PT1M", "effects": [{"tracker": "coins", "add": "1"}]}
    settings = {"tracker.coins": {}} | {f"action.wages{number}": wages for number in range(CLERKS_ACTIONS)}
    game = new_game("keeper", practice=True, settings=settings)
    for number in range(PUPPETS):
        does(game, "keeper", "join", play_as=f"example{number}")
    token = token_of("keeper")
    path = f"/api/v1/games/{game.slug}/actions/advance-clock/"
    move = {"to": (game.clock + timedelta(hours=1)).isoformat()}

    def press(server: Server) -> str:
        return statuses(at_once([lambda: ask(server, path, move, token)] * PRESSES), [201, 429, 503])

    return press


@scene
def a_year_off() -> Disturbance:
    """Three games of five-minute turns, on a site that was off for a year, are read by their members."""
    from django.utils import timezone

    games = []
    with time_machine.travel(timezone.now() - timedelta(days=365)):
        for _ in range(ABANDONED_GAMES):
            game = new_game("keeper", settings={"proposals.schedule": "turns", "proposals.turn_period": "PT5M"})
            for name in ("keeper", "member"):
                does(game, name, "join")
            games.append(game)
    token = token_of("member")

    def read_until_answered(server: Server, slug: str) -> int:
        while (status := ask(server, f"/api/v1/games/{slug}/", token=token).status) == 503:
            statuses([ask(server, "/api/v1/due/", token=token)], [200])
            time.sleep(2)
        return status

    def read(server: Server) -> str:
        answers = at_once([partial(read_until_answered, server, game.slug) for game in games])
        if set(answers) != {200}:
            raise RuntimeError(f"The games answered {answers}.")
        games[0].refresh_from_db()
        return f"each came to rest after {games[0].last_post:,} posts"

    return read
