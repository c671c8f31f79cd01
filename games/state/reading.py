"""Reading a game's things, as they are now or as they were. They are changed through `games.state.store`."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from django.db.models import Count, QuerySet

from games.engine.actions.seats import Seat
from games.engine.models import Game, Member
from games.engine.schema.references import Reference, refer_to
from games.engine.settings.definitions import Settings
from games.engine.text import markup
from games.ledger.declarations.referents import THING_FINDERS, FoundThing, Referents
from games.ledger.declarations.value_types import ThingValue, Value
from games.rulebook.past_rulebooks import settings_as_of
from games.state.kinds import KINDS, Kind
from games.state.models import Secrecy, ThingVersion
from games.state.visibility import may_see, seen_by

# A form's menu offers no more. The others are reached from their own pages.
THINGS_OFFERED = 200


@dataclass
class Holdings:
    """How many things of one kind each holder has."""

    # By name, without those who have none.
    held: dict[str, int] = field(default_factory=dict)
    unowned: int = 0
    # How many of those are secret, by name. The name "" stands for no owner.
    secret: dict[str, int] = field(default_factory=dict)

    @property
    def total(self) -> int:
        return self.unowned + sum(self.held.values())

    def seen_by(self, name: str | None) -> int:
        return self.total - sum(count for holder, count in self.secret.items() if holder != name)


class Things:
    """Every page and route reads things through this. With `as_of`, they are as they were just after that post.

    It gives only what the `reader` may see, and with no reader only what anyone may. It counts the rest too.
    """

    def __init__(self, game: Game, as_of: int | None = None, reader: Member | None = None) -> None:
        self.game = game
        self.as_of = as_of
        self.reader = reader
        self.settings: Settings = settings_as_of(game, as_of)
        self.kinds: dict[str, Kind] = self.settings.all_of(KINDS)
        self.referents = Referents(game, as_of, reader)

    def all(self) -> QuerySet[ThingVersion]:
        """Oldest first, and with none that is destroyed."""
        things = self.game.thing_versions.existing(self.as_of).filter(seen_by(self.reader))
        return things.select_related("owner").order_by("number")

    def _versions(self, number: int) -> QuerySet[ThingVersion]:
        versions = self.game.thing_versions.filter(number=number).select_related("owner")
        return versions if self.as_of is None else versions.filter(post__lte=self.as_of)

    def numbered(self, number: int) -> ThingVersion | None:
        """Even if it is destroyed."""
        latest = self._versions(number).last()
        if latest is None or not _is_known_to(latest, self.reader):
            return None
        # A copy of a game has no later versions of a thing that became secret.
        is_out_of_date = latest.replaced_post is not None and (self.as_of is None or latest.replaced_post <= self.as_of)
        return None if is_out_of_date else latest

    def history(self, thing: ThingVersion) -> QuerySet[ThingVersion]:
        """Oldest first. It leaves out what happened to a secret thing in other hands."""
        return self._versions(thing.number).filter(seen_by(self.reader))

    def holdings(self, only: str | None = None) -> dict[str, Holdings]:
        """By kind, for each that is in force or has things. With `only`, that one alone is counted."""
        found = {name: Holdings() for name in self.kinds}
        things = self.game.thing_versions.existing(self.as_of)
        if only is not None:
            things = things.filter(kind=only)
        counts = list(things.order_by().values_list("kind", "owner", "secrecy").annotate(count=Count("*")))
        owners = {row[1] for row in counts if row[1]}
        names = dict(self.game.members.filter(pk__in=owners).values_list("pk", "name"))
        for kind, owner, secrecy, count in sorted(counts, key=lambda row: (row[0], row[1] or 0)):
            holdings = found.setdefault(kind, Holdings())
            if owner is None:
                holdings.unowned += count
            else:
                holdings.held[names[owner]] = holdings.held.get(names[owner], 0) + count
            if secrecy == Secrecy.SECRET:
                holdings.secret[names.get(owner, "")] = count
        return found

    def preload(self, things: Iterable[ThingVersion]) -> None:
        """Reads what their fields refer to in one query, for a caller that will ask for the `values` of each."""
        self.referents.preload(thing.stored(name) for thing in things for name in thing.fields)

    def title(self, thing: ThingVersion) -> str:
        return thing.title(self.kinds.get(thing.kind))

    def label(self, thing: ThingVersion) -> str:
        """For a menu, where two things may have one name."""
        title = self.title(thing)
        return title if title.endswith(f" {thing.number}") else f"{title} ({thing})"

    def values(self, thing: ThingVersion) -> dict[str, Value]:
        """Its fields as readers see them, in its kind's order."""
        kind = self.kinds.get(thing.kind)
        values = {}
        for name in thing.field_names(kind):
            value = thing.value(name)
            if isinstance(value, ThingValue):
                value = self.referents.resolved(value, kind.by_name[name].kind if kind else None)
            values[name] = value
        return values


@THING_FINDERS.add
def _find_for_values(game: Game, numbers: Set[int], as_of: int | None, reader: Member | None) -> dict[int, FoundThing]:
    things = Things(game, as_of, reader)
    return {each.number: FoundThing(each.kind, things.title(each)) for each in things.all().filter(number__in=numbers)}


def _find_for_an_input(game: Game, number: int) -> ThingVersion | None:
    return game.thing_versions.existing().select_related("owner").filter(number=number).first()


def _is_known_to(thing: ThingVersion, reader: Member | None) -> bool:
    return may_see(reader, thing.owner.name if thing.owner else None, is_secret=thing.is_secret)


def _offered(seat: Seat) -> Iterable[ThingVersion]:
    return Things(seat.game).all()[:THINGS_OFFERED]


refer_to(
    ThingVersion,
    Reference(
        "thing",
        find=_find_for_an_input,
        key=lambda thing: thing.number,
        options=_offered,
        describe=lambda thing: Things(thing.game).label(thing),
        numbered=True,
        is_known_to=_is_known_to,
    ),
)
markup.link_numbers("thing", "[0-9]{1,9}", "thing")
