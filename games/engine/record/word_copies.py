"""The copies of a player's words that cannot be done without: for a search, as HTML, or quoted in another post.

A feature declares each, and hiding or showing a post then rewrites them all from the post, which stays the original.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from django.db.models import Model

from games.engine.actions.turn import Turn
from games.engine.models import Game, Post
from games.engine.record.game_tables import game_tables
from games.engine.registry import Registry
from games.engine.summaries import SUMMARIES
from games.engine.text import markup

WORD_COPIES: Registry["WordCopy", "WordCopy"] = Registry("copy of a post's words")
QUOTING_POSTS: Registry["QuotingPosts", "QuotingPosts"] = Registry("kind of post that quotes another")


@dataclass(frozen=True)
class WordCopy:
    """Declares that a table's rows hold a copy of a post's words."""

    table: type[Model]
    # The column. For words inside a JSON document, a function of the turn, the row and the words, which saves them.
    into: str | Callable[[Turn, Any, str], None]
    _: KW_ONLY
    # The name of the post's input, or a function of the post and the row. Without it, they are the post's text.
    words: str | Callable[[Post, Any], str] | None = None
    # The column that has the post's number, or a function that gives the rows whose words are now that post's.
    post: str | Callable[[Post], Iterable[Model]] = "post"
    # If any are named, only posts of these actions gave the words.
    actions: tuple[str, ...] = ()
    # What takes their place while the post is hidden, or a function of the row that gives it.
    stand_in: str | Callable[[Any], Any] = ""
    # Other columns, if the table has them: for the words as HTML, and for whether they are hidden.
    html: str = ""
    flag: str = ""

    def __post_init__(self) -> None:
        WORD_COPIES.add(self)

    def rewrite(self, turn: Turn, post: Post) -> None:
        for row in self._rows_of(post):
            words = self._words_in(post, row)
            if words and post.hidden:
                words = self.stand_in(row) if callable(self.stand_in) else self.stand_in
            self._save(turn, row, words, hidden=post.hidden)

    def _rows_of(self, post: Post) -> Iterable[Model]:
        if self.actions and post.action not in self.actions:
            return ()
        if callable(self.post):
            return self.post(post)
        return self.table._default_manager.filter(**{game_tables()[self.table]: post.game_id, self.post: post.number})

    def _words_in(self, post: Post, row: Model) -> Any:
        if self.words is None:
            return post.text
        if callable(self.words):
            return self.words(post, row)
        return post.input.get(self.words, "")

    def _save(self, turn: Turn, row: Model, words: Any, *, hidden: bool) -> None:
        columns: dict[str, Any] = {}
        if isinstance(self.into, str):
            columns[self.into] = words
        if self.html:
            columns[self.html] = markup.rendered(words, turn.game)
        if self.flag:
            columns[self.flag] = hidden
        for name, value in columns.items():
            setattr(row, name, value)
        row.save(update_fields=list(columns))
        if callable(self.into):
            self.into(turn, row, words)


def rewrite_copies(turn: Turn, post: Post) -> None:
    """Brings every copy into line with a post that has just been hidden or shown."""
    for copy in WORD_COPIES:
        copy.rewrite(turn, post)
    # Any summary may quote a copy, and hiding is rare, so no feature has to say whether its own does.
    for summary in SUMMARIES.values():
        summary.outdate(turn)


@dataclass(frozen=True)
class QuotingPosts:
    """Declares that later posts quote those of some actions. A post cannot be rewritten, so they are hidden with it.

    They must hold no words of their own authors. Their headlines and notes still say what happened.
    """

    # With none named, any post may be quoted.
    actions: tuple[str, ...]
    # Given a post of one of those actions, it gives the posts that quote it.
    find: Callable[[Post], Iterable[Post]]
    # Given a game's key, it gives the numbers of all the posts that are quoted, so that no other need be looked into.
    quoted: Callable[[int], Iterable[int]] | None = None

    def __post_init__(self) -> None:
        QUOTING_POSTS.add(self)

    def of(self, source: Post) -> Iterable[Post]:
        if self.actions and source.action not in self.actions:
            return ()
        return self.find(source)

    def of_hidden_posts(self, game: Game) -> set[Post]:
        # Every hidden post has been changed, and an index holds the few that have.
        hidden = game.posts.filter(changed_by__isnull=False, hidden=True)
        if self.actions:
            hidden = hidden.filter(action__in=self.actions)
        if self.quoted and hidden.exists():
            hidden = hidden.filter(number__in=self.quoted(game.pk))
        return {post for source in hidden for post in self.of(source)}


def posts_that_go_with(source: Post) -> list[Post]:
    """Those to hide or show with a post that has just been hidden or shown, oldest first."""
    quoting = set[Post]()
    for kind in QUOTING_POSTS:
        quoting.update(post for post in kind.of(source) if post.hidden != source.hidden)
    if quoting and not source.hidden:
        # One with no salt came without its words, when the game was copied.
        quoting = {post for post in quoting if post.salt}
        for kind in QUOTING_POSTS:
            quoting -= kind.of_hidden_posts(source.game)
    return sorted(quoting, key=lambda post: post.number)
