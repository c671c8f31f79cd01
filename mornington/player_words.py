"""The place that a piece is visiting is its player's own words.

The rules of play read only the document, so it must hold a name by which a Late Arrival can find the visitor.
"""

from games.sdk import HIDDEN, Post, Turn, WordCopy
from mornington.life_cycle import store
from mornington.models import PlayedTurn
from mornington.play import notation
from mornington.rules.visits import Visit


def _visit_begun_by(post: Post) -> list[PlayedTurn]:
    """The post's turn, if it began a visit and its player has not played since."""
    played = PlayedTurn.objects.filter(match__game=post.game, post=post.number, actions__icontains=Visit.kind).last()
    if played is None or played.match.turns.filter(player=played.player, number__gt=played.number, forced=False):
        return []
    return [played]


def _place_in(post: Post, _: PlayedTurn) -> str:
    typed = notation.read(post.input.get("turn") or post.input["text"])
    places = [action.place for action in typed.actions if isinstance(action, Visit)]
    return places[-1] if places else ""


def _rename_the_place(turn: Turn, played: PlayedTurn, place: str) -> None:
    state = played.match.state.copy()
    for piece in state.pieces:
        if piece.name == played.player.name and piece.visiting:
            piece.visiting = place
            store(turn, played.match, state)


WordCopy(PlayedTurn, _rename_the_place, words=_place_in, stand_in=HIDDEN, post=_visit_begun_by)
