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
from games.engine.record import facts
from games.engine.schema.fields import SwitchField, for_message
from games.engine.settings.definitions import FAMILIES, SETTINGS, Settings, declared
from games.engine.text.words import capitalised
from games.ledger.declarations.trackers import titles_in
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.pages.forms import ActionForm
from games.pages.visits import Visit
from games.proposals.actions import edit_proposal
from games.proposals.editor.own_forms import OWN_FORMS, UNNAMED, as_name, free_key, is_unnamed
from games.proposals.editor.rows import Row
from games.proposals.procedure import field_controls
from games.proposals.procedure.foundation import Foundation
from games.rulebook.changes.base import CHANGE_KINDS, ChangeKind
from games.rulebook.changes.corrections import correct_rules
from games.rulebook.changes.matching_edits import MatchingEdit

KIND_FIELD = re.compile(r"changes\.([0-9]{1,3})\.kind")
OVERTAKEN = (
    "Rule {} has been amended since you began, in words that you have changed too. "
    "Your text would undo that amendment, as the preview shows. Check it, and send it again."
)
SETTING_OVERTAKEN = (
    'Rule {} has been amended since this was begun, in a part of "{}" that is changed here too. '
    "Your version of that part would take its place, as the preview shows. Check it before you send it."
)
# The kinds of setting that a card offers with one press.
GIVEN_AT_A_PRESS = {
    "tracker": "A tracker",
    "kind": "A kind of thing",
    "action": "An action",
    "office": "An office",
    "script": "A script",
}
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
        self.edited = seat.game.proposals.get(number=values["proposal"]) if action is edit_proposal else None
        if self.edited:
            self.values["fields"] = field_controls.as_they_stand(seat, self.edited)
            self.values["depends_on"] = self.edited.depends_on
        self.foundation = Foundation(seat, self.values.get("depends_on"))
        self.kinds = {kind.name: kind for kind in kinds}
        self.rows: list[Row] = []
        self.hint = ""
        # The whole form as it was sent, for cards that have controls of their own.
        self.data: QueryDict = QueryDict()
        for change in values.get("changes") or ():
            if change["kind"] in self.kinds:
                self.rows.append(Row.of(seat.game, change, self.foundation.rules))
            else:
                self.hint = f'A change of the kind "{change["kind"]}" is left out, since the clerk no longer knows it.'

    def read(self, data: QueryDict) -> None:
        self.data = data
        self.values = form_data.read_form(self.plain_inputs, data)
        if "fields" in self.action.fields and (fields := field_controls.read(self.seat.settings, data)):
            self.values["fields"] = fields
        if self.edited:
            # A form sends nothing for a list in which nothing is ticked, and the action would take that as no change.
            self.values.setdefault("depends_on", [])
        self.foundation = Foundation(self.seat, self.values.get("depends_on"))
        matches = [KIND_FIELD.fullmatch(name) for name in data]
        positions = sorted({int(match[1]) for match in matches if match})
        self.rows = []
        for position in positions[: limits.CHANGES + 1]:
            if row := Row.read(data, f"changes.{position}."):
                row.awaited = self.foundation.rules
                row.catch_up(self.seat.game)
                row.note_amended_settings(self.seat.game)
                self.rows.append(row)

    @property
    def plain_inputs(self) -> dict[str, Any]:
        return {
            name: each for name, each in self.action.fields.items() if name not in ("changes", "fields", "read_text")
        }

    @property
    def settings(self) -> Settings:
        """The settings in force, as changed by those of the rows' settings that can be read so far."""
        rows = {row[0]: row for row in self.foundation.settings.rows}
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
            for key in row.overtaken_settings:
                message = SETTING_OVERTAKEN.format(row.values["rule"], declared(key).label)
                return Malformed.at("changes", position, message=message)
        return None

    @property
    def matching_edits(self) -> list[tuple[str, MatchingEdit, bool]]:
        """Each with the value of its box, and whether that begins ticked, as it does if it is its rule's only one."""
        offered = []
        for position, row in enumerate(self.rows):
            edits = row.matching_edits
            offered += [(_box_for(position, edit), edit, len(edits) == 1) for edit in edits]
        return offered

    def make_the_ticked_edits(self) -> None:
        ticked = self.data.getlist("match")
        for position, row in enumerate(self.rows):
            row.match_its_words([edit for edit in row.matching_edits if _box_for(position, edit) in ticked])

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
        elif "give" in data:
            position, _, family = str(data["give"]).partition(" ")
            if position in rows and family in GIVEN_AT_A_PRESS:
                self._add_setting(rows[position], family, "")

    def put_first(self, rows: list[Row]) -> None:
        self.rows = rows + self.rows

    def _add(self, kind: type[ChangeKind], number: str) -> None:
        if not kind.takes("rule"):
            self.rows.append(Row(kind))
        elif not self.foundation.has_rule(number):
            self.hint = f"Choose the rule to {kind.label.lower()}."
        elif not any(row.kind is kind and row.values.get("rule") == number for row in self.rows):
            self.rows.append(Row.of(self.seat.game, {"kind": kind.name, "rule": number}, self.foundation.rules))

    def _add_setting(self, row: Row, key: str, name: str) -> None:
        if key in FAMILIES:
            key = _key_in_family(key, as_name(name), row)
        try:
            field = declared(key).field
        except ValidationError as error:
            self.hint = error_messages(error.detail)[0][1] if key else "Choose the setting to add."
            return
        blank = True if isinstance(field, SwitchField) else ""
        row.settings[key] = row.settings.get(key) or self.foundation.settings.stored.get(key, blank)
        row.just_added = key
        if self.action is correct_rules and key in SETTINGS:
            self._take_from_its_carrier(key, row)

    def _take_from_its_carrier(self, key: str, taker: Row) -> None:
        """Or the rule that has it now might outrank the other, and the keeper's value would do nothing."""
        number = self.seat.settings.rule(SETTINGS[key])
        if not number or number == taker.values.get("rule"):
            return
        if not any(row.values.get("rule") == number for row in self.rows):
            self._add(CHANGE_KINDS["amend"], number)
        for row in self.rows:
            if row.base and row.values.get("rule") == number:
                row.settings[key] = None

    @cached_property
    def _drawn(self) -> tuple[list[Control], list[tuple[str, str]]]:
        errors = error_messages(self.error.errors) if isinstance(self.error, Malformed) else None
        maker = Controls(self.seat, errors)
        settings = self.settings
        self._rows = [row.drawn(maker, position, settings) for position, row in enumerate(self.rows)]
        inputs = {name: each for name, each in self.plain_inputs.items() if name != "depends_on"}
        controls = maker.all(inputs, self.values)
        self._depends_on = None
        if "depends_on" in self.action.fields:
            self._depends_on = self.foundation.control(maker, self.action.fields["depends_on"], self.edited)
        if "fields" in self.action.fields:
            after_the_argument = [control.name for control in controls].index("text") + 1
            own = field_controls.drawn(self.seat, maker, self.values.get("fields") or {})
            controls[after_the_argument:after_the_argument] = own
        return controls, maker.errors

    @property
    def depends_on_control(self) -> Control | None:
        return self._drawn and self._depends_on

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


def _box_for(position: int, edit: MatchingEdit) -> str:
    """It names the edit itself, so a box that was ticked for other words makes none."""
    return facts.digest([position, *edit])


def _key_in_family(family: str, name: str, row: Row) -> str:
    """A setting with a form of its own can be named later, so until then it has a stand-in for a key."""
    if family in OWN_FORMS and not name:
        return free_key(f"{family}.{UNNAMED}", row.settings)
    return f"{family}.{name}"
