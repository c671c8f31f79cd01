"""The controls of one change in the editor, as its template takes them."""

from typing import Any, Protocol

from games.engine.schema.annotations import AnyField, field_for
from games.engine.settings.definitions import Settings, declared
from games.pages.controls import Control, Controls
from games.proposals.editor.own_forms import OwnForm, is_unnamed, own_form_of

FORMS_UNFOLDED = 2
SHORT_NAME = field_for(str, name="short name", default="")
AT_THE_SIDE = ("number", "category", "precedence")


class Row(Protocol):
    """What is drawn of a row of the editor."""

    values: dict[str, Any]
    settings: dict[str, Any]
    base: dict[str, Any] | None

    @property
    def written(self) -> dict[str, str]: ...

    @property
    def inputs(self) -> dict[str, AnyField]: ...

    @property
    def signed_base(self) -> str: ...

    def in_brief(self, own: OwnForm, key: str) -> str: ...


def _in_brief(row: Row, own: OwnForm, key: str) -> str:
    """Among many, a finished form folds up behind what it says."""
    with_forms = [each for each in row.settings if own_form_of(each)]
    if len(with_forms) <= FORMS_UNFOLDED or not own.writes_words:
        return ""
    return row.in_brief(own, key)


def _drawn_setting(row: Row, maker: Controls, prefix: str, key: str, settings: Settings) -> dict[str, Any]:
    carried = row.base["settings"] if row.base else {}
    path = f"{prefix}settings.{key}"
    dropped = row.settings[key] is None
    own = own_form_of(key)
    value = carried.get(key) if dropped else row.settings[key]
    if own is None:
        return {"key": key, "dropped": dropped, "control": maker.one(declared(key).field, value, path)}
    is_faulty = any(key in at for at, _ in maker.errors if at.startswith(prefix))
    parts = {
        "folded": "" if is_faulty else _in_brief(row, own, key),
        "key": key,
        "dropped": dropped,
        "template": own.template,
        "own": own.drawn(maker, value, path, settings),
    }
    parts["errors"] = maker.one(SHORT_NAME, None, path).errors
    if family := declared(key).family:
        name = "" if is_unnamed(key) else key.rpartition(".")[2]
        parts["label"] = declared(key).label if name else f"New {family.label.lower()}"
        if key not in carried:
            naming = maker.one(SHORT_NAME, name, f"{prefix}names.{key}")
            naming.help = "What formulas and programs call it. Left empty, it is made from the title."
            parts["naming"] = naming
    return parts


def _claim(row: Row, controls: dict[str, Control]) -> Control | None:
    """Takes the box for `settings_fit` out of the controls. A rule with no settings has no use for it."""
    control = controls.pop("settings_fit", None)
    is_ticked = row.values.get("settings_fit") is True
    if control is None or (row.base and not row.base["settings"] and not is_ticked):
        return None
    control.widget = "checkbox"
    control.value = is_ticked
    return control


def drawn(row: Row, maker: Controls, position: int, in_force: Settings) -> dict[str, Any]:
    prefix = f"changes.{position}."
    settings = [_drawn_setting(row, maker, prefix, key, in_force) for key in row.settings]
    hidden = {"rule", "mutable"}
    if row.base and "edits" not in row.values:
        hidden.add("edits")
    controls: dict[str, Control] = {
        name: maker.one(each, row.values.get(name), prefix + name)
        for name, each in row.inputs.items()
        if name not in hidden
    }
    if row.base:
        controls["text"].help = "Edit it in place. The preview marks exactly which words change."
    is_written = bool(row.written)
    if is_written:
        controls["title"].label = "The rule's title"
        controls["text"].label = "The rule's text"
        controls["text"].help = "Left empty, it is written for you from what is above, as the preview shows."
    own = [(path, message) for path, message in maker.errors if f"{path}.".startswith(prefix)]
    maker.errors = [error for error in maker.errors if error not in own]
    side = [controls.pop(name) for name in AT_THE_SIDE if name in controls]
    return {
        "claim": _claim(row, controls),
        "row": row,
        "position": position,
        "prefix": prefix,
        "base": row.signed_base,
        "controls": list(controls.values()),
        "details": side,
        "details_open": any(control.errors for control in side),
        "settings": [each for each in settings if "control" in each],
        "is_written": is_written,
        "own_forms": [each for each in settings if "template" in each],
        "errors": [message for _, message in own],
    }
