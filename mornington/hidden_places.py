"""The place that a piece is visiting is its player's own words, so it is hidden with the post of that turn."""

from games.sdk import HIDDEN, PostHiddenOrShown, Turn, on
from mornington.life_cycle import store
from mornington.models import PlayedTurn
from mornington.play import notation
from mornington.rules.visits import Visit


@on(PostHiddenOrShown)
def veil_the_place(turn: Turn, veiled: PostHiddenOrShown) -> None:
    """The rules of play read only the document, so it must hold a name by which a Late Arrival can find the visitor."""
    post = veiled.post
    played = PlayedTurn.objects.filter(match__game=turn.game, post=post.number, actions__icontains=Visit.kind).last()
    if played is None or played.match.turns.filter(player=played.player, number__gt=played.number, forced=False):
        return
    state = played.match.state.copy()
    for piece in state.pieces:
        if piece.name == played.player.name and piece.visiting:
            piece.visiting = HIDDEN if post.hidden else _place(post.input.get("turn") or post.input["text"])
            store(turn, played.match, state)


def _place(typed: str) -> str:
    return [action.place for action in notation.read(typed).actions if isinstance(action, Visit)][-1]
