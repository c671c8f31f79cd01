"""A submitted form as the JSON that the API would have been sent. It checks nothing: the serializer does.

A nested input's controls have dotted names: `effect.kind`, `cards.0.text`.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from games.engine import limits
from games.engine.schema import fields
from games.engine.schema.annotations import AnyField, ask_of
from games.engine.schema.references import ReferenceMixin

ABSENT: Any = object()
SWITCH = {"yes": True, "on": True, "true": True, "no": False, "false": False}


def is_nested(field: AnyField) -> bool:
    return isinstance(field, serializers.Serializer | fields.VariantField | fields.TableField | fields.ListField)


def is_checkbox(field: AnyField) -> bool:
    return isinstance(field, fields.SwitchField) and not field.allow_null and ask_of(field).widget != "hidden"


def read_form(inputs: Mapping[str, AnyField], data: QueryDict, prefix: str = "") -> dict[str, Any]:
    values = {name: read(field, data, f"{prefix}{name}") for name, field in inputs.items()}
    return {name: value for name, value in values.items() if value is not ABSENT}


def read(field: AnyField, data: QueryDict, name: str) -> Any:
    if isinstance(field, serializers.Serializer):
        values = read_form(field.fields, data, f"{name}.")
        return values if any(_is_filled(field.fields[key], value) for key, value in values.items()) else ABSENT
    if isinstance(field, fields.VariantField):
        tag = data.get(f"{name}.{field.tag}", "")
        chosen = field.variants.get(tag)
        return {**read_form(chosen.fields, data, f"{name}.{tag}."), field.tag: tag} if chosen else ABSENT
    if isinstance(field, fields.TableField):
        pairs = [
            (data.get(f"{row}.key", "").strip(), read(field.child, data, f"{row}.value")) for row in rows(data, name)
        ]
        return {
            key: "" if value is ABSENT else value for key, value in pairs if key or value not in (ABSENT, False)
        } or ABSENT
    if isinstance(field, fields.ListField):
        return _items(field, data, name) or ([] if field.required else ABSENT)
    typed = data.get(name, "")
    if is_checkbox(field):
        return SWITCH.get(typed, False)
    if not (typed if ask_of(field).exact else typed.strip()):
        return "" if ask_of(field).current and name in data else ABSENT
    return SWITCH.get(typed, typed) if isinstance(field, fields.SwitchField) else typed


def _is_filled(field: AnyField, value: Any) -> bool:
    """A form that nobody has touched still sends its empty lists, and the boxes that are ticked by default."""
    return bool(value and not field.style.get("default")) if is_checkbox(field) else value != []


def _items(field: fields.ListField, data: QueryDict, name: str) -> list[Any]:
    if is_nested(field.child):
        return [item for row in rows(data, name) if (item := read(field.child, data, row)) is not ABSENT]
    # Names may hold commas, and numbers and choices cannot.
    commas = not isinstance(field.child, serializers.CharField | ReferenceMixin)
    return [
        item.strip()
        for typed in data.getlist(name)
        for item in re.split(r"[\r\n,]" if commas else r"[\r\n]", typed)
        if item.strip()
    ]


def rows(data: QueryDict, name: str) -> list[str]:
    row = re.compile(rf"{re.escape(name)}\.([0-9]{{1,6}})(?:\.|$)")
    numbers = {int(match[1]) for key in data if (match := row.match(key))}
    # A form ends with a blank row, and one more is enough for the door to say that there are too many.
    return [f"{name}.{number}" for number in sorted(numbers)[: limits.LIST_ITEMS + 2]]
