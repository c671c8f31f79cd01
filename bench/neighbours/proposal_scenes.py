"""Long ballots, large imports, and strangers who keep asking for a game's costliest pages."""

import time
from typing import TYPE_CHECKING, Any

from bench.hosting import Server
from bench.neighbours import proposal_games
from bench.neighbours.proposal_games import KEEPER
from bench.neighbours.scenes import Disturbance, Reply, ask, at_once, does, scene, statuses, token_of

if TYPE_CHECKING:
    from games.engine.models import Game

STRANGERS = 4
READING_SECONDS = 15
# A stranger who is refused asks again this soon, whatever they were told.
IMPATIENCE_SECONDS = 0.1


def _reading(game: "Game", *paths: str) -> Disturbance:
    """A path that begins with `api:` is a route of the API."""
    addresses = [
        f"{'/api/v1' * path.startswith('api:')}/games/{game.slug}/{path.removeprefix('api:')}" for path in paths
    ]

    def keep_asking(server: Server) -> list[Reply]:
        replies = []
        stops = time.monotonic() + READING_SECONDS
        while time.monotonic() < stops:
            for address in addresses:
                replies.append(ask(server, address))
                if replies[-1].status != 200:
                    time.sleep(IMPATIENCE_SECONDS)
        return replies

    def disturb(server: Server) -> str:
        replies = at_once([lambda: keep_asking(server)] * STRANGERS)
        return statuses([reply for each in replies for reply in each], (200, 429, 503))

    return disturb


def _acting(game: "Game", action: str, **data: Any) -> Disturbance:
    token = token_of(KEEPER)

    def disturb(server: Server) -> str:
        address = f"/api/v1/games/{game.slug}/actions/{action}/"
        reply = ask(server, address, data, token)
        # On a slow machine the job outlasts the request that waits for it.
        while reply.status == 503 and b"still_working" in reply.body:
            reply = ask(server, address, data, token)
        if game.posts.filter(action="deadline-failed").exists():
            raise RuntimeError("A deadline was set aside.")
        return statuses([reply], (201,))

    return disturb


def _next_deadline(game: "Game") -> Disturbance:
    return _acting(game, "advance-clock", to=proposal_games.next_deadline(game))


@scene
def ballot_of_450() -> Disturbance:
    """A ballot of 450 proposals closes, each of which rewords all of 60 rules."""
    return _next_deadline(proposal_games.long_ballot(450))


@scene
def ballot_of_650() -> Disturbance:
    """A ballot of 650 proposals closes, each of which rewords all of 60 rules."""
    return _next_deadline(proposal_games.long_ballot(650))


@scene
def ballot_opens() -> Disturbance:
    """A ballot of 1,000 proposals opens."""
    return _next_deadline(proposal_games.waiting_proposals(1000))


@scene
def long_ballot_is_read() -> Disturbance:
    """Strangers read a ballot of 1,000 proposals, and the lists of them."""
    game = proposal_games.waiting_proposals(1000)
    does(game, KEEPER, "advance-clock", to=proposal_games.next_deadline(game))
    return _reading(game, "ballot/", "proposals/", "api:proposals/")


@scene
def rival_edits() -> Disturbance:
    """Strangers list 40 open proposals, each of nine edits to one long rule."""
    return _reading(proposal_games.rival_edits(), "api:proposals/")


@scene
def sweeping_proposals() -> Disturbance:
    """Strangers read one proposal among 60 that touch every rule."""
    return _reading(proposal_games.sweeping_proposals(), "proposals/30/")


@scene
def much_amended_rule() -> Disturbance:
    """Strangers read a long rule with 300 revisions."""
    return _reading(proposal_games.much_amended_rule(), "rules/100/")


@scene
def long_ledger() -> Disturbance:
    """Strangers download a ledger of 73,000 entries."""
    return _reading(proposal_games.long_ledger(), "ledger.csv")


@scene
def huge_rulebook() -> Disturbance:
    """Strangers read, search and download a book of 10,000 rules."""
    return _reading(proposal_games.huge_rulebook(), "rules/", "rules/?q=hat&post=4", "rules.txt", "api:rules/")


@scene
def proposals_are_brought_in() -> Disturbance:
    """A keeper brings in 500 proposals, each of which rewords all of 60 rules."""
    return _acting(proposal_games.ready_for_imports(), "import-proposals", text=proposal_games.ballot_to_import())


@scene
def rules_are_brought_in() -> Disturbance:
    """A keeper brings in 2,000 rules."""
    return _acting(proposal_games.ready_for_imports(), "import-rules", text=proposal_games.ruleset(200))
