"""A rule's settings as a page shows them."""

from dataclasses import dataclass

from games.engine.schema.fields import ScriptField
from games.engine.settings.definitions import Settings, declared
from games.engine.settings.descriptions import setting_in_words
from games.rulebook.changes.draft_rulebook import DraftRule
from games.rulebook.models import Wording

# About three screens of a phone, with its English.
LINES_UNFOLDED = 20


@dataclass(frozen=True)
class Carried:
    key: str
    label: str
    words: str
    # The rule whose value counts instead, if another's does.
    shadowed_by: str | None
    # For a script, whose `words` are its read-back.
    script: str = ""

    @property
    def lines(self) -> int:
        return sum(bool(line.strip()) for line in self.script.splitlines())

    @property
    def is_long(self) -> bool:
        return self.lines > LINES_UNFOLDED


def carried_by(rule: Wording | DraftRule, in_force: Settings | None, *, with_precedence: bool = True) -> list[Carried]:
    found = []
    for key, value in sorted(rule.settings.items()):
        setting = declared(key)
        if not setting.is_shown:
            continue
        winner = in_force.rule(setting) if in_force and rule.in_force and with_precedence else None
        found.append(
            Carried(
                key,
                setting.label_for(value),
                setting_in_words(key, value, in_force),
                None if winner == rule.number else winner,
                value if isinstance(setting.field, ScriptField) else "",
            )
        )
    return found
