"""One square of a board, as it is drawn."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from games.engine.text.words import counted, listed
from games.ledger.declarations.value_types import value_in_words
from games.state.kinds import Kind
from games.state.models import ThingVersion

PIECES_ON_A_SQUARE = 3
COLOUR = re.compile("[a-z]{3,20}|#[0-9a-f]{3}|#[0-9a-f]{6}")
LETTERS = re.compile(r"[\x20-\x7e\w]{1,3}")
# One emoji can be several characters: a flag's pair, or pictures with their skin tones and the marks that join them.
FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
PICTURE = ".[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
EMOJI = re.compile(f"{FLAG}|{PICTURE}(?:\u200d{PICTURE})*")


def words_of(thing: ThingVersion, kind: Kind, name: str) -> str:
    """A field that holds a number or a text, or else nothing."""
    value = thing.value(name) if name in kind.by_name and name in thing.fields else ""
    if isinstance(value, Fraction) or (value and isinstance(value, str)):
        return value_in_words(value)
    return ""


def icon_of(words: str) -> str:
    """As much as fits on a square: one emoji, or three letters."""
    emoji = EMOJI.match(words)
    letters = LETTERS.match(words)
    if emoji and (letters is None or len(emoji[0]) > 1):
        return emoji[0]
    return letters[0] if letters else ""


def colour_of(words: str) -> str:
    colour = words.replace(" ", "").lower()
    return colour if COLOUR.fullmatch(colour) else ""


@dataclass
class Square:
    x: int
    y: int
    # Where it is in the picture.
    left: int
    top: int
    url: str = ""
    # These are of its newest thing, which lies on top.
    title: str = ""
    owner: str = ""
    icon: str = ""
    colour: str = ""
    things: int = 0
    # The comments on all its things that the reader has yet to see.
    unread: int = 0
    # The reader comes first.
    members: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """All that its picture shows, in words."""
        parts = []
        if self.things:
            parts.append(f"{self.owner}'s {self.title}" if self.owner else self.title)
        if self.things > 1:
            parts.append(f"{self.things - 1} more")
        parts += self.members
        label = f"{self.x}, {self.y}: {listed(parts) if parts else 'empty'}"
        if self.unread:
            label += f", with {counted(self.unread, 'new comment')}"
        return label

    @property
    def is_dark(self) -> bool:
        return (self.x + self.y) % 2 == 1

    @property
    def has_letters(self) -> bool:
        return bool(LETTERS.fullmatch(self.icon))

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The members who are drawn on it, each with how far across. The first member is drawn last, on top."""
        drawn = self.members[: len(self.members) - self.members_not_drawn]
        pieces = [(name, f"{7.6 - 2.6 * place:g}") for place, name in enumerate(drawn)]
        return pieces[::-1]

    @property
    def members_not_drawn(self) -> int:
        """In a crowd, their count takes the place of the last piece."""
        if len(self.members) <= PIECES_ON_A_SQUARE:
            return 0
        return len(self.members) - PIECES_ON_A_SQUARE + 1
