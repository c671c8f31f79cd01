"""The copies that aPTo! keeps of players' words: in the instructions that its rules read, and in the posts of rolls."""

from collections.abc import Iterable, Iterator

from apto.actions import apto_add_card, apto_play_card, apto_roll
from apto.models import Card, Square
from apto.sign_up import apto_open
from games.sdk import HIDDEN, Post, QuotingPosts, Turn, WordCopy, literal


def _reword(turn: Turn, row: Card | Square, words: str) -> None:
    row.says["text"] = words
    row.save(update_fields=["says"])


def _card_added_by(post: Post) -> Iterable[Card]:
    return Card.objects.filter(apto__game=post.game, number=post.result["id"])


def _instruction_in(post: Post, square: Square) -> str:
    return str(post.input["instructions"][square.given_index]["text"])


WordCopy(Card, _reword, words="text", stand_in=HIDDEN, post=_card_added_by, actions=(apto_add_card.name,))
WordCopy(Square, _reword, words=_instruction_in, stand_in=HIDDEN, post="given_in")


def _posts_that_quote(source: Post) -> Iterator[Post]:
    """A roll quotes each instruction that it follows, and an opening lists those that it takes from the last game."""
    given = source.input.get("instructions") or [source.input]
    texts = {literal(each["text"]) for each in given if each.get("text")}
    if not texts:
        return
    actions = (apto_open.name, apto_roll.name, apto_play_card.name)
    for post in source.game.posts.filter(number__gt=source.number, action__in=actions):
        if not post.input.get("instructions") and any(_quotes(post, text) for text in texts):
            yield post


def _quotes(post: Post, text: str) -> bool:
    return f"> {text}" in post.text.splitlines() or f"| {text} (" in post.text


QuotingPosts((apto_open.name, apto_add_card.name), _posts_that_quote)
