"""Hiding a post hides the copies that aPTo! keeps of its words."""

from collections.abc import Iterable, Iterator

from apto.actions import apto_add_card, apto_play_card, apto_roll
from apto.models import Card, Square
from apto.sign_up import apto_open
from apto.summaries import apto_table
from games.sdk import FINDERS, HIDDEN, Game, Post, PostHiddenOrShown, Redaction, Turn, listed, literal, on, set_hidden

AUTHORING = (apto_open.name, apto_add_card.name)


@on(PostHiddenOrShown)
def veil_its_words(turn: Turn, veiled: PostHiddenOrShown) -> None:
    post = veiled.post
    if post.action == apto_add_card.name:
        card = Card.objects.get(apto__game=turn.game, number=post.result["id"])
        card.says["text"] = HIDDEN if post.hidden else post.input["text"]
        card.save()
    # Later games may have taken them over.
    for square in Square.objects.filter(apto__game=turn.game, given_in=post.number):
        square.says["text"] = HIDDEN if post.hidden else post.input["instructions"][square.given_index]["text"]
        square.save()
    if post.action in AUTHORING:
        _veil_the_posts_that_quote(turn, post)
    # It may quote the post's fantasy rule.
    apto_table.outdate(turn)


def _veil_the_posts_that_quote(turn: Turn, source: Post) -> None:
    """They hold no words of their own authors, and their headlines and notes still say what happened."""
    quoting = _posts_that_quote(turn.game, [source])
    if source.hidden:
        changing = [post for post in quoting if not post.hidden]
    else:
        for_another = _posts_that_quote(turn.game, _hidden_sources(turn.game))
        changing = [post for post in quoting if post.hidden and post.salt and post not in for_another]
    for post in changing:
        set_hidden(turn, post, hidden=source.hidden)
    if changing:
        turn.note(f"The same goes for what is quoted from it in {listed(changing)}.")


def _hidden_sources(game: Game) -> list[Post]:
    return list(game.posts.filter(changed_by__isnull=False, hidden=True, action__in=AUTHORING))


def _posts_that_quote(game: Game, sources: Iterable[Post]) -> list[Post]:
    """A roll quotes each instruction that it follows, and an opening lists those that it takes from the last game."""
    found = {}
    for source in sources:
        given = source.input.get("instructions") or [source.input]
        texts = {literal(each["text"]) for each in given if each.get("text")}
        actions = (apto_open.name, apto_roll.name, apto_play_card.name)
        for post in game.posts.filter(number__gt=source.number, action__in=actions) if texts else ():
            if not post.input.get("instructions") and any(_quotes(post, text) for text in texts):
                found[post.number] = post
    return [found[number] for number in sorted(found)]


def _quotes(post: Post, text: str) -> bool:
    return f"> {text}" in post.text.splitlines() or f"| {text} (" in post.text


def _quotes_left_showing(game: Game) -> Iterator[Redaction]:
    """Release 0.1.0 hid only the post that gave the words."""
    for post in _posts_that_quote(game, _hidden_sources(game)):
        yield post.number, {"text": ""}


FINDERS.append(_quotes_left_showing)
