"""What scripts know of polls and sealed boxes. They hear of each only once it has closed."""

from collections.abc import Callable, Collection
from typing import Any

from games.engine.models import Game
from games.engine.record.post_words import HIDDEN_WORD
from games.inventions.models import Box, Poll
from games.language.run.values import Value, as_table
from games.language.types import MEMBER, NUMBER, TEXT, Type, table_of
from games.language.vocabulary import Event, Field
from games.scripts.extensions import EVENTS, RECORDS, Record, Row
from games.scripts.world.player_words import GameText, member_ref

SHARED_FIELDS = {"number": Field(NUMBER), "title": Field(TEXT), "opener": Field(MEMBER)}
BY_MEMBER = Field(table_of(MEMBER, TEXT))


def _entries(box: Box) -> Value:
    posts = box.revealed or ()
    return as_table(
        {
            member_ref(post.author): GameText(HIDDEN_WORD if post.withheld else post.text, post=post.number)
            for post in posts
        }
    )


def _votes(poll: Poll) -> Value:
    voters = poll.voters or {}
    return as_table(
        {member_ref(name): GameText(option, post=poll.post) for option, names in voters.items() for name in names}
    )


def _loader(model: type[Poll] | type[Box], name: str, answers: Callable[[Any], Value]) -> Callable[..., dict[int, Row]]:
    def load(game: Game, numbers: Collection[int] | None) -> dict[int, Row]:
        questions = model.objects.filter(game=game).select_related("author").prefetch_related("answers__member")
        return {
            question.number: {
                "number": question.number,
                "title": GameText(question.title, post=question.post),
                "opener": member_ref(question.author),
                name: lambda question=question: answers(question),
            }
            for question in (questions if numbers is None else questions.filter(number__in=numbers))
        }

    return load


RECORDS[Box.noun] = Record(SHARED_FIELDS | {"entries": BY_MEMBER}, _loader(Box, "entries", _entries))
RECORDS[Poll.noun] = Record(SHARED_FIELDS | {"votes": BY_MEMBER}, _loader(Poll, "votes", _votes))
EVENTS["box opened"] = Event({"box": Type(Box.noun)}, "a sealed box closes and its entries are revealed")
EVENTS["poll closed"] = Event({"poll": Type(Poll.noun)}, "a poll closes")
