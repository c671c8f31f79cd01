"""A column's value as the file has it, and back."""

import types
from datetime import date, datetime, timedelta
from typing import Any, Union, get_args, get_origin

from django.db import models
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.errors import DoorError
from games.engine.schema.fields import UNSTORABLE

# A deadline may lie some periods beyond the last year that a clock can be set to.
LAST_YEAR = limits.LAST_YEAR + 100
LONGEST = timedelta(days=366 * (LAST_YEAR - limits.FIRST_YEAR))
BITS = {"SmallIntegerField": 15, "PositiveSmallIntegerField": 15, "BigIntegerField": 62, "PositiveBigIntegerField": 62}


def read(column: Any, value: Any) -> Any:
    """Raises ValueError."""
    if value is None and column.null:
        return None
    if isinstance(column, models.JSONField) and value is not None and _storable(value, limits.JSON_DEPTH):
        return value
    if isinstance(column, models.DateTimeField):
        return moment(value)
    if isinstance(column, models.DateField) and isinstance(value, str):
        return date.fromisoformat(value)
    if (
        isinstance(column, models.DurationField)
        and type(value) is int
        and 0 <= value <= LONGEST // timedelta.resolution
    ):
        return value * timedelta.resolution
    if _is_plain(column, value):
        return value
    raise ValueError


def _is_plain(column: Any, value: Any) -> bool:
    kind = column.get_internal_type()
    if isinstance(column, models.IntegerField):
        bound = 2 ** BITS.get(kind, 30)
        return type(value) is int and (0 if kind.startswith("Positive") else -bound) <= value < bound
    if isinstance(column, models.CharField | models.TextField):
        fits_column = (
            isinstance(value, str) and len(value) <= (column.max_length or len(value)) and not UNSTORABLE.search(value)
        )
        return fits_column and (not column.choices or value == column.default or value in dict(column.flatchoices))
    return isinstance(column, models.BooleanField) and isinstance(value, bool)


def moment(value: Any) -> datetime:
    found = datetime.fromisoformat(value) if isinstance(value, str) else None
    if found is None or found.tzinfo is None or not limits.FIRST_YEAR - 1 <= found.year <= LAST_YEAR:
        raise ValueError
    return found


def _storable(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return depth > 0 and all(_storable(part, depth - 1) for part in parts)
    return not (isinstance(value, str) and UNSTORABLE.search(value))


def fits(value: Any, shape: Any) -> bool:
    """A shape is a type such as `dict[str, list[int]] | None`, or a function that is true of a sound value."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, types.UnionType):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list) and all(fits(each, parts[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(each, parts[1]) for each in value.values())
    if shape is Any or isinstance(shape, type):
        return shape is Any or type(value) is shape
    try:
        return bool(shape(value))
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, ValidationError, DoorError):
        return False
