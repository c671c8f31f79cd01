"""Values and things as lines of a message, with only what one reader may see."""

from collections.abc import Iterable

from django.db.models import QuerySet

from games.discord.wire.replies import moment
from games.engine.models import Game, Member
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import TimeValue, Value, value_in_words
from games.ledger.reading.values import Values
from games.state.models import Secrecy, ThingVersion
from games.state.pages.snapshot import NOTHING
from games.state.reading import Things
from games.webhooks.discord_text import cut, plain

THINGS_LISTED = 30
VALUE_CHARACTERS = 120


def _facts(titled: Iterable[tuple[str, Value]]) -> str:
    facts = []
    for title, value in titled:
        if isinstance(value, TimeValue) and value.at:
            facts.append(f"{plain(title)} {moment(value.at)}")
        elif value not in NOTHING:
            facts.append(f"{plain(title)}: {plain(cut(value_in_words(value), VALUE_CHARACTERS))}")
    return " · ".join(facts)


def values_line(values: Values, member: Member | None, names: Iterable[str]) -> str:
    return _facts((title_of(name, values.trackers[name]), values.value(member, name)) for name in names)


def thing_lines(things: Things, found: QuerySet[ThingVersion], *, with_owners: bool = False) -> list[str]:
    first = list(found[:THINGS_LISTED])
    things.preload(first)
    lines = []
    for thing in first:
        kind = things.kinds.get(thing.kind)
        fields = kind.by_name if kind else {}
        facts = _facts((title_of(name, fields.get(name)), value) for name, value in things.values(thing).items())
        owner = f"held by {plain(thing.owner.name)}" if with_owners and thing.owner else ""
        lines.append("- " + " · ".join(filter(None, [f"**{plain(things.label(thing))}**", owner, facts])))
    if len(first) == THINGS_LISTED and (more := found.count() - THINGS_LISTED):
        lines.append(f"- and {more:,} more")
    return lines


def hand_of(game: Game, member: Member) -> list[str]:
    things = Things(game, reader=member)
    lines = thing_lines(things, things.all().filter(owner=member, secrecy=Secrecy.SECRET))
    return ["**Your hand**, which only you can see:", *lines] if lines else []
