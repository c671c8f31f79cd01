"""One change in the editor: as its controls hold it, and as the action takes it."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

from django.core import signing
from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.models import Game
from games.engine.schema.annotations import AnyField, field_for
from games.engine.settings.definitions import NAME, Settings, declared
from games.engine.text.words import Titles
from games.ledger.trackers import titles_in
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.pages.settings_form import changed_settings, typed_settings
from games.proposals.changes.fields import VARIANTS
from games.proposals.editor.own_forms import OwnForm, as_name, family_of, free_key, is_unnamed, own_form_of, writer_of
from games.rulebook.changes.base import CHANGE_KINDS, ChangeKind
from games.rulebook.changes.draft_rulebook import DESCRIBED
from games.rulebook.models import Rule
from games.rulebook.text import diffs, edits
from games.rulebook.text.word_search import Manner

SALT = "editor"
FORMS_UNFOLDED = 2
SHORT_NAME = field_for(str, name="short name", default="")
AT_THE_SIDE = ("number", "category", "precedence")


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
    # Of the game's values, as the whole proposal would leave them.
    titles: Titles = field(default_factory=Titles)

    @classmethod
    def of(cls, game: Game, change: dict[str, Any]) -> "Row":
        values = {name: value for name, value in change.items() if name not in ("kind", "settings")}
        row = cls(CHANGE_KINDS[change["kind"]], values, dict(change.get("settings") or {}))
        if row.kind.edits_a_rule and (rule := row._rule_in(game)):
            row._start_from(rule)
        row.titles = titles_in(Settings([*game.settings.rows, *([*each, None] for each in row.readable.items())]))
        # A text that the editor wrote goes on following the settings.
        if row.written and row.values.get("text") == row.written["text"]:
            del row.values["text"]
        return row

    def _rule_in(self, game: Game) -> Rule | None:
        return game.rules.filter(in_force=True).numbered(str(self.values.get("rule", "")))

    def _start_from(self, rule: Rule) -> None:
        """Fills the controls with the rule as this change would leave it."""
        self.base = {name: getattr(rule, name) for name in (*DESCRIBED, "text", "settings")}
        self.values = {name: self.base[name] for name in (*DESCRIBED, "text")} | self.values
        self.settings = dict(sorted((rule.settings | self.settings).items()))
        # Edits that do not match today's text exactly stay as instructions.
        with contextlib.suppress(edits.NoMatch, KeyError):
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
            settings = changed_settings(self.settings, self.base["settings"])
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
        """Whether it rewords a rule that carries settings, and leaves those as they are."""
        if not self.base or not self.base["settings"]:
            return False
        change = self.change()
        rewords = "text" in change or "edits" in change
        return rewords and "settings" not in change

    def _in_brief(self, own: OwnForm, key: str) -> str:
        """Among many, a finished form folds up behind what it says."""
        with_forms = [each for each in self.settings if own_form_of(each)]
        if len(with_forms) <= FORMS_UNFOLDED or not own.writes_words:
            return ""
        readable = Row(self.kind, settings={key: self.settings[key]}).readable
        if not readable:
            return ""
        _, text = _as_a_rule(own, key, readable[key], self.titles)
        return text

    def _drawn_setting(self, maker: Controls, prefix: str, key: str, settings: Settings) -> dict[str, Any]:
        carried = self.base["settings"] if self.base else {}
        path = f"{prefix}settings.{key}"
        dropped = self.settings[key] is None
        own = own_form_of(key)
        value = carried.get(key) if dropped else self.settings[key]
        if own is None:
            return {"key": key, "dropped": dropped, "control": maker.one(declared(key).field, value, path)}
        is_faulty = any(key in at for at, _ in maker.errors if at.startswith(prefix))
        drawn = {
            "folded": "" if is_faulty else self._in_brief(own, key),
            "key": key,
            "dropped": dropped,
            "template": own.template,
            "own": own.drawn(maker, value, path, settings),
        }
        drawn["errors"] = maker.one(SHORT_NAME, None, path).errors
        if family := declared(key).family:
            name = "" if is_unnamed(key) else key.rpartition(".")[2]
            drawn["label"] = declared(key).label if name else f"New {family.label.lower()}"
            if key not in carried:
                naming = maker.one(SHORT_NAME, name, f"{prefix}names.{key}")
                naming.help = "What formulas and programs call it. Left empty, it is made from the title."
                drawn["naming"] = naming
        return drawn

    def drawn(self, maker: Controls, position: int, in_force: Settings) -> dict[str, Any]:
        prefix = f"changes.{position}."
        settings = [self._drawn_setting(maker, prefix, key, in_force) for key in self.settings]
        hidden = {"rule", "mutable"}
        if self.base and "edits" not in self.values:
            hidden.add("edits")
        controls: dict[str, Control] = {
            name: maker.one(each, self.values.get(name), prefix + name)
            for name, each in self.inputs.items()
            if name not in hidden
        }
        if self.base:
            controls["text"].help = "Edit it in place. Voters will see exactly which words change."
        is_written = bool(self.written)
        if is_written:
            controls["title"].label = "The rule's title"
            controls["text"].label = "The rule's text"
            controls["text"].help = "Left empty, it is written for you from what is above, as the preview shows."
        own = [(path, message) for path, message in maker.errors if f"{path}.".startswith(prefix)]
        maker.errors = [error for error in maker.errors if error not in own]
        side = [controls.pop(name) for name in AT_THE_SIDE if name in controls]
        return {
            "row": self,
            "position": position,
            "prefix": prefix,
            "base": signing.dumps(self.base, salt=SALT, compress=True) if self.base else "",
            "controls": list(controls.values()),
            "details": side,
            "details_open": any(control.errors for control in side),
            "settings": [each for each in settings if "control" in each],
            "is_written": is_written,
            "own_forms": [each for each in settings if "template" in each],
            "errors": [message for _, message in own],
        }


def _as_a_rule(own: OwnForm, key: str, stored: Any, titles: Titles) -> tuple[str, str]:
    """The title and the text that a setting's own form writes for it."""
    name = key.rpartition(".")[2]
    return own.as_a_rule(name, declared(key).load(stored), titles)


def _is_setting(key: str) -> bool:
    try:
        declared(key)
    except ValidationError:
        return False
    return True
