from games.engine.record.export_sections import PLACE, Rows, Section, html_of, stored_settings
from games.rulebook import numbers
from games.rulebook.models import Revision, Rule

WORDING = "number title text category mutable precedence settings in_force revision"
SHAPES = {"number": lambda number: numbers.checked(number) == number, "settings": stored_settings}

RULES = Rows(
    "rules",
    Rule,
    f"{WORDING} unconfirmed",
    key=PLACE,
    shapes=SHAPES,
    derived={
        "html": html_of("text"),
        "has_settings": lambda rule, _: bool(rule.settings),
        "whole_number": lambda rule, _: numbers.whole(rule.number),
    },
)
HISTORY = Rows(
    "history",
    Revision,
    f"rule post event date has_wording {WORDING}",
    shapes=SHAPES,
    derived={"html": html_of("text")},
    fixed=f"post event date has_wording {WORDING}",
)


Section("rulebook", 1, [RULES, HISTORY])
