"""Sealed boxes, for auctions, simultaneous moves and guesses."""

from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.record.post_words import HIDDEN
from games.engine.record.word_copies import WordCopy
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import capitalised, listed
from games.engine.time.deadlines import Priority, deadline
from games.inventions.models import Box, Openness
from games.inventions.polls.questions import About, ClosingTime, Opened, Questions
from games.language.run.values import Ref
from games.scripts.agenda import tell_scripts


@deadline(Priority.VOTES)
def box_closes(turn: Turn, number: str) -> None:
    box = turn.game.boxes.get(number=number)
    announcement = turn.announce(f"{capitalised(str(box))} has closed, and its entries are revealed.")
    announcement.badge = "revealed"
    entries = [f"{post.author}'s is post {post.number}" for post in BOXES.unseal(turn, box)]
    turn.note(f"{listed(entries)}." if entries else "It was empty.")
    BOXES.end(turn, box, Openness.CLOSED)
    tell_scripts(turn, "box opened", Ref(box.noun, box.number))


BOXES = Questions(Box, box_closes, prompt="Seal an entry in", order=0)


@action("Open a sealed box")
def open_box(
    turn: Turn, title: Annotated[str, Ask(label="What it is for")], closes_at: ClosingTime, text: About = ""
) -> Opened:
    """Each member can put in one text. Nobody sees any, keepers included, until the clerk reveals them together."""
    return Opened(BOXES.open(turn, title, closes_at, text).number)


@action("Seal it", offered=BOXES.any_is_open)
def seal(turn: Turn, box: Box, text: Annotated[Prose, Ask(label="Your entry")]) -> None:
    """Put a text in a sealed box, in place of any that you put there before."""
    turn.post.sealed = True
    replaced = BOXES.answer(turn, box)
    turn.did(f"replaced their sealed entry in {box}" if replaced else f"sealed an entry in {box}")


@action("Cancel a sealed box", by=Role.KEEPER, offered=BOXES.any_is_open)
def cancel_box(turn: Turn, box: Box, reason: Prose) -> None:
    """End a box without opening it. Its entries stay sealed for good."""
    BOXES.cancel(turn, box)


WordCopy(Box, "title", words="title", stand_in=HIDDEN, actions=(open_box.name,))
