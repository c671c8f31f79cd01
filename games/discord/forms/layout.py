"""An action's controls, laid out in parts. One of Discord's pop-ups holds five inputs, and none inside another."""

import copy
import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.http import QueryDict

from games.discord import matching
from games.discord.forms.edits import READ_TEXT, fixed_inputs
from games.discord.wire import limits
from games.discord.wire.components import Choice
from games.engine.actions.definitions import COMMENT, Action
from games.engine.actions.seats import Seat
from games.engine.errors import Malformed
from games.engine.schema.annotations import AnyField
from games.engine.settings.definitions import SettingsField
from games.inventions.house_actions.actions import perform
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.webhooks.discord_text import length

# Discord's ids hold a hundred characters, and ours put a verb and a draft's id in front.
TOKEN_CHARACTERS = 60
NESTED = ("group", "rows", "variant")
MENUS = ("select", "radio", "kind", "checkboxes")
YES_OR_NO = [("yes", "Yes"), ("no", "No")]


def token(text: str) -> str:
    """What stands for a name or a value in Discord, and is the same each time that the form is drawn."""
    if 0 < length(text) <= TOKEN_CHARACTERS:
        return text
    return "#" + hashlib.sha256(text.encode()).hexdigest()[:32]


@dataclass
class Input:
    control: Control
    # None for the menu that picks one of several kinds.
    field: "AnyField | None"
    path: str
    is_required: bool

    @property
    def label(self) -> str:
        return self.control.label or ("Kind" if self.field is None else "Value")

    @property
    def choices(self) -> list[Choice] | None:
        """None where the player types it."""
        if self.control.widget == "checkbox":
            return YES_OR_NO
        if self.control.widget in MENUS:
            return [(value, str(label)) for value, label, _ in self.control.choices]
        return None

    @property
    def takes_several(self) -> bool:
        return self.control.widget == "checkboxes"

    @property
    def has_a_menu(self) -> bool:
        return 0 < len(self.choices or ()) <= limits.CHOICES

    @property
    def given(self) -> list[str]:
        """As a browser would send it."""
        if self.control.widget == "checkbox":
            return ["yes" if self.control.value else "no"]
        if self.control.widget in MENUS:
            return [value for value, _, is_chosen in self.control.choices if is_chosen]
        return [str(self.control.value)] if self.control.value != "" else []

    @property
    def is_too_long(self) -> bool:
        """Such a text stays as it is, since a box would cut it short."""
        return length("\n".join(self.given)) > limits.INPUT_TEXT

    def read(self, sent: list[str]) -> list[str]:
        choices = self.choices
        if choices is None:
            return sent
        values = {token(value): value for value, _ in choices}
        items = [item.strip() for each in sent for item in each.splitlines() if item.strip()]
        # What names no choice goes on as it was typed, for the door to refuse.
        return [values.get(item) or matching.exactly(item, choices) or item for item in items]


@dataclass(frozen=True)
class Part:
    title: str
    inputs: list[Input]
    # It is in the blank row at a list's end, and filling it in adds to the list.
    is_new: bool = False
    # It has the inputs of a kind that the player has chosen.
    follows_a_kind: bool = False

    @property
    def name(self) -> str:
        return token(self.inputs[0].control.name)


class _Controls(Controls):
    """It remembers the field behind each control."""

    def __init__(self, seat: Seat, errors: list[tuple[str, str]]) -> None:
        super().__init__(seat, errors)
        self.behind: dict[str, tuple[AnyField, str]] = {}

    def one(self, field: AnyField, value: Any, name: str, path: str | None = None) -> Control:
        self.behind[name] = (field, name if path is None else path)
        if isinstance(field, SettingsField) and isinstance(value, Mapping):
            value = json.dumps(value, ensure_ascii=False, indent=1) if value else None
        return super().one(field, value, name, path)


