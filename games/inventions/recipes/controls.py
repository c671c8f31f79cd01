"""Parts that the editor's forms for inventions are built from."""

from typing import Any

from games.engine.schema.annotations import serializer_of
from games.engine.settings.definitions import Settings
from games.ledger.declarations.trackers import TRACKERS, Tracker
from games.pages.controls import Control, Controls
from games.proposals.editor.own_forms import is_unnamed


def generic_controls(
    maker: Controls, record: type, value: Any, path: str, leave_out: tuple[str, ...] = ()
) -> dict[str, Control]:
    """The usual control for each field of a dataclass."""
    controls = {}
    for name, field in serializer_of(record)().fields.items():
        if name not in leave_out:
            controls[name] = maker.one(field, value.get(name), f"{path}.{name}")
    return controls


def choices_of(labels: dict[str, str], *chosen: str) -> list[tuple[str, str, bool]]:
    """A value that was chosen stays on offer even if it has no label, so that a draft comes back whole."""
    labels = dict(labels)
    for value in chosen:
        if value:
            labels.setdefault(value, value.lstrip(":"))
    return [(value, label, value in chosen) for value, label in labels.items()]


def named_trackers(settings: Settings) -> dict[str, Tracker]:
    """Leaves out any tracker that the author has added and not yet named."""
    trackers = settings.all_of(TRACKERS)
    return {name: tracker for name, tracker in trackers.items() if not is_unnamed(TRACKERS[name].key)}
