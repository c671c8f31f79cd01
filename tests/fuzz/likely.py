"""Values that a game would take, by the name of the input. Made-up ones alone would seldom get past a 400 or a 404."""

import functools
from collections import defaultdict
from datetime import timedelta

from games.engine.actions.definitions import ACTIONS
from games.engine.actions.seats import seat_of
from games.engine.errors import DoorError
from games.engine.models import Game, Post
from games.engine.schema.choices import choices_of
from tests import changes
from tests.fuzz.junk import places
from tests.table import day

IN_ANY_GAME = {
    "amount": [1, -1, "0.5", 10**9],
    "at": ["H8", "8H", "A1", "12F"],
    "bot": ["robin", "example-bob"],
    "date": ["2031-03-01"],
    "dice": ["2d6", "20d1000"],
    "kind": ["posts", "rules"],
    "number": [0, 1, 1, 2],
    "q": ["rule", '"a bird"'],
    "revision": [0, 1, 2],
    "rolls": [[1, 6]],
    "text": [
        "Victoria (VC) [LV+1]",
        "name,points\nada,3\nnew,4",
        "Rule 900. Hats\nHats are worn.\n\nRule 901. Shoes\nShoes are not.",
        "Proposal 900: Hats\nRepeal rule 2.",
        "**RULE** H8",
    ],
    "tiles": ["A", "E", "?"],
    "to": [day(3).isoformat(), day(40).isoformat(), 1],
    "until": [day(3).isoformat()],
    "url": ["https://hooks.example.invalid/nomic"],
    "valid_for": ["3 days"],
    "value": [1, "red"],
    "wait": ["1 hour"],
    "word": ["rule", "at"],
}


class Likely:
    def __init__(self, players):
        self.players = players
        self.recorded = defaultdict(list)
        for action, given in Post.objects.exclude(author=None).order_by("pk").values_list("action", "input"):
            self.recorded[action].append(given)
        games = Game.objects.order_by("pk")
        self.settings = [{key: value} for game in games for key, value in sorted(game.settings.stored.items())]
        self.by_name = {game.slug: self._of(game) for game in games}
        self.seat = functools.cache(self._seat)

    def _of(self, game):
        found = defaultdict(list, {name: list(values) for name, values in IN_ANY_GAME.items()})
        for given in game.posts.order_by("number").values_list("input", flat=True):
            for holder, key in places(given):
                found[key].append(holder[key])
        rules = list(game.rules.order_by("pk").values_list("number", flat=True))
        found["rule"] += rules
        found["post"] += [1, game.last_post]
        found["preset"], found["game"] = [game.preset], [game.slug]
        found["settings"] = self.settings
        for rule in rules[:2] + rules[-2:]:
            found["changes"] += [[changes.repeal(rule)], [changes.renumber(rule, "999")], [changes.transmute(rule)]]
        found["changes"] += [[changes.enact(settings=each)] for each in self.settings[::7]]
        return found

    def _seat(self, player):
        return seat_of(Game.objects.get(slug=player.slug), player.user, player.name if player.puppet else None)

    def takers(self, name):
        """The players to whom the action is offered, or else those who have the right to it."""

        def may(player):
            try:
                ACTIONS[name].check_right(self.seat(player))
            except DoorError:
                return False
            return True

        offered = [each for each in self.players if ACTIONS[name].is_offered(self.seat(each))]
        return offered or [each for each in self.players if may(each)]

    def values(self, player, name, action=None):
        if action and name in ACTIONS[action].fields:
            field = ACTIONS[action].fields[name]
            if choices := choices_of(getattr(field, "child", field), self.seat(player)):
                return [[value] if hasattr(field, "child") else value for value, _ in choices]
        if name == "closes_at":
            return [(self.seat(player).now + timedelta(days=3)).isoformat()]
        own = [given[name] for given in self.recorded[action] if name in given and name != "changes"]
        return own + IN_ANY_GAME.get(name, []) if own else self.by_name[player.slug][name]
