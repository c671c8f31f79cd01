"""The decorators that say when a function runs."""

import ast
import re
from typing import Any

from games.engine import limits as site_limits
from games.engine.text.words import listed
from games.engine.time import durations
from games.language import periods, tree
from games.language.errors import Mistake, did_you_mean
from games.language.parse.expressions import UNSTORABLE

EXAMPLES = {
    "action": '@action("Plant a crop")',
    "when": '@when("member joined")',
    "before": '@before("vote")',
    "every": '@every("Monday 00:00")',
}
BUTTON_OPTIONS: dict[str, type] = {"who": str, "every": str, "per": str, "times": int, "group": str}
MOST_TIMES = 100


def read_decorator(node: ast.expr) -> tree.Occasion:
    line = node.lineno
    called = node.func if isinstance(node, ast.Call) else node
    name = called.id if isinstance(called, ast.Name) else ""
    if name not in EXAMPLES:
        raise Mistake(line, f"After @ comes {listed(EXAMPLES, 'or')}.{did_you_mean(name, EXAMPLES)}")
    match node:
        case ast.Call(_, [ast.Constant(str(given))], keywords) if name == "action" or not keywords:
            text = " ".join(UNSTORABLE.sub("", given).split())
        case _:
            raise Mistake(line, f"This takes one text in quotation marks, as in {EXAMPLES[name]}.")
    try:
        match name:
            case "action":
                return _button(line, text, _options(keywords))
            case "every":
                return tree.Every(line, periods.Recurrence.parse(text))
            case "when":
                return tree.When(line, text)
        return tree.Before(line, text)
    except ValueError as error:
        raise Mistake(line, str(error)) from None


def _options(keywords: list[ast.keyword]) -> dict[str, Any]:
    options = {}
    for each in keywords:
        name = each.arg or ""
        if name not in BUTTON_OPTIONS:
            raise ValueError(f"An action can have {listed(BUTTON_OPTIONS)}.{did_you_mean(name, BUTTON_OPTIONS)}")
        if not isinstance(each.value, ast.Constant) or type(each.value.value) is not BUTTON_OPTIONS[name]:
            wanted = "a whole number" if name == "times" else "a text in quotation marks"
            raise ValueError(f"Write out {wanted} after {name}=.")
        options[name] = each.value.value
    return options


def _button(line: int, title: str, options: dict[str, Any]) -> tree.Button:
    if not 0 < len(title) <= site_limits.NAME_CHARACTERS:
        raise ValueError(f"An action's title has from 1 to {site_limits.NAME_CHARACTERS} characters.")
    if "every" in options and "per" in options:
        raise ValueError("Give every= or per=, and not both.")
    if options.get("per", "day") not in periods.PERIODS:
        raise ValueError(f'After per= comes {listed(periods.PERIODS, "or")}. For any other wait, write every="3 days".')
    for name in ("times", "group"):
        if name in options and not ("every" in options or "per" in options):
            raise ValueError(f'With {name}=, say how often too, as in per="day".')
    if not 1 <= options.get("times", 1) <= MOST_TIMES:
        raise ValueError(f"After times= comes a number from 1 to {MOST_TIMES}.")
    if not re.fullmatch(r"[\w -]{1,40}", options.get("group", "none")):
        raise ValueError("A group's name is up to 40 letters, digits and spaces.")
    if "every" in options:
        options["every"] = durations.parse(options["every"])
    if options.get("who") == "member":
        del options["who"]
    return tree.Button(line, title, **options)
