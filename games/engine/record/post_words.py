"""A player's words are kept in their post, and a value that needs them holds a `Quote`, so it cannot miss a hiding.

`word_copies.py` has the tables that need the words themselves.
"""

from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict, TypeGuard

from games.engine.models import Game, Post

# What stands in for a hidden title, and for a hidden word within a sentence or a list.
HIDDEN = "Hidden by a keeper"
HIDDEN_WORD = "(hidden)"
# The key, in a post's input, of the words that are quoted from it.
WORDS = "words"
# The keys, under a post's seal, of the words that secret things quote, and of the things that public values refer to.
SEALED_WORDS = "sealed_words"
SEALED_THINGS = "sealed_things"


class Quote(TypedDict):
    """Where a player's words are kept: a post's number, and a place among that post's words, from 0."""

    post: int
    word: int
    # They are under the post's seal, so only what is itself secret may hold this quote.
    sealed: NotRequired[bool]


def keep_in(post: Post, word: str) -> Quote:
    """Adds the words to a post that is being written, and gives what to store in their place."""
    kept = post.input.setdefault(WORDS, [])
    kept.append(word)
    return {"post": post.number, "word": len(kept) - 1}


def keep_sealed_in(post: Post, word: str) -> Quote:
    """As `keep_in`, for a post that has a seal."""
    kept = post.sealed_input.setdefault(SEALED_WORDS, [])
    kept.append(word)
    return {"post": post.number, "word": len(kept) - 1, "sealed": True}


def keep_number_in(post: Post, number: int) -> Quote:
    """A secret thing's number could tell what it is, so a value holds only its place under a post's seal."""
    kept = post.sealed_input.setdefault(SEALED_THINGS, [])
    kept.append(number)
    return {"post": post.number, "word": len(kept) - 1, "sealed": True}


def is_quote(word: Any) -> TypeGuard[Quote]:
    if not isinstance(word, dict) or set(word) - {"sealed"} != {"post", "word"}:
        return False
    return _is_place(word["post"]) and _is_place(word["word"]) and word.get("sealed", True) is True


def is_sealed_quote(word: Any) -> TypeGuard[Quote]:
    return is_quote(word) and "sealed" in word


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
        columns = ("game", "number", "input", "sealed_input", "hidden", "sealed")
        for post in self.game.posts.filter(number__in=wanted).only(*columns):
            self.add(post)

    def as_typed(self, quote: Quote) -> str:
        """Even if it is hidden, since a hidden post keeps its effect. A copy of the game comes without such words."""
        word = self._kept(quote, SEALED_WORDS if "sealed" in quote else WORDS)
        return HIDDEN_WORD if word is None else str(word)

    def sealed_number(self, quote: Quote) -> int | None:
        """What `keep_number_in` kept, unless that was left behind when the game was copied."""
        number = self._kept(quote, SEALED_THINGS)
        return number if _is_place(number) else None

    def _kept(self, quote: Quote, key: str) -> Any:
        post = self._post_of(quote)
        if post is None:
            return None
        kept = (post.sealed_input if "sealed" in quote else post.input).get(key)
        if isinstance(kept, list) and quote["word"] < len(kept):
            return kept[quote["word"]]
        return None

    def as_shown(self, quote: Quote) -> str:
        post = self._post_of(quote)
        if post is None or post.withheld:
            return HIDDEN_WORD
        return self.as_typed(quote)

    def _post_of(self, quote: Quote) -> Post | None:
        self.load([quote])
        return self._posts[quote["post"]]
