"""The API's list of house actions."""

from typing import Any

from rest_framework import serializers

from games.inventions.api import InventionList
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.house_actions.descriptions import action_in_words
from games.inventions.house_actions.validation import Declarations
from games.ledger.trackers import titles_in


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
        settings = self.game.settings
        declared = Declarations(settings)
        return [
            {
                "name": name,
                "title": house_action.title,
                "description": action_in_words(house_action, titles_in(settings)),
                "rule": settings.rule(HOUSE_ACTIONS[name]),
                "stopped": declared.why_stopped(name),
            }
            for name, house_action in declared.actions.items()
        ]
