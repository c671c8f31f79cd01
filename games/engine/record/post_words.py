"""A player's words are kept in their post, and a value that needs them holds a `Quote`, so it cannot miss a hiding.

`word_copies.py` has the tables that need the words themselves.
"""

from collections.abc import Iterable
from typing import Any, TypedDict, TypeGuard

from games.engine.models import Game, Post

# What stands in for a hidden title, and for a hidden word within a sentence or a list.
HIDDEN = "Hidden by a keeper"
HIDDEN_WORD = "(hidden)"
# The key, in a post's input, of the words that are quoted from it.
WORDS = "words"


class Quote(TypedDict):
    """Where a player's words are kept: a post's number, and a place among that post's words, from 0."""

    post: int
    word: int


def keep_in(post: Post, word: str) -> Quote:
    """Adds the words to a post that is being written, and gives what to store in their place."""
    kept = post.input.setdefault(WORDS, [])
    kept.append(word)
    return {"post": post.number, "word": len(kept) - 1}


def is_quote(word: Any) -> TypeGuard[Quote]:
    return isinstance(word, dict) and set(word) == {"post", "word"} and all(_is_place(each) for each in word.values())


def _is_place(number: Any) -> bool:
    return type(number) is int and 0 <= number < 2**31


class QuotedPosts:
    """Gives the words of a game's quotes. It reads each post once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._posts: dict[int, Post | None] = {}

    def add(self, post: Post) -> None:
        """A post that is still being written must be added, since no query would find it."""
        self._posts[post.number] = post

    def load(self, quotes: Iterable[Quote]) -> None:
        """In one query, for a caller that will ask for each."""
        wanted = {quote["post"] for quote in quotes} - self._posts.keys()
        if not wanted:
            return
        self._posts |= dict.fromkeys(wanted)
        for post in self.game.posts.filter(number__in=wanted).only("game", "number", "input", "hidden", "sealed"):
            self.add(post)

    def as_typed(self, quote: Quote) -> str:
        """Even if it is hidden, since a hidden post keeps its effect. A copy of the game comes without such words."""
        post = self._post_of(quote)
        kept = post.input.get(WORDS) if post else None
        if isinstance(kept, list) and quote["word"] < len(kept):
            return str(kept[quote["word"]])
        return HIDDEN_WORD

    def as_shown(self, quote: Quote) -> str:
        post = self._post_of(quote)
        if post is None or post.withheld:
            return HIDDEN_WORD
        return self.as_typed(quote)

    def _post_of(self, quote: Quote) -> Post | None:
        self.load([quote])
        return self._posts[quote["post"]]
