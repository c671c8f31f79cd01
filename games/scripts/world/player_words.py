"""Keeping track of players' words through a run, so that hiding a post hides them wherever a script has put them.

A text that is stored whole keeps its quote. One that is worked into a new text is found again by its words, and the post
that holds the new text is then hidden with the post that gave them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Self

from games.engine.models import Member, Post
from games.engine.record.post_words import keep_in, keep_sealed_in
from games.engine.record.word_copies import QuotingPosts
from games.language.run.library import WORD
from games.language.run.values import Items, Ref, Table, Value
from games.language.types import MEMBER
from games.ledger.declarations.value_types import Word
from games.ledger.quotes import QuoteReader
from games.scripts.models import Repetition


class GameText(str):
    """A text that came from the game. `word` is how it is stored already, and `post` is where a player typed it."""

    word: Word | None
    post: int | None

    def __new__(cls, text: str, word: Word | None = None, post: int | None = None) -> Self:
        made = super().__new__(cls, text)
        made.word = word
        made.post = word["post"] if isinstance(word, dict) else post
        return made


def public(text: str) -> GameText:
    """One that no player typed, or that can never be hidden, such as a name."""
    return GameText(text, text)


def member_ref(member: Member | str | None) -> Ref | None:
    return Ref(MEMBER.name, str(member)) if member else None


class WordTracker:
    """`written` are the texts that the rules' scripts spell out."""

    def __init__(self, written: Collection[str], quotes: QuoteReader) -> None:
        self.written = written
        self.quotes = quotes
        # Pairs of a post, and a later one that repeats its words.
        self.repetitions: set[tuple[int, int]] = set()
        self._read: set[tuple[int, str]] = set()
        self._kept: dict[tuple[int, str, bool], Word] = {}

    def note_read(self, value: Value) -> None:
        if isinstance(value, GameText) and value.post:
            self._read.add((value.post, value))
        elif isinstance(value, Items | Table):
            for part in [*value, *value.values()] if isinstance(value, Table) else value:
                self.note_read(part)

    def is_public(self, text: str) -> bool:
        """Whether it may stand in a note or a draw, which can never be hidden."""
        if isinstance(text, GameText) and text.word == text:
            return True
        return not text or text in self.written

    def as_stored(self, text: str) -> Word | None:
        """None if it must first be kept in a post."""
        if isinstance(text, GameText) and text.word is not None:
            return text.word
        return "".join(text) if self.is_public(text) else None

    def keep(self, text: str, post: Post, *, sealed: bool = False) -> Word:
        key = (post.number, text, sealed)
        if key not in self._kept:
            self.quotes.add(post)
            self._kept[key] = keep_sealed_in(post, "".join(text)) if sealed else keep_in(post, "".join(text))
            self.note_repeated(text, post)
        return self._kept[key]

    def note_repeated(self, text: str, post: Post) -> None:
        """Call it only once the run has read all that it will."""
        for word in WORD.findall(text.lower()) if self._read else ():
            self.repetitions |= {(source, post.number) for source in self._sources.get(word, ())}
        if isinstance(text, GameText) and text.post:
            self.repetitions.add((text.post, post.number))

    def note_recorded(self, value: Value, post: Post) -> None:
        """For an input, which the post records. One that was chosen from a list may be in an earlier post's words."""
        for item in value if isinstance(value, Items) else [value]:
            if isinstance(item, GameText) and item.post:
                self.repetitions.add((item.post, post.number))

    @cached_property
    def _sources(self) -> dict[str, set[int]]:
        """The posts that have each word, but for words that the scripts have anyway."""
        common = {word for text in self.written for word in WORD.findall(text.lower())}
        sources = defaultdict(set)
        for post, text in self._read:
            for word in set(WORD.findall(text.lower())) - common:
                sources[word].add(post)
        return sources


def _posts_that_repeat(source: Post) -> list[Post]:
    """At any remove."""
    numbers: set[int] = set()
    latest = {source.number}
    while latest:
        found = Repetition.objects.filter(game=source.game_id, source__in=latest).values_list("post", flat=True)
        latest = set(found) - numbers
        numbers |= latest
    return list(source.game.posts.filter(number__in=numbers))


def _posts_that_are_repeated(game: int) -> Iterable[int]:
    return Repetition.objects.filter(game=game).values_list("source", flat=True)


QuotingPosts((), _posts_that_repeat, _posts_that_are_repeated)
