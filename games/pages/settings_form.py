"""Settings as proper fields."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from games.engine.schema.fields import ListField, RecordSerializer, TableField
from games.engine.settings.definitions import declared
from games.pages import form_data
from games.pages.controls import Control, Controls


def setting_controls(maker: Controls, values: Mapping[str, Any], prefix: str, path: str | None = None) -> list[Control]:
    return [
        maker.one(declared(key).field, value, f"{prefix}{key}", f"{prefix if path is None else path}{key}")
        for key, value in values.items()
    ]


def typed_settings(keys: Iterable[str], data: QueryDict, prefix: str) -> dict[str, Any]:
    """An emptied field gives None, unless it can hold an empty list or table."""
    typed = {}
    for key in keys:
        field = declared(key).field
        value = form_data.read(field, data, f"{prefix}{key}")
        empty: Any = (
            [] if isinstance(field, ListField) else {} if isinstance(field, TableField | RecordSerializer) else None
        )
        typed[key] = empty if value is form_data.ABSENT else value
    return typed


def changed_settings(typed: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    """One that cannot be read counts as changed, so that the door says what is wrong with it."""

    def same(key: str, value: Any) -> bool:
        try:
            return bool((None if value is None else declared(key).stored(value)) == before.get(key))
        except ValidationError:
            return False

    return {key: value for key, value in typed.items() if not same(key, value)}
