"""A preset's text for a game that is founded without some of the preset's settings."""

import re
from collections.abc import Mapping
from typing import Any

from games.presets.catalogue import PLACEHOLDER
from games.rulebook.text.diffs import sentences

# Such as *House:* or *(recorded)*, which say where the sentences beside them come from.
SOURCE_MARK = re.compile(r"\*(?:\w+:|\([\w ]+\))\* ?")
NOTHING_LEFT = "This game was founded without what this rule provided."


def is_unset(value: Any) -> bool:
    """An empty list has no words either."""
    return value is None or value == []


def without_unset(text: str, settings: Mapping[str, Any]) -> str:
    """Leaves out each sentence that names a setting which has no value, since it would have a gap in it."""
    if not _names_unset(text, settings):
        return text
    lines = []
    for line in text.split("\n"):
        kept = _line_without_unset(line, settings)
        if kept == line or SOURCE_MARK.sub("", kept).strip():
            lines.append(kept)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() or NOTHING_LEFT


def _names_unset(text: str, settings: Mapping[str, Any]) -> bool:
    return any(is_unset(settings.get(match[1])) for match in PLACEHOLDER.finditer(text))


def _line_without_unset(line: str, settings: Mapping[str, Any]) -> str:
    if not _names_unset(line, settings):
        return line
    # A placeholder's own words can hold a full stop, which must not end the sentence around it.
    masked = PLACEHOLDER.sub(lambda match: "X" * len(match[0]), line)
    kept, start = "", 0
    for piece in sentences(masked):
        sentence = line[start : start + len(piece)]
        start += len(piece)
        if not _names_unset(sentence, settings):
            kept += sentence
        elif mark := SOURCE_MARK.match(sentence):
            kept += mark[0]
    return kept.rstrip()
