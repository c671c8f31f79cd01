"""A thing's fields in the plain forms by which the database sorts, filters and searches.

A player's words are kept in their post, and `fields` only quotes them. These columns are worked out from it when a
version is made or imported, and again when a post that it quotes is hidden or shown.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from games.engine.actions.turn import Turn
from games.engine.models import Game, Post
from games.engine.record.post_words import SEALED_WORDS, WORDS, is_quote
from games.engine.record.word_copies import WordCopy
from games.ledger.declarations.value_types import Value, value_as_json, words_in
from games.ledger.quotes import QuoteReader
from games.ledger.store import store_of
from games.state.models import ThingVersion

COLUMNS = ("shown", "text", "board", "x", "y")


def fill_in(versions: Sequence[ThingVersion], quotes: QuoteReader) -> None:
    quotes.preload_words(word for each in versions for field in each.fields.values() for word in words_in(field))
    for version in versions:
        values = {name: quotes.shown_value(version.stored(name)) for name in sorted(version.fields)}
        version.shown = {name: value_as_json(value) for name, value in values.items()}
        version.text = "\n".join(_words_of(values.values()))
        version.board = board_key(values.get("board"))
        version.x = _whole(values.get("x"))
        version.y = _whole(values.get("y"))


def board_key(value: Value | None) -> str:
    """What the things on one board have in common."""
    plain = None if value is None else value_as_json(value)
    if isinstance(plain, list):
        return ", ".join(plain)
    return "" if plain is None else str(plain)


def _words_of(values: Iterable[Value]) -> Iterable[str]:
    return [str(word) for value in values for word in words_in(value) if word]


def _whole(value: Value | None) -> int | None:
    if isinstance(value, Fraction) and value.denominator == 1:
        return int(value)
    return None


def rewrite(game: Game, versions: Sequence[ThingVersion]) -> None:
    """Works the columns out again for a batch of stored versions."""
    fill_in(versions, QuoteReader(game))
    # One statement updates them all, and is quicker to build than that of `bulk_update`.
    ThingVersion.objects.bulk_create(versions, update_conflicts=True, unique_fields=["id"], update_fields=COLUMNS)


def _versions_that_quote(post: Post) -> list[ThingVersion]:
    if WORDS not in post.input and SEALED_WORDS not in post.sealed_input:
        return []
    later = post.game.thing_versions.filter(post__gte=post.number)
    return [version for version in later.iterator() if _quotes(version.fields, post.number)]


def _reword(turn: Turn, version: ThingVersion, _: str) -> None:
    fill_in([version], store_of(turn).quotes)
    version.save(update_fields=COLUMNS)


WordCopy(ThingVersion, _reword, post=_versions_that_quote)


def _quotes(fields: dict[str, object], post: int) -> bool:
    words = [word for field in fields.values() for word in words_in(field)]
    return any(is_quote(word) and word["post"] == post for word in words)
