"""The proposal editor's form for a kind of thing. It has a row for each field, as a spreadsheet has a column."""

from typing import Any

from django.http import QueryDict

from games.engine.schema.annotations import serializer_of
from games.engine.settings.definitions import Settings
from games.engine.text.words import Titles
from games.inventions.recipes import value_controls
from games.inventions.recipes.controls import generic_controls
from games.ledger.declarations.value_rules import title_of
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.proposals.editor.own_forms import OWN_FORMS, OwnForm, as_name
from games.state.kinds import KINDS, Kind, ThingField

SWITCHES = ("transferable", "open", "secret")
# A new kind starts with a few, so that it can be filled in without JavaScript's "Add another".
BLANK_ROWS_AT_FIRST = 3


class KindForm(OwnForm):
    template = "inventions/kind_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        inputs = {name: each for name, each in serializer_of(Kind)().fields.items() if name != "fields"}
        value = form_data.read_form(inputs, data, f"{path}.")
        fields = [self._read_field(data, row) for row in form_data.rows(data, f"{path}.fields")]
        if any(fields):
            value["fields"] = [field for field in fields if field]
        return value

    def _read_field(self, data: QueryDict, row: str) -> dict[str, Any] | None:
        field = form_data.read_form(serializer_of(ThingField)().fields, data, f"{row}.")
        if not field or data.get(f"{row}.remove"):
            return None
        # A field keeps its name when its title changes, since its things' values are stored by that name.
        field["name"] = field.get("name") or as_name(field.get("title", ""))
        return value_controls.with_its_floor(field, data, row)

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        value = dict(value or {})
        fields = list(value.get("fields") or ())
        blanks: list[dict[str, Any]] = [{}] * (1 if fields else BLANK_ROWS_AT_FIRST)
        rows = [
            self._drawn_field(maker, field, f"{path}.fields.{place}", settings)
            for place, field in enumerate([*fields, *blanks])
        ]
        controls = generic_controls(maker, Kind, value, path, leave_out=("fields",))
        for name in SWITCHES:
            value_controls.as_checkbox(controls[name], value, name)
        controls["title"].help = "What one of them is called, such as Crop, Card or Tile."
        return {
            "controls": controls,
            "said_no": [controls[name].name for name in SWITCHES if value.get(name) is False],
            "path": f"{path}.fields",
            "rows": rows,
        }

    def _drawn_field(self, maker: Controls, field: dict[str, Any], path: str, settings: Settings) -> dict[str, Any]:
        field = value_controls.for_the_form(field)
        controls = generic_controls(maker, ThingField, field, path)
        value_controls.fit_value_controls(controls, field, path, settings, is_new=not field)
        title = controls["title"]
        title.label = "Title"
        title.help = ""
        controls["start"].label = "Starts as"
        name = controls["name"]
        name.label = "Short name"
        name.help = "What programs call it. Left empty, it is made from the title."
        return {
            "path": path,
            "controls": controls,
            "remove": Control(f"{path}.remove", "checkbox", "Remove this field") if field else None,
            "more_open": any(controls[each].errors for each in ("name", "decimals")),
        }

    def as_a_rule(self, name: str, value: Kind, titles: Titles) -> tuple[str, str]:
        title = title_of(name, value)
        return title, f"{title}. {value.in_words(titles)}"


OWN_FORMS[KINDS.prefix] = KindForm()
