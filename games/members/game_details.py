"""The game's name, and who can find it."""

from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.models import Visibility
from games.engine.text import markup


@action("Rename or relist the game", by=Role.KEEPER)
def describe_game(turn: Turn, name: str | None = None, visibility: Visibility | None = None) -> None:
    """Change the game's name, or who can find and read it."""
    game = turn.game
    if visibility is Visibility.PUBLIC and game.practice:
        raise turn.refusal(None, "A practice game is never listed.", "practice")
    turn.did("changed how the game is shown")
    if name and name != game.name:
        turn.post.text = f"Its name is now **{markup.literal(name)}**."
        game.name = name
    if visibility and visibility != game.visibility:
        turn.note(f"It was {game.visibility}, and is now {visibility.value}.")
        game.visibility = visibility.value
