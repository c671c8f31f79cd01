"""The presets: every TOML file in the `presets` folder of an installed app."""

import functools
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.apps import apps

from games.engine.settings.definitions import declared
from games.engine.settings.descriptions import in_words
from games.engine.text import markup
from games.engine.text.words import SMALL_NUMBERS
from games.language.formulas import Formula
from games.rulebook import numbers
from games.rulebook.changes.base import kind_of
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook

# `${key}` is a setting's value in words. In `${key|some words}`, the words stand while the value is the preset's own.
# In `${key|some words|other words}`, the other words lead up to any other value.
# `${key#}` is the number of items in a list, and in `${key} player(s)` the noun agrees with the number.
PLACEHOLDER = re.compile(
    r"\$\{(?P<key>[a-z0-9_.]+)(?:(?P<counts>#)|\|(?P<own_words>[^}|]*)(?:\|(?P<lead>[^}]*))?)?\}"
    r"(?:(?P<noun>(?: [a-z]+){1,2})\(s\))?"
)
# The choices whose names alone would not make a sentence, by key and stored value.
CHOICES_IN_A_SENTENCE = {
    ("members.admission", "open"): "open to anyone",
    ("members.admission", "approval"): "by a keeper's approval",
    ("members.admission", "invitation"): "by invitation",
    ("court.judge", "drawn"): "drawn at random",
    ("court.judge", "keeper"): "a keeper",
    ("court.judge", "before_the_mover"): "the player before the one whose turn it is",
    ("victory.checked", "at_each_turns_end"): "at the end of each turn",
}
GENERAL_PAGE = "playing"


@dataclass(frozen=True)
class PresetRule:
    number: str
    title: str
    text: str
    category: str = ""
    mutable: bool = True
    precedence: bool = False
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    summary: str
    position: int
    # The page of the manual that teaches it.
    manual: str
    # The number of its first week, or turn.
    first_turn: int
    rules: list[PresetRule]
    # The file's other tables, for the packages that know them.
    extras: dict[str, Any]

    @functools.cached_property
    def settings(self) -> dict[str, Any]:
        return {key: value for rule in self.rules for key, value in rule.settings.items()}

    def fill(self, text: str, settings: Mapping[str, Any], proposed: Mapping[str, Any] | None = None) -> str:
        """`proposed` are the values of one of the preset's proposals, for the text that it would bring in."""
        values = {**settings, **(proposed or {})}
        return PLACEHOLDER.sub(lambda match: self.words_for(match, values.get(match["key"]), proposed or {}), text)

    def words_for(self, placeholder: re.Match[str], stored: Any, proposed: Mapping[str, Any]) -> str:
        words = self.bare_words_for(placeholder, stored, proposed)
        if not self._has_own_words(placeholder, stored, proposed):
            words = CHOICES_IN_A_SENTENCE.get((placeholder["key"], str(stored)), words)
            if placeholder["lead"]:
                words = f"{placeholder['lead']} {words}"
        if placeholder["noun"]:
            words += placeholder["noun"] + ("" if str(stored) == "1" else "s")
        return words

    def _has_own_words(self, placeholder: re.Match[str], stored: Any, proposed: Mapping[str, Any]) -> bool:
        key = placeholder["key"]
        return bool(placeholder["own_words"]) and stored == proposed.get(key, self.settings.get(key))

    def bare_words_for(self, placeholder: re.Match[str], stored: Any, proposed: Mapping[str, Any]) -> str:
        """The value alone, not yet fitted to its sentence."""
        key = placeholder["key"]
        if self._has_own_words(placeholder, stored, proposed):
            return placeholder["own_words"]
        if placeholder["counts"]:
            count = len(stored or ())
            return SMALL_NUMBERS[count] if count < len(SMALL_NUMBERS) else str(count)
        value = None if stored is None else declared(key).load(stored)
        return f"`{value}`" if isinstance(value, Formula) else markup.literal(in_words(value))


@functools.cache
def presets() -> dict[str, Preset]:
    found = [_read(path) for app in apps.get_app_configs() for path in Path(app.path).glob("presets/*.toml")]
    return {preset.name: preset for preset in sorted(found, key=lambda preset: (preset.position, preset.name))}


def _read(path: Path) -> Preset:
    file = tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
    if earlier := file.pop("after_the_ballot_of", None):
        rules = _after_the_ballot(_read(path.with_stem(earlier)), file.pop("change", []))
    else:
        rules = [
            PresetRule(**rule | {"text": rule["text"].strip(), "settings": _stored(rule)}) for rule in file.pop("rule")
        ]
    return Preset(
        path.stem,
        file.pop("title"),
        file.pop("summary"),
        file.pop("position"),
        file.pop("manual", GENERAL_PAGE),
        file.pop("first_turn", 1),
        rules,
        file,
    )


def _stored(table: dict[str, Any]) -> dict[str, Any]:
    return {key: declared(key).stored(value) for key, value in table.get("settings", {}).items()}


def change_of(table: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, so an amendment lists the settings that it `removes`."""
    change = {name: value for name, value in table.items() if name not in ("removes", "offered")}
    if "text" in change:
        change["text"] = change["text"].strip()
    settings = _stored(table) | dict.fromkeys(table.get("removes", ()))
    return change | {"settings": settings} if settings else change


def _after_the_ballot(earlier: Preset, tidying: list[dict[str, Any]]) -> list[PresetRule]:
    """Another preset's rules once all its proposals have passed, and a keeper has made the edits that had to wait."""
    book = DraftRulebook({rule.number: DraftRule(key, **vars(rule)) for key, rule in enumerate(earlier.rules)})
    for proposal in earlier.extras["proposal"]:
        for table in proposal.get("changes", ()):
            kind_of(change_of(table)).try_on(book)
    for table in tidying:
        if problem := kind_of(change_of(table)).try_on(book).problem:
            raise ValueError(f"A change to the preset {earlier.name} cannot be made. {problem}")
    sheets = sorted(book.rules.values(), key=lambda sheet: numbers.order(sheet.number))
    return [PresetRule(**{each.name: getattr(sheet, each.name) for each in fields(PresetRule)}) for sheet in sheets]
