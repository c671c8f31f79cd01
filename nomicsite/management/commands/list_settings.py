from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand
from rest_framework import serializers

from games.engine.schema import fields
from games.engine.schema.annotations import AnyField, field_for
from games.engine.schema.choices import choices_of, type_of
from games.engine.settings.definitions import FAMILIES, SETTINGS
from games.engine.text.markup import literal
from games.ledger.declarations.value_rules import ValueField
from games.presets.catalogue import presets

INTRODUCTION = """\
# Settings

Every setting that a rule can carry. `nomicsite list-settings` prints this page from their declarations. A game's Rules
tab shows the values in force, and `GET presets/` those with which each preset starts.
"""
TYPES = {"boolean": "yes or no", "integer": "whole number", "string": "text", "object": "table"}


def _holds(field: AnyField) -> str:
    if isinstance(field, fields.ListField):
        return f"list of: {_holds(field.child)}"
    if isinstance(field, serializers.Serializer):
        return ", ".join(f"`{name}`" for name in field.fields)
    if isinstance(field, ValueField):
        return "a value of its type"
    if choices := choices_of(field, None):
        return " or ".join(f"`{value}`" for value, _ in choices)
    return TYPES.get(type_of(field), type_of(field))


def _line(key: str, label: str, help: str, field: AnyField, more: str) -> str:
    return f"| `{key}` | {literal(f'{label}. {help}' if help else label)} | {_holds(field)} | {more} |"


def _page() -> Iterator[str]:
    yield INTRODUCTION
    for group in sorted({key.partition(".")[0] for key in SETTINGS}):
        yield f"## {group}\n\n| key | what it says | it holds | in the presets |\n|---|---|---|---|"
        for key, setting in sorted(SETTINGS.items()):
            if key.partition(".")[0] == group:
                carried = ", ".join(name for name, preset in presets().items() if key in preset.settings)
                yield _line(key, setting.label, setting.help, setting.field, carried)
        yield ""
    for prefix, family in sorted(FAMILIES.items()):
        field = field_for(family.annotation)
        yield f"## {prefix}.*name*\n\n{literal(family.label)}. {literal(family.help)}".rstrip() + "\n"
        yield "| field | what it says | it holds | |\n|---|---|---|---|"
        parts = field.fields if isinstance(field, serializers.Serializer) else {"value": field}
        for name, part in parts.items():
            yield _line(
                name, str(part.label or family.label), str(part.help_text or ""), part, "required" * part.required
            )
        yield ""


class Command(BaseCommand):
    help = "Prints every setting that a rule can carry, as Markdown."
    requires_system_checks = ()

    def handle(self, *_: Any, **__: Any) -> None:
        self.stdout.write("\n".join(_page()).rstrip())
