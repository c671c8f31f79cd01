"""A field that an amendment adds, or gives another type, has its starting value in every thing."""

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.ledger.declarations.value_types import Value, words_in
from games.ledger.life_cycle import resets
from games.state.kinds import KINDS, Kind, ThingField
from games.state.models import ThingVersion
from games.state.store import things_of


def missing_fields(thing: ThingVersion, kind: Kind) -> dict[str, Value]:
    """The starting value of each field that the thing lacks, or whose value no longer fits."""
    missing = {}
    for field in kind.fields or ():
        if field.name not in thing.fields or not field.can_keep(thing.value(field.name)):
            missing[field.name] = field.starting_value()
    return missing


def _holds_the_same(before: ThingField | None, after: ThingField) -> bool:
    return before is not None and (before.holds, before.choices) == (after.holds, after.choices)


@on(SettingsChanged)
def start_new_fields(turn: Turn, change: SettingsChanged) -> None:
    kinds_before = change.before.all_of(KINDS)
    for name, kind in change.after.all_of(KINDS).items():
        fields_before = kinds_before.get(name, Kind()).by_name
        if all(_holds_the_same(fields_before.get(field.name), field) for field in kind.fields or ()):
            continue
        _start_fields(turn, name, kind)


def _start_fields(turn: Turn, name: str, kind: Kind) -> None:
    store = things_of(turn)
    things = list(turn.game.thing_versions.existing().filter(kind=name).select_related("owner").order_by("number"))
    store.values.quotes.preload_words(
        word for each in things for field in each.fields.values() for word in words_in(field)
    )
    rule = turn.settings.rule(KINDS[name])
    for thing in things:
        store.change(thing, thing.owner, missing_fields(thing, kind), rule, resets.STARTING)
