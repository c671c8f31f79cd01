"""A request body to show in the schema, which the page for trying the API sends as it stands."""

from typing import Any

from rest_framework import serializers

from games.engine.schema import fields
from games.engine.schema.annotations import AnyField, ask_of
from games.engine.schema.references import ReferenceMixin

# Many actions name these, and a game's own rules give them their names.
BY_NAME = {"tracker": "points", "office": "treasurer", "option": "Red", "bot": "my-bot"}


def example_of(field: AnyField) -> Any:
    """An optional input is left out unless it has an example of its own, since no other value is sure to suit it."""
    if (own := ask_of(field).example) is not None:
        return own
    match field:
        case serializers.Serializer():
            return {name: example_of(each) for name, each in field.fields.items() if _is_shown(each)}
        case fields.VariantField():
            tag, variant = next(iter(field.variants.items()))
            return {field.tag: tag} | example_of(variant)
        case fields.TableField():
            return {str(example_of(field.keys)): example_of(field.child)}
        case serializers.ListField() if type(field.child) is fields.TextField:
            return ["Red", "Blue"]
        case serializers.ListField():
            return [example_of(field.child)]
    return _single(field)


def _is_shown(field: AnyField) -> bool:
    return field.required or ask_of(field).example is not None


def _single(field: AnyField) -> Any:
    match field:
        case ReferenceMixin():
            return 1 if field.reference.numbered else field.reference.example
        case serializers.ChoiceField():
            return next(iter(field.choices))
        case serializers.BooleanField():
            return True
        case serializers.IntegerField() | serializers.DecimalField():
            return max(1, int(field.min_value or 0))
        case serializers.DateTimeField():
            return "2040-01-31T18:00:00Z"
        case fields.DurationField():
            return "3 days"
    return BY_NAME.get(str(field.field_name), "An example")
