"""A post's seal keeps some of its input, its draws and its rows from every reader, while its hash still covers them.

`Turn.sealed_post` gives a post its seal. This module opens seals, and takes out what is under them.
"""

from typing import Any

from games.engine.actions.turn import Turn
from games.engine.events import Unsealed
from games.engine.models import Game

# What readers, downloads and practice copies have in place of what is sealed.
NO_SEAL: dict[str, Any] = {"seal_salt": "", "sealed_input": {}}
NO_DRAW: dict[str, Any] = {"purpose": "", "options": [], "picked": [], "loaded": False, "secret": ""}


def unseal(turn: Turn, last_draw: int, but: int | None = None) -> None:
    """Opens the draws up to that one, and every seal but that of the post `but`.

    Those that came from a download or a copy without their contents can never be opened.
    """
    turn.game.posts.filter(unsealed=False).exclude(seal_salt="").update(unsealed=True)
    turn.game.draws.filter(sealed=True).exclude(secret="").update(sealed=False)
    for post in turn.posts:
        if post.seal_salt and post.number != but:
            post.unsealed = True
    for draw in turn.draws:
        if draw.number <= last_draw:
            draw.sealed = False
    turn.emit(Unsealed(but))


def leave_behind(copy: Game) -> None:
    copy.posts.filter(unsealed=False).exclude(seal_salt="").update(**NO_SEAL)
    copy.draws.filter(sealed=True).update(**NO_DRAW)