class Layout:
    def __init__(self, seat: Seat, action: Action, values: dict[str, Any], errors: list[tuple[str, str]]) -> None:
        self.action = action
        self._maker = _Controls(seat, errors)
        controls = self._maker.all(action.fields, values)
        fixed = [name for name in fixed_inputs(action.name) if name in values]
        self._hidden = [each for each in controls if each.name in fixed or _is_hidden(each, action)]
        shown = [each for each in controls if each not in self._hidden]
        self._nested_errors = [message for each in shown if _is_a_wrapper(each) for message in each.errors]
        self.parts = list(self._parts([child for each in shown for child in _unwrapped(each)], []))

    @property
    def inputs(self) -> list[Input]:
        return [each for part in self.parts for each in part.inputs]

    @property
    def other_errors(self) -> list[str]:
        """Those that belong to no one input."""
        return [message for _, message in self._maker.errors] + self._nested_errors

    @property
    def asks_nothing(self) -> bool:
        return all(each.control.name == COMMENT and not each.is_required for each in self.inputs)

    def _input(self, control: Control, *, is_outermost: bool) -> Input:
        field, path = self._maker.behind.get(control.name, (None, ""))
        # An input inside an optional part must be possible to empty, since that is how the part is removed.
        can_be_empty = control.widget in ("checkbox", "checkboxes")
        return Input(control, field, path, bool(is_outermost and field and field.required and not can_be_empty))

    def _parts(self, controls: list[Control], trail: list[str], *, is_new: bool = False) -> Iterator[Part]:
        own = [self._input(each, is_outermost=not trail) for each in controls if each.widget not in NESTED]
        for start in range(0, len(own), limits.MODAL_INPUTS):
            inputs = own[start : start + limits.MODAL_INPUTS]
            yield Part(" › ".join(trail), inputs, is_new)
        for control in controls:
            if control.widget in NESTED:
                self._nested_errors += [f"{control.label}: {message}" for message in control.errors]
                yield from self._inside(control, [*trail, control.label], is_new=is_new)

    def _inside(self, control: Control, trail: list[str], *, is_new: bool) -> Iterator[Part]:
        if control.widget == "group":
            yield from self._parts(control.children, trail, is_new=is_new)
        elif control.widget == "variant":
            kind, *groups = control.children
            chosen = [value for value, _, is_chosen in kind.choices if is_chosen]
            yield from self._parts([kind], trail, is_new=is_new)
            for group in groups:
                if group.value in chosen:
                    first, *rest = self._parts(group.children, [*trail, group.label])
                    yield from (replace(first, follows_a_kind=True), *rest)
        else:
            for place, row in enumerate(control.children, 1):
                self._nested_errors += [f"{control.label} {place}: {message}" for message in row.errors]
                is_blank = place == len(control.children)
                name = trail[-1] if is_blank else f"{trail[-1]} {place}"
                yield from self._inside(row, [*trail[:-1], name], is_new=is_new or is_blank)

    def values_with(self, filled: Mapping[str, list[str]]) -> dict[str, Any]:
        """The form's values once these inputs have been filled in, read just as the site's own forms are."""
        data = QueryDict(mutable=True)
        for control in self._hidden:
            data[control.name] = control.value
        for each in self.inputs:
            sent = filled.get(token(each.control.name))
            data.setlist(each.control.name, (each.given if sent is None else each.read(sent)) or [""])
        return form_data.read_form(self.action.fields, data)

    def for_the_door(self, values: dict[str, Any]) -> dict[str, Any]:
        """A rule's settings have an editor of their own on the site. Here they are typed as JSON. Raises Malformed."""
        data = copy.deepcopy(values)
        if not data.get("text"):
            data.pop(READ_TEXT, None)
        for each in self.inputs:
            if isinstance(each.field, SettingsField) and each.given:
                *steps, last = each.path.split(".")
                holder: Any = data
                for step in steps:
                    holder = holder[int(step) if isinstance(holder, list) else step]
                try:
                    holder[last] = json.loads(holder[last], parse_float=Decimal, parse_constant=str)
                except (ValueError, RecursionError):
                    raise Malformed.at(*steps, last, message='Write these as JSON: {"key": "value"}.') from None
        return data


def _is_hidden(control: Control, action: Action) -> bool:
    """A page fills some hidden inputs from its address. Here only a house action's name is known beforehand."""
    must_be_asked = control.required and action.name != perform.name
    return control.widget == "hidden" and not must_be_asked


def _is_a_wrapper(control: Control) -> bool:
    """A house action's inputs are in a group, which players need not know of."""
    return control.widget == "group" and control.name == "inputs"


def _unwrapped(control: Control) -> list[Control]:
    return control.children if _is_a_wrapper(control) else [control]
