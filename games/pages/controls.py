"""The widget for each kind of field, as values for `pages/control.html`."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from html import escape
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString
from rest_framework import serializers

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.schema import fields
from games.engine.schema.annotations import AnyField, ask_of
from games.engine.schema.choices import choices_of
from games.engine.text.words import capitalised, listed
from games.engine.time import durations
from games.pages.form_data import is_checkbox, is_nested
from games.pages.visits import Visit


@dataclass
class Control:
    name: str
    widget: str
    label: str
    help: str = ""
    value: Any = ""
    required: bool = False
    # Each is a value, its label, and whether it is chosen.
    choices: list[tuple[str, str, bool]] = field(default_factory=list)
    children: list["Control"] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # For prose: the game that has its pictures, names and numbers, and the account whose draft it is.
    game_url: str = ""
    account: str = ""

    picture_bytes = str(limits.PICTURE_BYTES)

    @property
    def id(self) -> str:
        return "id-" + re.sub(r"[^\w-]", "-", self.name)

    @property
    def has_errors(self) -> bool:
        return bool(self.errors) or any(child.has_errors for child in self.children)

    @property
    def choices_html(self) -> SafeString:
        """Not left to a template, whose loop is slow over hundreds of members or rules."""
        if self.widget in ("select", "menu", "kind"):
            each, mark = '<option value="{}" {}>{}</option>', "selected"
        else:
            kind = "radio" if self.widget == "radio" else "checkbox"
            each, mark = (
                f'<label class="choice"><input type="{kind}" name="{{name}}" value="{{}}" {{}}> {{}}</label>',
                "checked",
            )
        name = escape(self.name)
        lines = [
            each.format(escape(value), mark * chosen, escape(str(label)), name=name)
            for value, label, chosen in self.choices
        ]
        return SafeString("\n".join(lines))

    @property
    def attributes(self) -> SafeString:
        """Those that every kind of input has."""
        written = f'id="{escape(self.id)}" name="{escape(self.name)}"' + " required" * self.required
        if self.described_by:
            written += f' aria-describedby="{escape(self.described_by)}"'
        # Even with no script, the page then opens at the first thing to mend.
        return SafeString(written + ' aria-invalid="true" autofocus' * bool(self.errors))

    @property
    def described_by(self) -> str:
        return " ".join([f"{self.id}-help"] * bool(self.help) + [f"{self.id}-errors"] * bool(self.errors))


class Controls:
    """Makes controls, each with its own errors. Those that belong to none are left in `errors`."""

    def __init__(self, seat: Seat | None, errors: list[tuple[str, str]] | None = None) -> None:
        self.seat, self.errors = seat, list(errors or ())

    def all(
        self, inputs: Mapping[str, AnyField], values: Any, prefix: str = "", path: str | None = None
    ) -> list[Control]:
        values, path = values if isinstance(values, Mapping) else {}, prefix if path is None else path
        shown = {name: each for name, each in inputs.items() if values.get(name) or self._is_shown(each)}
        return [self.one(each, values.get(name), f"{prefix}{name}", f"{path}{name}") for name, each in shown.items()]

    def _is_shown(self, field: AnyField) -> bool:
        shown = ask_of(field).shown
        return shown is None or self.seat is None or shown(self.seat)

    def one(self, field: AnyField, value: Any, name: str, path: str | None = None) -> Control:
        """`name` is the control's in the form, and `path` the field's in the errors."""
        path = name if path is None else path
        control = Control(
            name,
            "line",
            str(field.label or ""),
            str(field.help_text or ""),
            required=field.required and "." not in name,
        )
        if is_nested(field):
            self._nested(control, field, value, path)
        else:
            default = field.style.get("default")
            if value is None and default not in (None, "") and ("." not in name or is_checkbox(field)):
                value = field.to_representation(default)
            if value is None and self.seat and (current := ask_of(field).current):
                value = current(self.seat)
            self._single(control, field, value)
        if control.widget != "hidden":
            control.errors = [message for at, message in self.errors if at == path or at.startswith(f"{path}.")]
            self.errors = [(at, message) for at, message in self.errors if at != path and not at.startswith(f"{path}.")]
        if control.widget == "prose" and isinstance(self.seat, Visit):
            control.game_url = self.seat.game.url("thread")
            control.account = str(self.seat.own and self.seat.own.user_id)
            control.errors += [message for at, message in self.seat.refused_files if at == name]
        return control

    def _single(self, control: Control, field: AnyField, value: Any) -> None:
        widget = ask_of(field).widget
        control.value = _typed(field, value)
        if widget == "hidden":
            control.widget = widget
        elif is_checkbox(field):
            control.widget, control.value, control.required = "checkbox", bool(value), False
        elif isinstance(field, fields.SwitchField):
            control.widget, control.choices = "select", _ticked([("yes", "Yes"), ("no", "No")], [control.value])
        elif (choices := choices_of(field, self.seat)) is not None:
            if control.required and len(choices) == 1 and not control.value:
                control.value = str(choices[0][0])
            control.widget, control.choices = widget or "select", _ticked(choices, [control.value])
        elif isinstance(field, fields.FormulaField):
            control.widget = "formula"
            control.help = f"{control.help} It can use {listed(field.names)}.".strip() if field.names else control.help
        elif isinstance(field, fields.DurationField):
            control.widget = "duration"
        elif isinstance(field, fields.MomentField):
            control.widget, control.help = (
                "time",
                f"{control.help} In {timezone.get_current_timezone_name()} time.".strip(),
            )
        elif isinstance(field, serializers.IntegerField | serializers.DecimalField):
            control.widget = "number"
        elif widget:
            control.widget = widget

    def _nested(self, control: Control, field: AnyField, value: Any, path: str) -> None:
        name, control.required = control.name, False
        if isinstance(field, serializers.Serializer):
            control.widget, control.children = "group", self.all(field.fields, value, f"{name}.", f"{path}.")
        elif isinstance(field, fields.VariantField):
            self._variant(control, field, value if isinstance(value, Mapping) else {}, path)
        elif isinstance(field, fields.TableField):
            control.widget = "rows"
            for at, (key, each) in enumerate([*(value or {}).items(), ("", None)]):
                pair = [
                    self.one(field.keys, key, f"{name}.{at}.key", "?"),
                    self.one(field.child, each, f"{name}.{at}.value", f"{path}.{key}"),
                ]
                pair[0].label, pair[1].label = pair[0].label or "Name", pair[1].label or "Value"
                control.children.append(Control(f"{name}.{at}", "group", f"Entry {at + 1}", children=pair))
        elif isinstance(field, fields.ListField):
            self._list(control, field, list(value or ()), path)

    def _variant(self, control: Control, field: fields.VariantField, value: Mapping[str, Any], path: str) -> None:
        chosen = value.get(field.tag)
        labels = [
            (tag, getattr(each.record, "label", capitalised(tag.replace("_", " "))))
            for tag, each in field.variants.items()
        ]
        control.widget = "variant"
        control.children = [Control(f"{control.name}.{field.tag}", "kind", "", choices=_ticked(labels, [chosen]))]
        for tag, label in labels:
            inputs = {name: each for name, each in field.variants[tag].fields.items() if name != field.tag}
            children = self.all(
                inputs, value if tag == chosen else {}, f"{control.name}.{tag}.", f"{path}." if tag == chosen else "?"
            )
            if children:
                control.children.append(Control(f"{control.name}.{tag}", "group", label, value=tag, children=children))

    def _list(self, control: Control, field: fields.ListField, items: list[Any], path: str) -> None:
        if is_nested(field.child):
            control.widget = "rows"
            for at, item in enumerate([*items, None]):
                row = self.one(field.child, item, f"{control.name}.{at}", f"{path}.{at}")
                row.label = f"{row.label or 'Entry'} {at + 1}"
                control.children.append(row)
        elif ask_of(field).widget != "lines" and (choices := choices_of(field.child, self.seat)) is not None:
            control.widget, control.choices = "checkboxes", _ticked(choices, items)
        else:
            control.widget, control.value = "lines", "\n".join(str(item) for item in items)
            control.help = control.help or "One to a line."


def _ticked(choices: list[tuple[Any, str]], chosen: list[Any]) -> list[tuple[str, str, bool]]:
    """What was chosen stays on offer, so that a draft comes back whole."""
    labels = {str(value): label for value, label in choices}
    picked = [str(value) for value in chosen if value not in (None, "")]
    return [
        (value, label, value in picked)
        for value, label in (labels | {value: value for value in picked if value not in labels}).items()
    ]


def _typed(field: AnyField, value: Any) -> str:
    """A stored value as a person would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    with contextlib.suppress(ValueError, TypeError, OverflowError):
        if isinstance(field, fields.DurationField) and str(value).startswith("P"):
            return durations.in_figures(durations.parse(value))
        if isinstance(field, fields.MomentField) and datetime.fromisoformat(value).tzinfo:
            return f"{timezone.localtime(datetime.fromisoformat(value)):%Y-%m-%dT%H:%M}"
    return "" if value is None else str(value)
