"""Seeded random play. Every action that is on offer can be taken, by anyone to whom it is offered."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS, Role
from games.engine.actions.seats import seat_of
from games.engine.errors import DoorError
from games.engine.schema.choices import choices_of, type_of
from games.presets.catalogue import presets
from tests import changes
from tests.fuzz.likely import IN_ANY_GAME
from tests.rights.scene import SETTINGS

MOVE = {"kind": "move", "squares": 1}
# By an input's name, or by its action and its name. These come before what the fuzzers would give.
VALUES = {
    "amount": [1, -1, 30, 200],
    "effect": [MOVE],
    "home": ["Vauxhall", "Seven Sisters", "Pimlico", "Bank"],
    "options": [["Yes", "No"]],
    "option": ["Yes"],
    "square": [1, 2, 3, 4],
    "text": ["Every later rule names a bird."],
    "tiles": ["A", "E", "RATE"],
    "word": ["RATE", "AT"],
    ("import-players", "text"): ["name\nzed", "name\nyan"],
    ("import-proposals", "text"): ["Proposal 900 - Hats [Action]\n\nHats are worn."],
    ("import-rules", "text"): ["## 900 Hats\n\nHats are worn."],
    ("mornington-move", "text"): ["Pass", "Brixton (VC) [LV+2]", "Victoria (VC) [LV+1]"],
}
BY_TYPE = {"string": ["Hats"], "boolean": [True, False], "integer": [1, 2], "duration": ["PT1H", "P2D"]}
WAITS = [timedelta(minutes=5), timedelta(hours=7), timedelta(days=2), timedelta(days=9)]
# A game moves on by these, so they are taken more often than the rest.
WEIGHTS = {"vote": 4, "vote-on-ballot": 4, "propose": 3, "correct-rules": 4, "judge": 4, "post-fantasy-rule": 4}
WEIGHTS |= {"resume": 30, "join": 3, "pause": 0.5, "archive": 0.2, "step-down": 0.2}


def _settings_of_any_game():
    settings = list(SETTINGS.items())
    for preset in presets().values():
        settings += [each for each in preset.settings.items() if each not in settings]
    return settings


class RandomPlay:
    def __init__(self, table, names, random):
        self.table = table
        self.random = random
        self.callers = {name: replace(table[name].caller, rate_limited=False) for name in names}
        self.settings = _settings_of_any_game()
        self.done = Counter()
        self.recorded = defaultdict(list)
        for action, given in table.game.posts.exclude(author=None).order_by("number").values_list("action", "input"):
            for name, value in given.items():
                self.recorded[action, name].append(value)

    def steps(self, count):
        """Says what was done after each action that went through, and after each wait."""
        for _ in range(count):
            game = self.table.game
            action = self._take_an_action(game) if self.random.random() < 0.85 else None
            yield action or self._let_time_pass(game)

    def _let_time_pass(self, game):
        """No further than the next deadline, so that what each deadline leaves behind is seen."""
        period = self.random.choice(WAITS)
        if game.next_deadline_at:
            period = min(period, game.next_deadline_at - game.now())
        if not (game.archived and game.practice):
            self.table.wait(seconds=period.total_seconds())
        return f"a wait of {period}, with {game.next_deadline or 'nothing'} to come"

    def _take_an_action(self, game):
        for _ in range(20):
            name = self.random.choice(list(self.callers))
            caller = self.callers[name]
            seat = seat_of(game, caller.user, caller.play_as)
            offered = [each for each in ACTIONS.values() if each.by is not Role.PUPPETEER and each.is_offered(seat)]
            if not offered:
                continue
            (action,) = self.random.choices(offered, [self._weight(each) for each in offered])
            data = self._input_for(action, seat)
            try:
                door.act(game, caller, action, data)
            except DoorError:
                continue
            self.done[action.name] += 1
            return f"{name}: {action.name} {data}"
        return None

    def _weight(self, action):
        """An action that has seldom been taken is likelier, so that a short game still has many kinds."""
        return WEIGHTS.get(action.name) or 2 / (1 + self.done[action.name])

    def _input_for(self, action, seat):
        data = {}
        for name, field in action.fields.items():
            if name == "changes":
                data[name] = [self._a_change(seat.game)]
            elif field.required or self.random.random() < 0.4:
                values = self._values_for(action, name, seat)
                if values:
                    data[name] = self.random.choice(values)
        return data

    def _values_for(self, action, name, seat):
        field = action.fields[name]
        if hasattr(field, "child"):
            choices = [([value], label) for value, label in choices_of(field.child, seat) or ()]
        else:
            choices = choices_of(field, seat)
        if choices:
            return [value for value, _ in choices]
        if type_of(field) == "time":
            return [(seat.now + period).isoformat() for period in WAITS]
        if name == "post":
            return list(range(1, seat.game.last_post + 1))[-12:]
        if name == "token":
            return [each.token for each in seat.game.invitations.order_by("pk")]
        if name == "votes":
            numbers = seat.game.proposals.filter(status="open").order_by("number").values_list("number", flat=True)
            return [{str(number): choice for number in numbers} for choice in ("yes", "no")]
        made_up = VALUES.get((action.name, name)) or VALUES.get(name) or IN_ANY_GAME.get(name)
        return self.recorded[action.name, name] + (made_up or BY_TYPE.get(type_of(field), []))

    def _a_change(self, game):
        """It gives the game a setting from any preset, or takes a setting or a whole rule away."""
        carriers = {key: rule for key, _, rule in game.settings.rows if rule}
        chance = self.random.random()
        if carriers and chance < 0.25:
            key = self.random.choice(sorted(carriers))
            return changes.repeal(carriers[key]) if chance < 0.1 else changes.amend(carriers[key], settings={key: None})
        key, value = self.random.choice(self.settings)
        if key in carriers:
            return changes.amend(carriers[key], settings={key: value})
        return changes.enact(settings={key: value})
