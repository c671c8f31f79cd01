import json
from typing import Any

from rest_framework import serializers


def in_key_order(value: Any) -> Any:
    return json.loads(json.dumps(value, sort_keys=True))


class StoredField(serializers.DictField):
    """A JSON column, shown the same way on either database and after an import, each of which reorders its keys."""

    def to_representation(self, value: Any) -> Any:
        return in_key_order(value)
