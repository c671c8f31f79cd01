"""The game's name and description, and who can find it."""

from typing import Annotated

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.events import GameFounded
from games.engine.listeners import on
from games.engine.models import Game, Visibility
from games.engine.schema.annotations import Ask
from games.engine.summaries import Facts, summary
from games.engine.text import markup

DESCRIPTION = "description"


@summary
def description(game: Game) -> Facts:
    """It is kept in the post that gave it, so hiding that post brings back the description before."""
    giving = game.posts.filter(action__in=("found", describe_game.name), hidden=False, input__has_key=DESCRIPTION)
    # If it is asked for the last, SQLite reads the whole thread backwards and does not use the index of actions.
    number = max(giving.values_list("number", flat=True), default=None)
    last = game.posts.get(number=number) if number else None
    text = last and last.input[DESCRIPTION]
    return {"text": str(text)} if text else {}


def description_of(game: Game) -> str:
    return str(description.of(game).get("text", ""))


Description = Annotated[
    str | None,
    Ask(
        help="A sentence or two, for lists of games and for a link to this one in a chat.",
        least=0,
        most=limits.DESCRIPTION_CHARACTERS,
        current=lambda seat: description_of(seat.game),
    ),
]


@on(GameFounded, order=1)
def take_first_description(turn: Turn, _: GameFounded) -> None:
    description.outdate(turn)


@action("Rename, describe or relist the game", by=Role.KEEPER)
def describe_game(
    turn: Turn,
    name: Annotated[str | None, Ask(label="A new name", help="With none, it keeps its name.")] = None,
    visibility: Annotated[
        Visibility | None, Ask(label="Who can read it", help="With no choice, this stays as it is.")
    ] = None,
    description: Description = None,
) -> None:
    """Change the game's name, its description, or who can find and read it."""
    game = turn.game
    if visibility is Visibility.PUBLIC and game.practice:
        raise turn.refusal(None, "A practice game is never listed.", "practice")
    turn.did("changed how the game is shown")
    if name and name != game.name:
        turn.post.text = f"Its name is now **{markup.literal(name)}**."
        game.name = name
    if description is not None:
        _describe(turn, description)
    if visibility and visibility != game.visibility:
        turn.note(f"It was {game.visibility}, and is now {visibility.value}.")
        game.visibility = visibility.value


def _describe(turn: Turn, text: str) -> None:
    post = turn.post
    if text == description_of(turn.game):
        # A form sends it back untouched, and the words must stay in the one post that can hide them.
        del post.input[DESCRIPTION]
        return
    description.outdate(turn)
    if text:
        post.text = f"{post.text}\n\nIts description is now: {markup.literal(text)}".lstrip()
    else:
        turn.note("It no longer has a description.")
