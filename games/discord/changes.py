"""A proposal's changes as lines of a message."""

from collections.abc import Iterable
from typing import Any

from games.engine.settings.definitions import Settings
from games.proposals.changes import display
from games.rulebook.changes.draft_rulebook import Outcome
from games.webhooks.discord_text import cut, plain

INSTRUCTION_CHARACTERS = 300


def change_lines(settings: Settings, changes: Iterable[dict[str, Any]]) -> list[str]:
    """As they were asked for. Only the proposal's page compares a rule before and after."""
    lines = []
    for position, asked in enumerate(changes, 1):
        shown = display.shown(settings, position, asked, Outcome())
        lines.append(f"{position}. **{plain(shown.heading)}**")
        lines += [f"   - {plain(cut(each, INSTRUCTION_CHARACTERS))}" for each in shown.instructions]
    return lines
