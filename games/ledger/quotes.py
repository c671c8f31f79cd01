"""A player's words in a tracker. They are kept once, in the input of the post that gave them.

The ledger holds only a quote, which says where they are, so hiding the post hides them in every value and entry.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from games.engine.models import Game
from games.engine.record.post_words import HIDDEN_WORD, QuotedPosts
from games.engine.settings.definitions import Settings
from games.engine.text.words import counted, listed
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_types import Stored, Tagged, Value, Word, value_in_words, words_in
from games.ledger.models import Valued

OFFICERS_ACTION = "adjust-as-officer"
GIVEN_BY = "Given by "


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
        own = [word for word in words_in(entry.words) if isinstance(word, str) and word not in not_theirs]
        if own:
            gifts = of_tracker.filter(post__gt=entry.post, reason__startswith=GIVEN_BY)
            holders = frozenset([entry.member_id, *gifts.values_list("member", flat=True)])
            copies += [HiddenCopy(word, entry.post, entry.tracker, holders) for word in own]
    return copies


class QuoteReader(QuotedPosts):
    """Gives values as readers may see them. It reads each post once, and nothing at all for numbers."""

    def preload(self, rows: Iterable[Valued]) -> None:
        """In one query, for a caller that will ask for each."""
        self.preload_words(word for row in rows for word in words_in(row.words))

    def preload_words(self, words: Iterable[Word]) -> None:
        self.load(word for word in words if not isinstance(word, str))

    @cached_property
    def _hidden_copies(self) -> list[HiddenCopy]:
        return hidden_copies(self.game)

    def typed_word(self, word: Word) -> str:
        return word if isinstance(word, str) else self.as_typed(word)

    def shown_word(self, word: Word, row: Valued | None = None) -> str:
        """A tracker's `row` must be given, since it may hold a copy that release 0.1.0 made."""
        if not isinstance(word, str):
            return self.as_shown(word)
        if row and word and self._is_a_hidden_copy(row, word):
            return HIDDEN_WORD
        return word

    def _is_a_hidden_copy(self, row: Valued, word: str) -> bool:
        written_in = getattr(row, "post", self.game.last_post)
        for copy in self._hidden_copies:
            is_the_word = (copy.word, copy.tracker) == (word, row.tracker)
            if is_the_word and row.member_id in copy.holders and written_in >= copy.post:
                return True
        return False

    def _in_plain_words(self, value: Stored | Value, plain: Callable[[Word], str]) -> Value:
        self.preload_words(words_in(value))
        if isinstance(value, list):
            return [plain(word) for word in value]
        if isinstance(value, Fraction | Tagged):
            return value
        return plain(value)

    def typed_value(self, value: Stored) -> Value:
        """With hidden words too, so it is for comparing and never for showing."""
        return self._in_plain_words(value, self.typed_word)

    def shown_value(self, value: Stored | Value, row: Valued | None = None) -> Value:
        return self._in_plain_words(value, lambda word: self.shown_word(word, row))

    def shown(self, row: Valued) -> Value:
        return self.shown_value(row.value, row)

    def cited_value(self, value: Stored, row: Valued | None = None) -> str:
        """For a headline or a note, which can never be hidden: a player's words go by the number of their post."""
        if isinstance(value, Fraction | Tagged):
            return value_in_words(value)
        if not isinstance(value, list):
            return self.cited_word(value, row) or "nothing"
        plain = [self.shown_word(word, row) for word in value if isinstance(word, str)]
        posts = Counter(word["post"] for word in value if not isinstance(word, str))
        if not posts:
            return value_in_words(plain)
        quoted = [f"{counted(count, 'item')} from post {post}" for post, count in posts.items()]
        return listed(plain + quoted)

    def cited_word(self, word: Word, row: Valued | None = None) -> str:
        if isinstance(word, str):
            return self.shown_word(word, row)
        return f"the words of post {word['post']}"
