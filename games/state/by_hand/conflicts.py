"""Two members who change one value at once get one change. The later is refused, and told of the earlier."""

from collections.abc import Callable
from typing import Annotated

from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.text.words import listed
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import value_in_words
from games.ledger.store import store_of
from games.state.models import ThingVersion
from games.state.reading import Things

UnchangedSince = Annotated[
    int | None,
    Ask(
        widget="hidden",
        least=0,
        help="A post's number. This is refused if what it changes has changed since that post.",
    ),
]


def _who_posted(game: Game, number: int) -> str:
    post = game.posts.select_related("author").get(number=number)
    return post.author.name if post.author else "The clerk"


def value_changed(turn: Turn, seen: int) -> str | None:
    """For `update`: how its value has changed since the post `seen`, if it has."""
    name, member = turn.given["tracker"], turn.given.get("member")
    values = store_of(turn)
    entry = turn.game.entries.filter(tracker=name, member=member, post__gt=seen).last()
    if entry is None or name not in values.trackers:
        return None
    what = f"{member or 'the game'}'s {title_of(name, values.trackers[name])}"
    now = value_in_words(values.value(member, name))
    return f"{_who_posted(turn.game, entry.post)} has just changed {what} to {now}, in post {entry.post}."


def thing_changed(turn: Turn, seen: int) -> str | None:
    """For `edit-thing`, as to the fields that it gives. For `destroy-thing`, as to any."""
    now = turn.given["thing"]
    then = Things(turn.game, seen).numbered(now.number) if now.post > seen else None
    if then is None:
        return None
    things = Things(turn.game)
    kind = things.kinds.get(now.kind)
    is_whole = turn.cause == "destroy-thing"
    changes = []
    if (is_whole or "owner" in turn.given) and then.owner_id != now.owner_id:
        changes.append(f"its owner is {now.owner or 'nobody'}")
    for name, value in things.values(now).items():
        if (is_whole or name in (turn.given.get("fields") or ())) and then.fields.get(name) != now.fields[name]:
            changes.append(f"its {title_of(name, kind.by_name[name] if kind else None)} is {value_in_words(value)}")
    if not changes:
        return None
    return f"{_who_posted(turn.game, now.post)} has just changed {things.title(now)}, in post {now.post}: {listed(changes)}."


def destruction(game: Game, destroyed: ThingVersion) -> str:
    return f"{_who_posted(game, destroyed.post)} destroyed it, in post {destroyed.post}."


def check_unchanged(turn: Turn, changed: Callable[[Turn, int], str | None], since: int | None) -> None:
    """For a program, which names the post as of which it read the state. A page's form does so by itself."""
    if since is not None and (change := changed(turn, since)):
        raise turn.refusal(None, f"{change} Nothing was done.", "changed_since")
