"""The editor's whole form. Its state is all in the page, so each button is an ordinary submission."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest, QueryDict
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.actions.definitions import Action
from games.engine.errors import Malformed, error_messages
from games.engine.models import Post
from games.engine.schema.fields import SwitchField, for_message
from games.engine.settings.definitions import FAMILIES, SETTINGS, Settings, declared
from games.engine.text.words import capitalised
from games.ledger.trackers import titles_in
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.pages.forms import ActionForm
from games.pages.visits import Visit
from games.proposals.editor.own_forms import OWN_FORMS, UNNAMED, as_name, free_key, is_unnamed
from games.proposals.editor.rows import Row
from games.rulebook.changes.base import ChangeKind

KIND_FIELD = re.compile(r"changes\.([0-9]{1,3})\.kind")
OVERTAKEN = (
    "Rule {} has been amended since you began, in words that you have changed too. "
    "Your text would undo that amendment, as the preview shows. Check it, and send it again."
)
STARTERS: dict[str, "Starter"] = {}


@dataclass(frozen=True)
class Starter:
    """Something to begin from: changes, in the form that `propose` takes, for the author to alter.

    `changes` is handed the settings as the editor's other changes would leave them.
    """

    name: str
    label: str
    changes: Callable[[Settings], list[dict[str, Any]]]
    is_example: bool = True

    def __post_init__(self) -> None:
        STARTERS[self.name] = self


class Editor(ActionForm):
    def __init__(self, seat: Visit, action: Action, values: dict[str, Any], kinds: Iterable[type[ChangeKind]]) -> None:
        super().__init__(seat, action, {name: value for name, value in values.items() if name != "changes"})
        self.kinds = {kind.name: kind for kind in kinds}
        self.rows: list[Row] = []
        self.hint = ""
        # The whole form as it was sent, for cards that have controls of their own.
        self.data: QueryDict = QueryDict()
        for change in values.get("changes") or ():
            if change["kind"] in self.kinds:
                self.rows.append(Row.of(seat.game, change))
            else:
                self.hint = f'A change of the kind "{change["kind"]}" is left out, since the clerk no longer knows it.'

    def read(self, data: QueryDict) -> None:
        self.data = data
        self.values = form_data.read_form(self.plain_inputs, data)
        matches = [KIND_FIELD.fullmatch(name) for name in data]
        positions = sorted({int(match[1]) for match in matches if match})
        self.rows = []
        for position in positions[: limits.CHANGES + 1]:
            if row := Row.read(data, f"changes.{position}."):
                row.catch_up(self.seat.game)
                self.rows.append(row)

    @property
    def plain_inputs(self) -> dict[str, Any]:
        return {name: each for name, each in self.action.fields.items() if name != "changes"}

    @property
    def settings(self) -> Settings:
        """The settings in force, as changed by those of the rows' settings that can be read so far."""
        rows = {row[0]: row for row in self.seat.settings.rows}
        for row in self.rows:
            dropped = [key for key, value in row.settings.items() if value is None]
            for key in dropped:
                rows.pop(key, None)
            rows |= {key: [key, stored, row.values.get("rule")] for key, stored in row.readable.items()}
        return Settings(rows.values())

    @property
    def unnamed_setting_error(self) -> Malformed | None:
        for position, row in enumerate(self.rows):
            for key in filter(is_unnamed, row.change().get("settings", ())):
                return Malformed.at("changes", position, "names", key, message="Give it a title or a name, in letters.")
        return None

    @property
    def overtaken_error(self) -> Malformed | None:
        for position, row in enumerate(self.rows):
            if row.is_overtaken:
                return Malformed.at("changes", position, "text", message=OVERTAKEN.format(row.values["rule"]))
        return None

    def submit(self, request: HttpRequest) -> Post | None:
        if error := self.unnamed_setting_error:
            self.error = error
            return None
        return super().submit(request)

    def gather(self) -> dict[str, Any]:
        """Puts the rows among the values, as the action takes them."""
        titles = titles_in(self.settings)
        for row in self.rows:
            row.titles = titles
        self.values["changes"] = [row.change() for row in self.rows]
        return self.values

    def rearrange(self, request: HttpRequest) -> None:
        """Does what the button says, if it was one of those that add or remove."""
        data = request.POST or request.GET
        rows = {str(position): row for position, row in enumerate(self.rows)}
        if kind := self.kinds.get(data.get("add", "")):
            self._add(kind, for_message(data.get("which", "")))
        elif starter := STARTERS.get(data.get("start", "")):
            self.rows += [Row.of(self.seat.game, change) for change in starter.changes(self.settings)]
            if starter.is_example:
                self.values.setdefault("title", starter.label)
        elif data.get("remove") in rows:
            del self.rows[int(str(data["remove"]))]
        elif row := rows.get(data.get("add_setting", "")):
            prefix = f"changes.{data['add_setting']}."
            self._add_setting(row, data.get(f"{prefix}new_key", ""), data.get(f"{prefix}new_name", ""))

    def _add(self, kind: type[ChangeKind], number: str) -> None:
        if not kind.takes("rule"):
            self.rows.append(Row(kind))
        elif not self.seat.game.rules.filter(in_force=True, number=number).exists():
            self.hint = f"Choose the rule to {kind.label.lower()}."
        elif not any(row.kind is kind and row.values.get("rule") == number for row in self.rows):
            self.rows.append(Row.of(self.seat.game, {"kind": kind.name, "rule": number}))

    def _add_setting(self, row: Row, key: str, name: str) -> None:
        if key in FAMILIES:
            key = _key_in_family(key, as_name(name), row)
        try:
            field = declared(key).field
        except ValidationError as error:
            self.hint = error_messages(error.detail)[0][1] if key else "Choose the setting to add."
            return
        blank = True if isinstance(field, SwitchField) else ""
        row.settings[key] = row.settings.get(key) or self.seat.settings.stored.get(key, blank)

    @cached_property
    def _drawn(self) -> tuple[list[Control], list[tuple[str, str]]]:
        errors = error_messages(self.error.errors) if isinstance(self.error, Malformed) else None
        maker = Controls(self.seat, errors)
        settings = self.settings
        self._rows = [row.drawn(maker, position, settings) for position, row in enumerate(self.rows)]
        return maker.all(self.plain_inputs, self.values), maker.errors

    @property
    def drawn_rows(self) -> list[dict[str, Any]]:
        return self._drawn and self._rows

    @property
    def addable_settings(self) -> list[tuple[str, list[tuple[str, str]]]]:
        groups: dict[str, list[tuple[str, str]]] = {
            "Of your own, by name": [(prefix, family.label) for prefix, family in FAMILIES.items()]
        }
        for key, setting in SETTINGS.items():
            groups.setdefault(capitalised(key.partition(".")[0]), []).append((key, setting.label))
        return list(groups.items())


def _key_in_family(family: str, name: str, row: Row) -> str:
    """A setting with a form of its own can be named later, so until then it has a stand-in for a key."""
    if family in OWN_FORMS and not name:
        return free_key(f"{family}.{UNNAMED}", row.settings)
    return f"{family}.{name}"
