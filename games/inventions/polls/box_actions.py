"""Sealed boxes, for auctions, simultaneous moves and guesses."""

from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import capitalised, listed
from games.engine.time.deadlines import Priority, deadline
from games.inventions.models import Box, Openness
from games.inventions.polls.life_cycle import About, ClosingTime, Opened, Questions
from games.members.events import PostHiddenOrShown
from games.proposals.models import HIDDEN


@deadline(Priority.VOTES)
def box_closes(turn: Turn, number: str) -> None:
    box = turn.game.boxes.get(number=number)
    turn.announce(f"{capitalised(str(box))} has closed, and its entries are revealed.").badge = "revealed"
    entries = [f"{post.author}'s is post {post.number}" for post in BOXES.unseal(turn, box)]
    turn.note(f"{listed(entries)}." if entries else "It was empty.")
    BOXES.end(turn, box, Openness.CLOSED)


BOXES = Questions(Box, box_closes, "Seal an entry in")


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
    turn.did(f"replaced their sealed entry in {box}" if BOXES.answer(turn, box) else f"sealed an entry in {box}")


@action("Cancel a sealed box", by=Role.KEEPER, offered=BOXES.any_is_open)
def cancel_box(turn: Turn, box: Box, reason: Prose) -> None:
    """End a box without opening it. Its entries stay sealed for good."""
    BOXES.cancel(turn, box)


@on(PostHiddenOrShown)
def veil_its_title(turn: Turn, veiled: PostHiddenOrShown) -> None:
    post = veiled.post
    if post.action == open_box.name:
        turn.game.boxes.filter(post=post.number).update(title=HIDDEN if post.hidden else post.input["title"])
