"""What can be told of an input before it is given: its type, and the values on offer."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from games.engine.actions.seats import Seat
from games.engine.schema import fields
from games.engine.schema.annotations import AnyField, ask_of
from games.engine.schema.references import ReferenceMixin

TYPES: list[tuple[type, str]] = [
    (fields.DurationField, "duration"),
    (fields.FormulaField, "formula"),
    (serializers.CharField, "string"),
    (serializers.ChoiceField, "string"),
    (serializers.BooleanField, "boolean"),
    (serializers.IntegerField, "integer"),
    (serializers.DecimalField, "number"),
    (serializers.DateTimeField, "time"),
    (serializers.ListField, "list"),
]


def type_of(field: AnyField) -> str:
    for kind, name in TYPES:
        if isinstance(field, kind):
            return name
    return "object"


def choices_of(field: AnyField, seat: Seat | None) -> list[tuple[Any, str]] | None:
    """Pairs of value and label, or None where the player types it."""
    options = ask_of(field).options
    if isinstance(field, ReferenceMixin):
        reference = field.reference
        options = options or reference.options
        if not (options and seat):
            return None
        offered = options(seat)
        if reference.columns and isinstance(offered, QuerySet):
            offered = offered.values_list(*reference.columns, named=True)
        return [(reference.key(each), reference.describe(each)) for each in offered]
    if options and seat:
        return list(options(seat))
    if isinstance(field, serializers.ChoiceField):
        return [(value, str(label)) for value, label in field.choices.items()]
    return None
