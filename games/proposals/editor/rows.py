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
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.pages.settings_form import changed_settings, typed_settings
from games.proposals.changes.kinds import VARIANTS
from games.proposals.editor.own_forms import as_name, family_of, free_key, is_unnamed, own_form_of
from games.rulebook.changes.draft_rulebook import DESCRIBED
from games.rulebook.text import diffs, edits
from games.rulebook.text.word_search import Manner

SALT = "editor"
FORMS_UNFOLDED = 2
SHORT_NAME = field_for(str, name="short name", default="")
AT_THE_SIDE = ("number", "category", "precedence")


@dataclass
class Row:
    kind: str
    values: dict[str, Any] = field(default_factory=dict)
    # As typed. None marks one that is to go.
    settings: dict[str, Any] = field(default_factory=dict)
    # For a rule that is edited in place: how it stood when the author began, which their changes are measured from.
    base: dict[str, Any] | None = None
    # The rule has been amended meanwhile, where the author was changing it too.
    is_overtaken: bool = False

    @classmethod
    def of(cls, game: Game, change: dict[str, Any]) -> "Row":
        values = {name: value for name, value in change.items() if name not in ("kind", "settings")}
        row = cls(change["kind"], values, dict(change.get("settings") or {}))
        rule = game.rules.filter(in_force=True).numbered(values.get("rule", "")) if row.kind == "amend" else None
        if rule:
            row.base = {name: getattr(rule, name) for name in (*DESCRIBED, "text", "settings")}
            row.values = {name: row.base[name] for name in (*DESCRIBED, "text")} | values
            row.settings = dict(sorted((rule.settings | row.settings).items()))
            # Edits that do not match today's text exactly stay as instructions.
            with contextlib.suppress(edits.NoMatch, KeyError):
                row.values["text"] = edits.apply(
                    row.values["text"], values["edits"], limits.POST_CHARACTERS, [Manner.EXACT]
                )
                del row.values["edits"]
        # A text that the editor wrote goes on following the settings.
        if row.written and row.values.get("text") == row.written["text"]:
            del row.values["text"]
        return row

    @classmethod
    def read(cls, data: QueryDict, prefix: str) -> "Row | None":
        if data.get(f"{prefix}kind") not in VARIANTS.variants:
            return None
        row = cls(str(data[f"{prefix}kind"]))
        row.values = form_data.read_all(row.inputs, data, prefix)
        if row.carries_settings:
            keys = [key for key in data.getlist(f"{prefix}keys")[: limits.LIST_ITEMS] if _is_setting(key)]
            for key in dict.fromkeys(keys):
                row._read_setting(data, prefix, key, keys)
        with contextlib.suppress(signing.BadSignature):
            row.base = signing.loads(data.get(f"{prefix}base", ""), salt=SALT)
        return row

    def catch_up(self, game: Game) -> None:
        """If the rule has been amended since the author began, makes their changes to its new text."""
        rule = game.rules.filter(in_force=True).numbered(str(self.values.get("rule", ""))) if self.base else None
        if self.base is None or rule is None or rule.text == self.base["text"] or not self._typed_text_fits:
            return
        began_with, self.base = self.base["text"], self.base | {"text": rule.text}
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
        own, path = own_form_of(key), f"{prefix}settings."
        value = own.read(data, path + key) if own else typed_settings([key], data, path)[key]
        if key in data.getlist(f"{prefix}drop"):
            self.settings[key] = None
            return
        if own and family_of(key) and f"{prefix}names.{key}" in data:
            typed = str(data[f"{prefix}names.{key}"])
            name = typed if NAME.fullmatch(typed) else as_name(typed) or as_name(value.get("title", ""))
            others = {*keys, *self.settings} - {key}
            key = free_key(f"{family_of(key)}.{name}", others) if name else key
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
        if self.kind != "enact" or not any(
            own_form_of(key) for key, value in self.settings.items() if value is not None
        ):
            return {}
        parts = [
            own.as_a_rule(key.rpartition(".")[2], declared(key).load(stored))
            for key, stored in self.readable.items()
            if (own := own_form_of(key))
        ] or [("Unfinished", "Unfinished.")]
        return {"title": parts[0][0], "text": "\n\n".join(text for _, text in parts)}

    @property
    def inputs(self) -> dict[str, AnyField]:
        return {
            name: each for name, each in VARIANTS.variants[self.kind].fields.items() if name not in ("kind", "settings")
        }

    @property
    def carries_settings(self) -> bool:
        return self.kind in ("enact", "amend")

    @property
    def heading(self) -> str:
        label = str(VARIANTS.variants[self.kind].record.label)  # type: ignore[attr-defined]
        return f"{label} rule {self.values['rule']}" if "rule" in self.values else label

    def change(self) -> dict[str, Any]:
        change = {"kind": self.kind, **self.values}
        change |= {name: words for name, words in self.written.items() if not change.get(name)}
        if self.base:
            change |= {"category": change.get("category", ""), "precedence": bool(change.get("precedence"))}
            text = self._typed_text
            change = {
                name: value
                for name, value in (change | {"text": text}).items()
                if name not in self.base or value != self.base[name]
            }
            if "text" in change and self._typed_text_fits and (made := diffs.as_edits(self.base["text"], text)):
                change["edits"] = made + change.get("edits", [])
                del change["text"]
        settings = changed_settings(self.settings, self.base["settings"] if self.base else {})
        if not self.base and self.kind == "amend":
            settings = self.settings
        return change | ({"settings": settings} if settings else {})

    @property
    def drifts(self) -> bool:
        change = self.change()
        return (
            bool(self.base and self.base["settings"])
            and "settings" not in change
            and bool({"text", "edits"} & set(change))
        )

    def _in_brief(self, key: str) -> str:
        """Among many, a finished form folds up behind what it says."""
        own, readable = own_form_of(key), Row(self.kind, settings={key: self.settings[key]}).readable
        if own is None or not readable or sum(map(bool, map(own_form_of, self.settings))) <= FORMS_UNFOLDED:
            return ""
        return own.as_a_rule(key.rpartition(".")[2], declared(key).load(readable[key]))[1]

    def _drawn_setting(self, maker: Controls, prefix: str, key: str, settings: Settings) -> dict[str, Any]:
        carried, path = self.base["settings"] if self.base else {}, f"{prefix}settings.{key}"
        dropped, own = self.settings[key] is None, own_form_of(key)
        value = carried.get(key) if dropped else self.settings[key]
        if own is None:
            return {"key": key, "dropped": dropped, "control": maker.one(declared(key).field, value, path)}
        is_faulty = any(key in at for at, _ in maker.errors if at.startswith(prefix))
        drawn = {
            "folded": "" if is_faulty else self._in_brief(key),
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
                naming = drawn["naming"] = maker.one(SHORT_NAME, name, f"{prefix}names.{key}")
                naming.help = "What formulas and programs call it. Left empty, it is made from the title."
        return drawn

    def drawn(self, maker: Controls, position: int, in_force: Settings) -> dict[str, Any]:
        prefix = f"changes.{position}."
        settings = [self._drawn_setting(maker, prefix, key, in_force) for key in self.settings]
        hidden = {"rule", "mutable"} | ({"edits"} if self.base and "edits" not in self.values else set())
        controls: dict[str, Control] = {
            name: maker.one(each, self.values.get(name), prefix + name)
            for name, each in self.inputs.items()
            if name not in hidden
        }
        if self.base:
            controls["text"].help = "Edit it in place. Voters will see exactly which words change."
        if is_written := bool(self.written):
            controls["title"].label, controls["text"].label = "The rule's title", "The rule's text"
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


def _is_setting(key: str) -> bool:
    try:
        declared(key)
    except ValidationError:
        return False
    return True
