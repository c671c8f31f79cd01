"""A player's words in a tracker. They are kept once, in the input of the post that gave them.

The ledger holds only a quote, which says where they are, so hiding the post hides them in every value and entry.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeGuard

from games.engine.models import Game, Post
from games.engine.settings.definitions import Settings
from games.engine.text.words import counted, listed
from games.ledger.models import Quote, Stored, Valued, Word
from games.ledger.trackers import TRACKERS, Value, value_in_words

HIDDEN = "(hidden)"
# The key, in a post's input, of the words that it gave to trackers.
WORDS = "words"
OFFICERS_ACTION = "adjust-as-officer"
GIVEN_BY = "Given by "


def keep_in(post: Post, word: str) -> Quote:
    kept = post.input.setdefault(WORDS, [])
    kept.append(word)
    return {"post": post.number, "word": len(kept) - 1}


def is_quote(word: Any) -> TypeGuard[Quote]:
    return isinstance(word, dict) and set(word) == {"post", "word"} and all(_is_place(each) for each in word.values())


def _is_place(number: Any) -> bool:
    return type(number) is int and 0 <= number < 2**31


def words_in(value: Stored | None) -> list[Word]:
    if value is None or isinstance(value, Fraction):
        return []
    return value if isinstance(value, list) else [value]


@dataclass(frozen=True)
class HiddenCopy:
    """Release 0.1.0 copied an officer's words into hashed entries. This is one such word, whose post is hidden."""

    word: str
    post: int
    tracker: str
    # By key: whose value it was, and all who have been given anything from that tracker since.
    holders: frozenset[int | None]


def hidden_copies(game: Game) -> list[HiddenCopy]:
    """A migration calls this too, so it uses the tables' columns and none of the models' methods."""
    trackers = Settings(game.settings_in_force).all_of(TRACKERS)
    # Every hidden post has been changed, and an index holds the few that have.
    hidden = game.posts.filter(changed_by__isnull=False, hidden=True, action=OFFICERS_ACTION)
    numbers = list(hidden.values_list("number", flat=True))
    copies = []
    for entry in game.entries.filter(post__in=numbers, words__isnull=False):
        of_tracker = game.entries.filter(tracker=entry.tracker)
        before = of_tracker.filter(member=entry.member_id, pk__lt=entry.pk).order_by("pk").last()
        choices = trackers[entry.tracker].choices if entry.tracker in trackers else None
        not_theirs = ["", *words_in(before.words if before else None), *(choices or ())]
        if own := [word for word in words_in(entry.words) if isinstance(word, str) and word not in not_theirs]:
            gifts = of_tracker.filter(post__gt=entry.post, reason__startswith=GIVEN_BY)
            holders = frozenset([entry.member_id, *gifts.values_list("member", flat=True)])
            copies += [HiddenCopy(word, entry.post, entry.tracker, holders) for word in own]
    return copies


class QuoteReader:
    """Gives values as readers may see them. It reads each post once, and nothing at all for numbers."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._posts: dict[int, Post | None] = {}

    def add(self, post: Post) -> None:
        """One that is still being written."""
        self._posts[post.number] = post

    def preload(self, rows: Iterable[Valued]) -> None:
        """In one query, for a caller that will ask for each."""
        self._load(word for row in rows for word in words_in(row.words))

    def _load(self, words: Iterable[Word]) -> None:
        if wanted := {word["post"] for word in words if not isinstance(word, str)} - self._posts.keys():
            posts = self.game.posts.filter(number__in=wanted).only("game", "number", "input", "hidden", "sealed")
            self._posts |= dict.fromkeys(wanted) | {post.number: post for post in posts}

    @cached_property
    def _hidden_copies(self) -> list[HiddenCopy]:
        return hidden_copies(self.game)

    def as_typed(self, word: Word) -> str:
        """Even if it is hidden, since a hidden post keeps its effect. A copy of the game comes without such words."""
        if isinstance(word, str):
            return word
        self._load([word])
        post = self._posts[word["post"]]
        kept = post.input.get(WORDS) if post else None
        return str(kept[word["word"]]) if isinstance(kept, list) and word["word"] < len(kept) else HIDDEN

    def shown_word(self, row: Valued, word: Word) -> str:
        if isinstance(word, str):
            return HIDDEN if word and self._is_a_hidden_copy(row, word) else word
        typed, post = self.as_typed(word), self._posts[word["post"]]
        return HIDDEN if post is None or post.withheld else typed

    def _is_a_hidden_copy(self, row: Valued, word: str) -> bool:
        written_in = getattr(row, "post", self.game.last_post)
        return any(
            (copy.word, copy.tracker) == (word, row.tracker)
            and row.member_id in copy.holders
            and written_in >= copy.post
            for copy in self._hidden_copies
        )

    def shown(self, row: Valued) -> Value:
        value = row.value
        if isinstance(value, Fraction):
            return value
        self.preload([row])
        if isinstance(value, list):
            return [self.shown_word(row, word) for word in value]
        return self.shown_word(row, value)

    def cited(self, row: Valued) -> str:
        """For a headline or a note, which can never be hidden: a player's words go by the number of their post."""
        value = row.value
        if isinstance(value, Fraction):
            return value_in_words(value)
        if not isinstance(value, list):
            return self.cited_word(row, value) or "nothing"
        plain = [self.shown_word(row, word) for word in value if isinstance(word, str)]
        posts = Counter(word["post"] for word in value if not isinstance(word, str))
        if not posts:
            return value_in_words(plain)
        return listed([*plain, *(f"{counted(count, 'item')} from post {post}" for post, count in posts.items())])

    def cited_word(self, row: Valued, word: Word) -> str:
        return self.shown_word(row, word) if isinstance(word, str) else f"the words of post {word['post']}"
