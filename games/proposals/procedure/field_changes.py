"""Setting a proposal's fields: by its author, and by a script."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Any

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.record import facts
from games.engine.schema.annotations import Ask
from games.engine.schema.fields import for_message
from games.engine.text.words import listed
from games.language import tree
from games.language.check.effects import functions_called
from games.language.run.values import Ref
from games.ledger.declarations.value_rules import AnyValue, title_of
from games.ledger.declarations.value_types import Stored, Value, to_column
from games.ledger.store import store_of
from games.proposals.models import Proposal
from games.proposals.procedure.fields import FIELDS, has_authors_fields, stored_value
from games.scripts.programs import program_of, rule_of
from games.scripts.world.commit import as_stored
from games.scripts.world.draft import Draft
from games.scripts.world.posts import ScriptPosts

GivenFields = Annotated[
    dict[str, AnyValue | None] | None,
    Ask(help="By name, for the fields that the rules give a proposal.", example={}, shown=has_authors_fields),
]


def read_fields(turn: Turn, given: Mapping[str, Any] | None) -> dict[str, Value]:
    """Raises Malformed, with a message beside each field that does not fit."""
    declared = turn.settings.all_of(FIELDS)
    values = {}
    errors = {}
    for name, typed in (given or {}).items():
        if name not in declared:
            known = f"They have {listed(declared)}." if declared else "They have none in this game."
            errors[for_message(name)] = [f"Proposals have no field {for_message(name)}. {known}"]
            continue
        try:
            values[name] = declared[name].read(typed, store_of(turn).referents)
        except ValueError as error:
            errors[name] = [str(error)]
    if errors:
        raise Malformed({"fields": errors})
    return values


def start_fields(turn: Turn, proposal: Proposal, chosen: Mapping[str, Value]) -> None:
    """Starting values are stored too, so that amending one later leaves this proposal as its voters saw it."""
    _check_not_fixed(turn, chosen)
    starts = {name: field.starting_value() for name, field in turn.settings.all_of(FIELDS).items()}
    own = quoted(turn, proposal, chosen)
    save_fields(turn, proposal, starts | own)
    _note(turn, {name: stored for name, stored in own.items() if chosen[name] != starts[name]})


def edit_fields(turn: Turn, proposal: Proposal, chosen: Mapping[str, Value]) -> None:
    """A field that is left out stays as it is."""
    _check_not_fixed(turn, chosen)
    quotes = store_of(turn).quotes
    changed = {}
    for name, value in chosen.items():
        if value != quotes.shown_value(stored_value(proposal.field_values, name, turn.settings[FIELDS[name]], quotes)):
            _check_no_guard_read(turn, name)
            changed[name] = value
    own = quoted(turn, proposal, changed)
    save_fields(turn, proposal, own)
    _note(turn, own)


def _note(turn: Turn, values: Mapping[str, Stored]) -> None:
    for name, stored in values.items():
        turn.note(f"{title_of(name, turn.settings[FIELDS[name]])}: {store_of(turn).quotes.cited_value(stored)}.")


def _check_not_fixed(turn: Turn, chosen: Mapping[str, Value]) -> None:
    for name in chosen:
        field = turn.settings[FIELDS[name]]
        if field.fixed:
            detail = f'The rules set a proposal\'s "{title_of(name, field)}", so its author cannot. Leave it out.'
            raise turn.refusal(FIELDS[name], detail, "fixed_field")


def _check_no_guard_read(turn: Turn, name: str) -> None:
    """A `@before("propose")` does not run for an edit, which could otherwise dodge its check or its fee."""
    program = program_of(turn.settings)
    functions = list(program.before("propose"))
    for function in functions:
        for node, _ in tree.walk(program.findings.declarations[function]):
            if isinstance(node, tree.Attribute) and node.name == name:
                title = title_of(name, turn.settings[FIELDS[name]])
                went_by = f'Rule {rule_of(turn.settings, function)} went by its "{title}" when it was proposed'
                detail = f"{went_by}. To change that, withdraw it and make another."
                raise turn.refusal(FIELDS[name], detail, "not_editable")
            functions += [each for each in functions_called(program.findings, node) if each not in functions]


def quoted(turn: Turn, proposal: Proposal, values: Mapping[str, Value], *, keep: bool = True) -> dict[str, Stored]:
    """The values as they are stored, with the actor's new words kept in their post, unless `keep` is off."""
    store = store_of(turn)
    stored = {}
    for name, value in values.items():
        field = turn.settings[FIELDS[name]]
        before: Any = stored_value(proposal.field_values, name, field, store.quotes)
        stored[name] = store.quoted(field, value, before, keep=keep)
    return stored


def save_fields(turn: Turn, proposal: Proposal, values: Mapping[str, Stored | Value]) -> None:
    if not values:
        return
    proposal.field_values = proposal.field_values | {name: to_column(value) for name, value in values.items()}
    if proposal.pk:
        proposal.save(update_fields=["field_values"])
    turn.vouch(facts.FIELDS, proposal.number, facts.digest(proposal.field_values))


def store_what_a_script_set(turn: Turn, draft: Draft, changed: Mapping[tuple[Ref, str], Any]) -> None:
    by_number: dict[int, dict[str, Stored]] = defaultdict(dict)
    for (ref, name), value in changed.items():
        by_number[int(ref.key)][name] = as_stored(turn, draft, turn.settings[FIELDS[name]], value)
    turn.store(ScriptPosts).current(draft.cause)
    for proposal in turn.game.proposals.filter(number__in=by_number).only("game", "number", "field_values"):
        save_fields(turn, proposal, by_number[proposal.number])
