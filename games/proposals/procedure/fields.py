"""A value that each proposal has, as a rule declares it, and the reading of such values."""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.settings.definitions import Family, Settings, settings_check
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.value_rules import ValueRules, title_of
from games.ledger.declarations.value_types import Stored, ThingValue, Value, from_column, is_sound_column
from games.ledger.quotes import QuoteReader
from games.proposals.models import Proposal
from games.proposals.vote_kinds import AMENDMENT
from games.state.kinds import KINDS
from games.state.pages.snapshot import Cell


@dataclass(frozen=True, kw_only=True)
class ProposalField(ValueRules):
    """A value that each proposal has. What is left out is a whole number that its author chooses."""

    fixed: Annotated[bool | None, Ask(label="Only scripts set it", help="Otherwise its author chooses it.")] = None

    def in_words(self) -> str:
        setter = "Only scripts set it" if self.fixed else "Its author chooses it"
        return f"Each proposal has {self.allows_in_words()}. {setter}."


FIELDS = Family[ProposalField](
    "proposal_field", ProposalField, "Field of a proposal", "A value that each proposal has, such as its own threshold."
)


def authors_fields(settings: Settings) -> dict[str, ProposalField]:
    return {name: field for name, field in settings.all_of(FIELDS).items() if not field.fixed}


def has_authors_fields(seat: Seat) -> bool:
    return bool(authors_fields(seat.settings))


def stored_value(columns: dict[str, object], name: str, field: ProposalField, quotes: QuoteReader) -> Stored | Value:
    """A field that was declared or given another type since the proposal was made has its starting value."""
    if name in columns:
        stored = from_column(columns[name])
        if field.can_keep(quotes.shown_value(stored)):
            return stored
    return field.starting_value()


class FieldReader:
    """Gives the fields of any number of a game's proposals, as readers may see them."""

    def __init__(self, game: Game) -> None:
        self.declared = game.settings.all_of(FIELDS)
        self.quotes = QuoteReader(game)
        self.referents = Referents(game)

    def values(self, proposal: Proposal) -> dict[str, Value]:
        """An overrule or a vote on a keeper has none."""
        if proposal.kind != AMENDMENT:
            return {}
        values = {}
        for name, field in self.declared.items():
            value = self.quotes.shown_value(stored_value(proposal.field_values, name, field, self.quotes))
            if isinstance(value, ThingValue):
                value = self.referents.resolved(value, field.kind)
            values[name] = value
        return values

    def cells(self, proposal: Proposal) -> list[Cell]:
        """For its page."""
        values = self.values(proposal)
        return [Cell(title_of(name, self.declared[name]), value, "") for name, value in values.items()]


def are_sound_columns(columns: dict[str, object]) -> bool:
    """For an import to check."""
    return all(is_sound_column(value) for value in columns.values())


@settings_check
def _proposal_fields_can_work(settings: Settings) -> Iterator[tuple[str, str]]:
    fields = settings.all_of(FIELDS)
    for name, field in fields.items():
        key = FIELDS[name].key
        if keyword.iskeyword(name):
            yield key, f"Formulas have their own use for {name}. Choose another name."
        if field.kind and KINDS[field.kind] not in settings:
            yield key, f"The game has no kind of thing called {field.kind}."
        elif field.kind and settings[KINDS[field.kind]].secret:
            yield key, f"A proposal is public, so it cannot hold a thing of the secret kind {field.kind}."
        if len(fields) > limits.PROPOSAL_FIELDS:
            yield key, f"Proposals can have {limits.PROPOSAL_FIELDS} fields at the most, and this makes {len(fields)}."
