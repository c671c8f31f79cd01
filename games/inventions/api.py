"""What the API's routes for inventions share. Each folder has its own routes."""

from typing import Any

from rest_framework import serializers

from games.rest.views import ReadMany, ReadOne

# The schema would otherwise group each route under the name of its folder.
TAG = "inventions"


def voters_field(help_text: str) -> serializers.DictField:
    """The names of those who voted for each choice."""
    names = serializers.ListField(child=serializers.CharField())
    return serializers.DictField(child=names, allow_null=True, help_text=help_text)


class InventionList(ReadMany):
    tag = TAG


class OneByNumber(ReadOne):
    """The row of `list_view` whose number is in the address."""

    tag = TAG
    list_view: Any

    def read(self, **parts: Any) -> Any:
        return self.list_view.read(self).filter(number=parts["number"]).first()
