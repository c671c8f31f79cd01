"""One change in the editor: as its controls hold it, and as the action takes it."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.core import signing
from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.models import Game
from games.engine.schema.annotations import AnyField
from games.engine.settings.definitions import NAME, Settings, declared
from games.engine.text.words import Titles
from games.ledger.declarations.trackers import titles_in
from games.pages import form_data
from games.pages.controls import Controls
from games.pages.settings_form import changed_settings, typed_settings
from games.proposals.changes.fields import VARIANTS
from games.proposals.editor import row_controls
from games.proposals.editor.own_forms import (
    OwnForm,
    as_name,
    family_of,
    free_key,
    is_unnamed,
    own_form_of,
    rule_from,
    writer_of,
)
from games.rulebook.changes.base import CHANGE_KINDS, ChangeKind
from games.rulebook.changes.draft_rulebook import DESCRIBED, DraftRule
from games.rulebook.changes.matching_edits import MatchingEdit, changed_figures, matching_edits, with_edits
from games.rulebook.merging.settings import Seen, brought_up_to_date
from games.rulebook.models import Rule
from games.rulebook.text import diffs, edits
from games.rulebook.text.figures import Figure
from games.rulebook.text.word_search import Manner, NoMatch

SALT = "editor"


@dataclass
class Row:
    kind: type[ChangeKind]
    values: dict[str, Any] = field(default_factory=dict)
    # As typed. None marks one that is to go.
    settings: dict[str, Any] = field(default_factory=dict)
    # For a rule that is edited in place: how it stood when the author began, which their changes are measured from.
    base: dict[str, Any] | None = None
    # The rule has been amended meanwhile, where the author was changing it too.
    is_overtaken: bool = False
    # The rule's settings, if they have been amended meanwhile, and the keys of those where that overlaps the author's work.
    amended_settings: dict[str, Any] | None = None
    overtaken_settings: list[str] = field(default_factory=list)
    # The key of the setting that the last button added, to which the page scrolls.
    just_added: str = ""
    # Of the game's values, as the whole proposal would leave them.
    titles: Titles = field(default_factory=Titles)
    # By number, the rules as they will stand after the proposals that this one depends on.
    awaited: Mapping[str, DraftRule] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, change: dict[str, Any], awaited: Mapping[str, DraftRule] | None = None) -> "Row":
        """A change that was written earlier also has `settings_seen`, which are those that its author saw then."""
        values = {name: value for name, value in change.items() if name not in ("kind", "settings", "settings_seen")}
        row = cls(CHANGE_KINDS[change["kind"]], values, dict(change.get("settings") or {}), awaited=awaited or {})
        if row.kind.edits_a_rule and (rule := row._rule_in(game)):
            row._start_from(rule, change.get("settings_seen") or {})
        row.titles = titles_in(Settings([*game.settings.rows, *([*each, None] for each in row.readable.items())]))
        # A text that the editor wrote goes on following the settings.
        if row.written and row.values.get("text") == row.written["text"]:
            del row.values["text"]
        return row

    def _rule_in(self, game: Game) -> Rule | DraftRule | None:
        number = str(self.values.get("rule", ""))
        return self.awaited.get(number) or game.rules.filter(in_force=True).numbered(number)

    def _start_from(self, rule: Rule | DraftRule, seen: Seen) -> None:
        """Fills the controls with the rule as this change would leave it."""
        self.base = {name: getattr(rule, name) for name in (*DESCRIBED, "text", "settings")}
        self.values = {name: self.base[name] for name in (*DESCRIBED, "text")} | self.values
        own, self.overtaken_settings = self._merged_into(rule.settings, seen, self.settings)
        self.settings = dict(sorted({**rule.settings, **own}.items()))
        # Edits that do not match today's text exactly stay as instructions.
        with contextlib.suppress(NoMatch, KeyError):
            self.values["text"] = edits.apply(
                self.values["text"], self.values["edits"], limits.POST_CHARACTERS, [Manner.EXACT]
            )
            del self.values["edits"]

    @classmethod
    def read(cls, data: QueryDict, prefix: str) -> "Row | None":
        kind = CHANGE_KINDS.get(data.get(f"{prefix}kind", ""))
        if kind is None:
            return None
        row = cls(kind)
        row.values = form_data.read_form(row.inputs, data, prefix)
        if row.carries_settings:
            keys = [key for key in data.getlist(f"{prefix}keys")[: limits.LIST_ITEMS] if _is_setting(key)]
            for key in dict.fromkeys(keys):
                row._read_setting(data, prefix, key, keys)
        with contextlib.suppress(signing.BadSignature):
            row.base = signing.loads(data.get(f"{prefix}base", ""), salt=SALT)
        return row

    def catch_up(self, game: Game) -> None:
        """If the rule has been amended since the author began, makes their changes to its new text."""
        if not self.base:
            return
        rule = self._rule_in(game)
        began_with = self.base["text"]
        if rule is None or rule.text == began_with or not self._typed_text_fits:
            return
        self.base = self.base | {"text": rule.text}
        made = diffs.as_edits(began_with, self._typed_text)
        as_written = edits.AsProposed(began_with, [Manner.EXACT] * len(made or ()))
        moved = edits.attempt(rule.text, made or (), limits.POST_CHARACTERS, as_written)
        if made is None or moved.problem:
            self.is_overtaken = True
        else:
            self.values["text"] = moved.text

    def note_amended_settings(self, game: Game) -> None:
        """What the author sends must not undo an amendment that was adopted while they wrote. An overlap is told once."""
        rule = self._rule_in(game) if self.base else None
        if not self.base or rule is None or rule.settings == self.base["settings"]:
            return
        self.amended_settings = dict(rule.settings)
        if self.base.get("told_of_revision") != rule.revision:
            _, self.overtaken_settings = self._own_settings(self.base["settings"])
        if self.overtaken_settings:
            self.base = self.base | {"told_of_revision": rule.revision}

    def _own_settings(self, began_with: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """Those that the author has changed, with any amendment since, and the keys of those where the two overlap."""
        own = changed_settings(self.settings, began_with)
        if self.amended_settings is None:
            return own, []
        return self._merged_into(self.amended_settings, {key: began_with.get(key) for key in own}, own)

    def _merged_into(
        self, current: Mapping[str, Any], seen: Seen, typed: dict[str, Any]
    ) -> tuple[dict[str, Any], list[str]]:
        """An unfinished setting stays as it was typed."""
        removed = {key: None for key, value in typed.items() if value is None}
        finished = Row(self.kind, settings=typed).readable | removed
        changed_since = {key: value for key, value in seen.items() if value != current.get(key)}
        updated, overlapping = brought_up_to_date(changed_since, current, finished)
        return typed | {key: updated[key] for key in updated.keys() & changed_since.keys()}, overlapping

    def _up_to_date(self) -> "Row":
        """With the amendment in its controls, so that they show what would be sent."""
        if not (self.base and self.settings and self.amended_settings is not None):
            return self
        own, _ = self._own_settings(self.base["settings"])
        settings = self.amended_settings | own
        base = self.base | {"settings": self.amended_settings}
        return replace(self, base=base, settings=dict(sorted(settings.items())), amended_settings=None)

    @property
    def _typed_text(self) -> str:
        return str(self.values.get("text", "")).replace("\r\n", "\n").rstrip().lstrip("\n")

    @property
    def _typed_text_fits(self) -> bool:
        return 0 < len(self._typed_text) <= limits.POST_CHARACTERS

    def _read_setting(self, data: QueryDict, prefix: str, key: str, keys: list[str]) -> None:
        own = own_form_of(key)
        path = f"{prefix}settings."
        value = own.read(data, path + key) if own else typed_settings([key], data, path)[key]
        if key in data.getlist(f"{prefix}drop"):
            self.settings[key] = None
            return
        if own and family_of(key) and f"{prefix}names.{key}" in data:
            typed = str(data[f"{prefix}names.{key}"])
            name = typed if NAME.fullmatch(typed) else as_name(typed) or as_name(own.suggested_name(value))
            others = {*keys, *self.settings} - {key}
            if name:
                key = free_key(f"{family_of(key)}.{name}", others)
        self.settings[key] = "" if value is None else value

    @property
    def readable(self) -> dict[str, Any]:
        """Those of its settings that are finished, in their stored form."""
        stored = {}
        for key, value in self.settings.items():
            with contextlib.suppress(ValidationError):
                if value is not None and not is_unnamed(key):
                    stored[key] = declared(key).stored(value)
        return stored

    @property
    def written(self) -> dict[str, str]:
        """A title and a text for a new rule, made from its settings, for an author who leaves those empty."""
        kept = [key for key, value in self.settings.items() if value is not None]
        if (
            not self.kind.makes_a_rule
            or not any(writer_of(key) for key in kept)
            or any(own_form_of(key) and not writer_of(key) for key in kept)
        ):
            return {}
        parts = []
        for key, stored in self.readable.items():
            if own := writer_of(key):
                parts.append(_as_a_rule(own, key, stored, self.titles))
        if not parts:
            return {"title": "Unfinished", "text": "Unfinished."}
        first_title, _ = parts[0]
        return {"title": first_title, "text": "\n\n".join(text for _, text in parts)}

    @property
    def inputs(self) -> dict[str, AnyField]:
        fields = VARIANTS.variants[self.kind.name].fields
        return {name: each for name, each in fields.items() if name not in ("kind", "settings")}

    @property
    def carries_settings(self) -> bool:
        return self.kind.takes("settings")

    @property
    def kind_name(self) -> str:
        """For templates, which would try to call the class."""
        return self.kind.name

    @property
    def heading(self) -> str:
        if "rule" in self.values:
            return f"{self.kind.label} rule {self.values['rule']}"
        return self.kind.label

    def change(self) -> dict[str, Any]:
        """The row as the action takes it."""
        change = {"kind": self.kind.name, **self.values}
        change |= {name: words for name, words in self.written.items() if not change.get(name)}
        if self.base:
            change = self._difference_from(self.base, change)
            settings, _ = self._own_settings(self.base["settings"])
        elif self.kind.edits_a_rule:
            settings = self.settings
        else:
            settings = changed_settings(self.settings, {})
        if settings:
            change["settings"] = settings
        return change

    def _difference_from(self, base: dict[str, Any], typed: dict[str, Any]) -> dict[str, Any]:
        """Leaves out what the author has not changed, and gives a new text as edits where that can be done."""
        typed = typed | {
            "category": typed.get("category", ""),
            "precedence": bool(typed.get("precedence")),
            "text": self._typed_text,
        }
        change = {name: value for name, value in typed.items() if name not in base or value != base[name]}
        if "text" not in change or not self._typed_text_fits:
            return change
        if made := diffs.as_edits(base["text"], self._typed_text):
            change["edits"] = made + change.get("edits", [])
            del change["text"]
        return change

    @property
    def drifts(self) -> bool:
        """Whether it rewords a rule that carries settings, and neither changes those nor says that they still fit."""
        if not self.base or not self.base["settings"]:
            return False
        change = self.change()
        rewords = "text" in change or "edits" in change
        return rewords and "settings" not in change and not change.get("settings_fit")

    def drawn(self, maker: Controls, position: int, in_force: Settings) -> dict[str, Any]:
        return row_controls.drawn(self._up_to_date(), maker, position, in_force)

    def in_brief(self, own: OwnForm, key: str) -> str:
        """What one of its settings says, or "" if that is unfinished."""
        readable = Row(self.kind, settings={key: self.settings[key]}).readable
        if not readable:
            return ""
        _, text = _as_a_rule(own, key, readable[key], self.titles)
        return text

    @property
    def signed_base(self) -> str:
        return signing.dumps(self.base, salt=SALT, compress=True) if self.base else ""

    @property
    def matching_edits(self) -> list[MatchingEdit]:
        if not (self.base and self.drifts and self._typed_text_fits):
            return []
        return matching_edits(self.base["text"], self._typed_text, self.base["settings"])

    @property
    def changed_figures(self) -> list[tuple[Figure, Figure]]:
        return list(changed_figures(self.base["text"], self._typed_text)) if self.base else []

    def match_its_words(self, chosen: list[MatchingEdit]) -> None:
        if self.base:
            self.settings |= with_edits(self.base["settings"], chosen)

    @property
    def can_take_a_recipe(self) -> bool:
        """A rule has one at the most, and it writes over any setting that is still being edited."""
        has_one = any(key.startswith("recipe.") for key in self.settings)
        return bool(self.kind.makes_a_rule or self.base) and not has_one and "settings" not in self.change()

    def claim_that_its_settings_fit(self) -> None:
        if self.drifts:
            self.values["settings_fit"] = True


def _as_a_rule(own: OwnForm, key: str, stored: Any, titles: Titles) -> tuple[str, str]:
    """The title and the text that a setting's own form writes for it."""
    name = key.rpartition(".")[2]
    return rule_from(own, name, declared(key).load(stored), titles)


def _is_setting(key: str) -> bool:
    try:
        declared(key)
    except ValidationError:
        return False
    return True
