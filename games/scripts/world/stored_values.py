"""A run's values as the game stores them: in a tracker or a field, or as JSON for a timer or a motion."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from games.engine import limits
from games.engine.record.post_words import Quote, QuotedPosts, is_quote
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import NUMBERS, Items, Ref, Table, Value
from games.language.types import KIND, MEMBER
from games.ledger.declarations.referents import number_in
from games.ledger.declarations.value_rules import ValueRules
from games.ledger.declarations.value_types import Holds, MemberValue, Stored, SwitchValue, ThingValue, TimeValue, Word
from games.scripts.programs import type_of
from games.scripts.world.player_words import GameText, member_ref


def from_stored(rules: ValueRules, stored: Stored, shown: Any, seals: QuotedPosts | None = None) -> Value:
    """`shown` is a text or a list as readers may see it. A thing that it refers to may have been destroyed.

    A secret thing that it refers to is looked up in `seals`.
    """
    match stored:
        case Fraction():
            return values.simplest(stored)
        case SwitchValue():
            return stored.is_on
        case MemberValue():
            return member_ref(stored.name)
        case TimeValue():
            return stored.at
        case ThingValue():
            number = number_in(stored, seals) if seals else stored.number
            return Ref(f"{KIND}{rules.kind}", number) if number else None
        case list():
            return values.as_list(map(GameText, shown, stored))
    return GameText(shown, stored)


def to_stored(rules: ValueRules, value: Value, word: Callable[[str], Word]) -> Stored:
    """For a value that `fitted` has let through."""
    match rules.holds:
        case Holds.NUMBER:
            return Fraction(value)
        case Holds.SWITCH:
            return SwitchValue(value)
        case Holds.MEMBER:
            return MemberValue(value and value.key)
        case Holds.TIME:
            return TimeValue(value)
        case Holds.THING:
            return ThingValue(value and value.key)
        case Holds.LIST:
            return [word(item) for item in value]
    return word(value)


def fitted(rules: ValueRules, name: str, value: Value) -> Value:
    """Raises a Fault unless it is of the type that the rules declare. A number's bounds are left to the caller."""
    wanted = type_of(rules)
    match rules.holds, value:
        case Holds.NUMBER, _ if type(value) in NUMBERS:
            return value + 0
        case (Holds.SWITCH, bool()) | (Holds.TIME, datetime()) | (Holds.MEMBER | Holds.TIME | Holds.THING, None):
            return value
        case Holds.MEMBER | Holds.THING, Ref() if value.type == wanted.name:
            return value
        case Holds.TEXT | Holds.CHOICE, str():
            return _fitted_text(rules, name, value)
        case Holds.LIST, Items() if all(isinstance(item, str) and item.strip() for item in value):
            return values.as_list(_fitted_text(rules, name, item) for item in value)
    raise Fault(f"The {name} must be {wanted}, and was given {values.called(value)}.")


def _fitted_text(rules: ValueRules, name: str, text: str) -> str:
    line = as_line(text)
    if not rules.choices:
        return line
    try:
        choice = rules.item(line)
    except ValueError:
        raise Fault(f"The {name} was given a text that is not one of its choices.") from None
    return GameText(choice, choice)


def as_line(value: Value) -> str:
    text = values.as_text(value)
    if len(text) > limits.LINE_CHARACTERS:
        raise Fault(f"A text that is kept or said can have {limits.LINE_CHARACTERS} characters at the most.")
    tidied = " ".join(text.split())
    return text if tidied == text else tidied


def parts_of(value: Value) -> Iterator[Value]:
    """All that is in it, however deep, but for the lists and tables themselves."""
    if not isinstance(value, Items | Table):
        yield value
        return
    for part in [*value, *value.values()] if isinstance(value, Table) else value:
        yield from parts_of(part)


def check_can_be_kept(given: Items) -> None:
    for part in parts_of(given):
        if isinstance(part, str):
            as_line(part)


def to_json(value: Value, word: Callable[[str], Word]) -> Any:
    match value:
        case None | bool():
            return value
        case str():
            return {"text": word(value)}
        case Ref():
            return {"type": value.type, "key": value.key}
        case datetime():
            return {"time": value.isoformat()}
        case timedelta():
            return {"microseconds": str(value // timedelta.resolution)}
        case Items():
            return [to_json(item, word) for item in value]
        case Table():
            return {"table": [[to_json(key, word), to_json(item, word)] for key, item in value.items()]}
    return {"number": str(value)}


def from_json(written: Any, shown: Callable[[Word], str]) -> Value:
    """Raises ValueError or a Fault for what `to_json` could not have written."""
    match written:
        case None | bool():
            return written
        case list():
            return values.as_list(from_json(item, shown) for item in written)
        case {"text": word} if isinstance(word, str) or is_quote(word):
            return GameText(shown(word), word)
        case {"type": MEMBER.name, "key": str(name)}:
            return Ref(MEMBER.name, name)
        case {"type": "game", "key": ""}:
            return values.GAME
        case {"type": str(type_name), "key": int(number)} if 0 < number < 2**30:
            return Ref(type_name, number)
        case {"time": str(moment)} if datetime.fromisoformat(moment).tzinfo:
            return values.checked_time(datetime.fromisoformat(moment))
        case {"microseconds": str(count)}:
            return values.duration_of(Fraction(int(count[:30]), 10**6))
        case {"table": list(entries)}:
            return values.as_table(
                {values.as_key(from_json(key, shown)): from_json(item, shown) for key, item in entries}
            )
        case {"number": str(number)}:
            top, _, bottom = number[:70].partition("/")
            return values.checked_number(Fraction(int(top), int(bottom or 1) or 1))
    raise ValueError("this is no script's value")


def quotes_in(written: Any) -> Iterator[Quote]:
    """In what `to_json` wrote, so that their posts can be read together."""
    if is_quote(written):
        yield written
    elif isinstance(written, list | dict):
        for part in written.values() if isinstance(written, dict) else written:
            yield from quotes_in(part)
