"""The one table from an annotation to its serializer field, for actions' inputs, their results and settings."""

import dataclasses
import functools
import inspect
import re
import types
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from enum import Enum
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

from rest_framework import serializers

from games.engine import limits
from games.engine.registry import Registry
from games.engine.schema import fields
from games.engine.text.words import capitalised
from games.language.formulas import Formula

AnyField: TypeAlias = "serializers.Field[Any, Any, Any, Any]"
REQUIRED = inspect.Parameter.empty
# By model, what makes the field of an input that names one of its rows. `references.refer_to` adds to it.
REFERENCE_FIELDS: Registry[type, Callable[..., AnyField]] = Registry("reference to")


@dataclass(frozen=True)
class Ask:
    """What a type alone does not say, given as `Annotated[int, Ask(least=1)]`. Later ones add to earlier ones."""

    label: str | None = None
    help: str | None = None
    # "prose", "lines", "script", "radio" or "hidden", where the type's own widget will not do.
    widget: str | None = None
    least: Any = None
    most: Any = None
    # Keep the text's spaces and line ends as they are.
    exact: bool | None = None
    # Leave this input out of the post.
    secret: bool | None = None
    # The names that a formula may use.
    names: Collection[str] | None = None
    # What else it can read: "me", "proposal" or "me proposal".
    about: str | None = None
    # Turns a line of text into the value, or raises ValueError. `str` turns it back.
    parse: Callable[[str], Any] | None = None
    # What a form offers to a Seat: things, for a reference; pairs of value and label, otherwise.
    options: Callable[[Any], Iterable[Any]] | None = None
    # Whether a form shows this input to a Seat.
    shown: Callable[[Any], bool] | None = None
    # For a text that changes something: what that is now, for a Seat. A form starts with it, and can be emptied to remove it.
    current: Callable[[Any], str] | None = None
    # Looks over a list before its items are checked, and may raise ValidationError.
    first: Callable[[list[Any]], None] | None = None
    # For the API's schema, where any value of the type will not do.
    example: Any = None
    # Makes the field, where the table has none that fits.
    field: Callable[..., AnyField] | None = None


Prose = Annotated[str, Ask(widget="prose", most=limits.POST_CHARACTERS)]
Exact = Annotated[str, Ask(widget="lines", exact=True, most=limits.POST_CHARACTERS)]
ScriptText = Annotated[fields.Script, Ask(widget="script", exact=True, field=fields.ScriptField)]
Count = Annotated[int, Ask(least=0)]
Delay = Annotated[timedelta, Ask(least=timedelta(0))]
Period = Annotated[timedelta, Ask(least=timedelta(seconds=1))]
Interval = Annotated[timedelta, Ask(least=limits.SHORTEST_INTERVAL)]


def field_for(annotation: Any, *, name: str = "", default: Any = REQUIRED) -> AnyField:
    kind, ask, nullable = _unwrapped(annotation)
    options: dict[str, Any] = {
        "required": default is REQUIRED,
        "allow_null": nullable,
        "label": ask.label or capitalised(name.rstrip("_").replace("_", " ")) or None,
        "help_text": ask.help,
        "style": {"ask": ask, "default": None if default is REQUIRED else default},
    }
    if name.endswith("_"):
        options["source"] = name
    return _field(kind, ask, options, blank=default == "" or ask.least == 0)


def _unwrapped(annotation: Any) -> tuple[Any, Ask, bool]:
    if get_origin(annotation) is Annotated:
        inner, *asks = get_args(annotation)
        kind, ask, nullable = _unwrapped(inner)
        for later in asks:
            given = {key: value for key, value in vars(later).items() if value is not None}
            ask = dataclasses.replace(ask, **given)
        return kind, ask, nullable
    if get_origin(annotation) in (Union, types.UnionType):
        kinds = [each for each in get_args(annotation) if each is not types.NoneType]
        nullable = types.NoneType in get_args(annotation)
        if len(kinds) > 1:
            return kinds, Ask(), nullable
        kind, ask, _ = _unwrapped(kinds[0])
        return kind, ask, nullable
    return annotation, Ask(), False


def _field(kind: Any, ask: Ask, options: dict[str, Any], *, blank: bool) -> AnyField:  # noqa: C901
    origin = get_origin(kind)
    parts = get_args(kind)
    if ask.field:
        return ask.field(**options)
    if ask.parse:
        return fields.ParsedField(ask.parse, most=ask.most or limits.LINE_CHARACTERS, **options)
    if isinstance(kind, list):
        records = [serializer_of(each) for each in kind]
        return fields.VariantField(lambda: records, **options)
    if origin is Literal:
        return serializers.ChoiceField(parts, **options)
    if origin is list:
        most = ask.most or limits.LIST_ITEMS
        return fields.ListField(
            child=field_for(parts[0]), min_length=ask.least, max_length=most, first=ask.first, **options
        )
    if origin is dict:
        return fields.TableField(keys=field_for(parts[0]), child=field_for(parts[1]), **options)
    if kind is str:
        lines = ask.widget in ("prose", "lines")
        return fields.TextField(
            lines=lines, exact=bool(ask.exact), most=ask.most or limits.LINE_CHARACTERS, allow_blank=blank, **options
        )
    if kind is bool:
        return fields.SwitchField(**options)
    if kind in (int, Decimal):
        least = -limits.LARGEST_NUMBER if ask.least is None else ask.least
        most = limits.LARGEST_NUMBER if ask.most is None else ask.most
        number_field = fields.WholeNumberField if kind is int else fields.AmountField
        return number_field(min_value=kind(least), max_value=kind(most), **options)
    if kind is datetime:
        return fields.MomentField(**options)
    if kind is timedelta:
        return fields.DurationField(least=ask.least, **options)
    if kind is Formula:
        return fields.FormulaField(names=ask.names, **options)
    if kind in REFERENCE_FIELDS:
        return REFERENCE_FIELDS[kind](**options)
    if issubclass(kind, Enum):
        return fields.EnumField(kind, **options)
    return serializer_of(kind)(**options)


def fields_of(function: Callable[..., Any], skip: int = 0) -> dict[str, AnyField]:
    """A field for each parameter. One called `if_` is the field `if`."""
    hints = get_type_hints(function, include_extras=True)
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    made = {}
    for each in parameters:
        made[each.name.rstrip("_")] = field_for(hints[each.name], name=each.name, default=each.default)
    return made


@functools.cache
def serializer_of(record: type, *, sparse: bool = True) -> type[fields.RecordSerializer]:
    declared = {"record": record, "sparse": sparse, "__doc__": description(record), **fields_of(record)}
    return type(f"{record.__name__}Serializer", (fields.RecordSerializer,), declared)


def description(record: type) -> str:
    """Its docstring, unless that is only the signature that `dataclass` makes up."""
    text = inspect.cleandoc(record.__doc__ or "")
    return "" if re.match(rf"{record.__name__}\(", text) else text


def ask_of(field: AnyField) -> Ask:
    ask: Ask = field.style.get("ask") or Ask()
    return ask
