"""The link for asking to join a private game in which a keeper approves each member. It shows only the game's name."""

from typing import Annotated

from django.utils.crypto import constant_time_compare, salted_hmac

from games.engine.actions.definitions import ADMISSION, Admission, Role, action
from games.engine.actions.turn import Turn
from games.engine.models import Game, Visibility
from games.engine.schema.annotations import Ask
from games.members.admission.actions import Joined, join
from games.members.models import JoinLinkRenewal


def needs_approval(game: Game) -> bool:
    return game.settings.get(ADMISSION) is Admission.APPROVAL


def has_join_link(game: Game) -> bool:
    """Anyone can ask on the pages of a game that is not private."""
    return game.visibility == Visibility.PRIVATE and needs_approval(game)


def token_of(game: Game) -> str:
    """Derived and not stored, so that a game has one from the moment that it needs one, however that comes about."""
    renewed = JoinLinkRenewal.objects.filter(game=game).values_list("post", flat=True).first() or 0
    digest = salted_hmac("join link", str(renewed), game.seed, algorithm="sha256").hexdigest()
    return f"{game.pk}-{digest[:32]}"


def _opens(game: Game, token: str) -> bool:
    """Only while a keeper must approve, or a link for asking would come to admit at once."""
    return needs_approval(game) and constant_time_compare(token, token_of(game))


def game_of(token: str) -> Game | None:
    number = token.partition("-")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    game = Game.objects.filter(pk=int(number)).first()
    return game if game and _opens(game, token) else None


@action("Ask to join", by=Role.ANYONE, offered=lambda _: False, in_pause=True, comment=False)
def ask_to_join(turn: Turn, token: Annotated[str, Ask(secret=True, widget="hidden")]) -> Joined:
    """Use a private game's link for asking to join."""
    if not _opens(turn.game, token):
        raise turn.refusal(None, "This link is no longer good. Ask a keeper for a new one.", "link_replaced")
    joined: Joined = join(turn)
    return joined


@action("Replace the link for asking to join", by=Role.KEEPER, offered=lambda seat: has_join_link(seat.game))
def replace_join_link(turn: Turn) -> None:
    """Make a new link for asking to join. The old one stops working, and those who have asked already still wait."""
    if not needs_approval(turn.game):
        raise turn.refusal(ADMISSION, "Nobody has to ask to join this game, so it has no such link.", "no_approval")
    JoinLinkRenewal.objects.update_or_create(game=turn.game, defaults={"post": turn.post.number})
    turn.did("replaced the link for asking to join")
