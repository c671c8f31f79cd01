"""Made-up formulas and house actions, and what they give. This uses nothing that release 0.1.0 lacks.

`offered-by-0.1.0/language.json.xz` has `{"formulas": formula_results(...), "house_actions": house_action_results()}` as
that release worked them out.
"""

import re
from fractions import Fraction
from random import Random
from unittest import mock

from games.engine.errors import DoorError
from games.presets.catalogue import presets
from tests.table import Table

FORMS = [
    *(f"(_ {sign} _)" for sign in ("+", "-", "*", "/", "//", "%", "<", ">=", "==", "!=", "and", "or")),
    *(f"{function}(_)" for function in ("round", "floor", "ceil", "abs")),
    *("min(_, _)", "max(_, _, _)", "(-_)", "(not _)", "(_ if _ else _)", "(_ < _ <= _)"),
]
NUMBERS = ["0", "1", "2", "7", "0.5", "2.25"]
VALUES = [0, 1, 3, -2, Fraction(5, 2), Fraction(-1, 3), 10**9]
TRACKERS = {
    "tracker.coins": {"start": 10, "min": 0, "max": 40},
    "tracker.hats": {"decimals": 1},
    "tracker.bag": {"type": "list"},
    "tracker.pot": {"of": "game", "start": 5},
}


def formula(random, names, depth):
    if depth == 0 or random.random() < 0.2:
        return random.choice([*names, *names, *NUMBERS])
    return re.sub("_", lambda _: formula(random, names, depth - 1), random.choice(FORMS))


def formula_results(parse, texts=None):
    """By text. Without `texts`, they are made up, and the presets' own are added."""
    if texts is None:
        random = Random(0)
        texts = [formula(random, ["yes", "no", "members", "999999999999999"], 3) for _ in range(1000)]
        is_a_formula = re.compile(r"scoring\..*|victory\.(when|rank)|proposals\.(.*_when|quorum)").fullmatch
        texts += [str(text) for each in presets().values() for key, text in each.settings.items() if is_a_formula(key)]
    results = {}
    for text in texts:
        random, read = Random(text), parse(text)
        results[text] = [
            str(read.value({name: random.choice(VALUES) for name in sorted(read.names)})) for _ in range(3)
        ]
    return results


def _house_action(random):
    names = ["coins", "hats", "bag", "count", "target_coins", "game_pot", "total_coins"]
    dice = {"dice": "2d6"} if random.random() < 0.3 else {}
    effects = []
    for _ in range(random.randint(1, 3)):
        tracker = random.choice(["coins", "coins", "hats", "bag", "pot"])
        effect = {"tracker": tracker, "of": "game" if tracker == "pot" else random.choice(["actor", "target"])}
        if tracker == "bag":
            effect[random.choice(["give", "give", "take"])] = "Rope"
        else:
            effect[random.choice(["add", "add", "set"])] = formula(random, names + ["roll"] * len(dice), 2)
        effects.append(effect | ({"if": formula(random, names, 1)} if random.random() < 0.3 else {}))
    when = {"when": formula(random, names, 1)} if random.random() < 0.3 else {}
    return {"title": "Do", "inputs": {"count": "number", "target": "member"}, "effects": effects, **dice, **when}


def house_action_results():
    """Each use's refusal, if any, and the scores after it."""
    random = Random(0)
    actions = {f"action.a{number}": _house_action(random) for number in range(45)}
    with mock.patch("secrets.token_hex", lambda length: "5e" * length):
        table = Table("blank", TRACKERS | actions).join("ada", "bob")
    results = []
    for number in [*range(45)] * 2:
        actor, target = random.sample(["ada", "bob"], 2)
        refusal = None
        try:
            table[actor].does("perform", name=f"a{number}", inputs={"count": random.randint(0, 4), "target": target})
        except DoorError as error:
            refusal = [error.status, error.code]
        results.append([refusal, table.read("scores/")])
    return results
