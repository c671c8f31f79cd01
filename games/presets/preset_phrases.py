"""The words that a preset's placeholders put in a game's rules, so that they can follow their settings."""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.models import Game
from games.presets.catalogue import PLACEHOLDER, Preset, change_of, presets
from games.presets.omissions import is_unset
from games.rulebook.changes.rule_storage import PHRASE_SOURCES
from games.rulebook.text.setting_phrases import Phrase


@dataclass(frozen=True)
class Placeholder:
    """One in a preset's text, with the fixed words on its line that come just before and after it."""

    match: re.Match[str]
    before: str
    after: str
    # The settings of the preset's proposal that brings it in, if one does.
    proposed: Mapping[str, Any]


def _texts(preset: Preset) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for rule in preset.rules:
        yield rule.text, {}
    for proposal in preset.extras.get("proposal", ()):
        for table in proposal.get("changes", ()):
            proposed = change_of(table).get("settings", {})
            for part in (table, *table.get("edits", ()), *table.get("offered", ())):
                yield part.get("text") or part.get("new", ""), proposed


@functools.cache
def placeholders(preset_name: str) -> list[Placeholder]:
    found = []
    for text, proposed in _texts(presets()[preset_name]):
        for line in text.split("\n"):
            matches = list(PLACEHOLDER.finditer(line))
            starts = [0, *(match.end() for match in matches)]
            ends = [*(match.start() for match in matches), len(line)]
            fixed = [line[start:end] for start, end in zip(starts, ends, strict=True)]
            for at, match in enumerate(matches):
                found.append(Placeholder(match, fixed[at], fixed[at + 1], proposed))
    return found


def _phrases(game: Game, key: str, old: Any, new: Any) -> Iterator[Phrase]:
    preset = presets().get(game.preset)
    if preset is None or is_unset(old) or is_unset(new):
        return
    for each in placeholders(preset.name):
        if each.match["key"] == key:
            old_words, new_words = (preset.words_for(each.match, value, each.proposed) for value in (old, new))
            yield Phrase(old_words, new_words, each.before, each.after)
            if (earlier_words := _as_first_released(preset, each, old)) != old_words:
                yield Phrase(earlier_words, new_words, each.before, each.after)


def _as_first_released(preset: Preset, placeholder: Placeholder, stored: Any) -> str:
    """Release 0.1.0 wrote the bare value, every noun in the plural, and every "&" with an escape."""
    words = preset.bare_words_for(placeholder.match, stored, placeholder.proposed).replace("&", r"\&")
    noun = placeholder.match["noun"]
    return f"{words}{noun}s" if noun else words


PHRASE_SOURCES.append(_phrases)
