"""The editor's controls for a proposal's fields, and the reading of what was typed in them."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, QueryDict

from games.engine.settings.definitions import Settings
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds
from games.pages.controls import Control, Controls
from games.pages.visits import Visit
from games.proposals.models import Proposal
from games.proposals.procedure.fields import FieldReader, ProposalField, authors_fields
from games.state.pages.snapshot import Snapshot
from games.state.pages.value_controls import as_sent, as_typed, control_for


def read(settings: Settings, data: QueryDict) -> dict[str, Any]:
    """As the API would have been sent them. One that was declared since the page was drawn is left out."""
    given = {}
    for name, field in authors_fields(settings).items():
        if f"fields.{name}" in data:
            given[name] = as_sent(field, str(data[f"fields.{name}"]))
    return given


def as_they_stand(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    """For the author to edit."""
    values = FieldReader(seat.game).values(proposal)
    return {name: as_sent(field, as_typed(values[name])) for name, field in authors_fields(seat.settings).items()}


def drawn(seat: Visit, maker: Controls, given: Mapping[str, Any]) -> list[Control]:
    fields = authors_fields(seat.settings)
    if not fields:
        return []
    state = Snapshot(HttpRequest(), seat)
    controls = []
    for name, field in fields.items():
        path = f"fields.{name}"
        errors = [message for at, message in maker.errors if f"{at}.".startswith(f"{path}.")]
        maker.errors = [(at, message) for at, message in maker.errors if not f"{at}.".startswith(f"{path}.")]
        typed = _as_text(given[name]) if name in given else as_typed(field.starting_value())
        control = control_for(state, field, path, title_of(name, field), typed, errors)
        control.help = control.help or _help(field)
        controls.append(control)
    return controls


def _as_text(given: Any) -> str:
    """A draft that came through the API has JSON's own types."""
    match given:
        case None:
            return ""
        case bool():
            return "yes" if given else "no"
        case list():
            return "\n".join(map(str, given))
    return str(given)


def _help(field: ProposalField) -> str:
    if field.holds is not Holds.NUMBER:
        return ""
    return f"It is {', '.join([field.type_in_words(), *field.limits_in_words()])}."
