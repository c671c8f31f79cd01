"""The API's list of house actions."""

from typing import Any

from rest_framework import serializers

from games.inventions.api import InventionList
from games.inventions.house_actions.availability import house_actions_in


class HouseActionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    rule = serializers.CharField()
    stopped = serializers.CharField(allow_null=True, help_text="Why it cannot work, if it cannot.")


class HouseActions(InventionList):
    """Every house action in force, in plain words. `settings/` has their definitions."""

    serializer_class = HouseActionSerializer

    def read(self) -> Any:
        return [
            {
                "name": name,
                "title": each.title,
                "description": each.description,
                "rule": each.rule,
                "stopped": each.why_stopped,
            }
            for name, each in house_actions_in(self.game.settings).items()
        ]
