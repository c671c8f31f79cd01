"""Members' use of house actions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from drf_spectacular.utils import extend_schema_field

from games.engine.actions.definitions import Action, Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.models import Member
from games.engine.schema.annotations import AnyField, Ask, Prose, field_for
from games.engine.text import markup
from games.engine.text.words import capitalised
from games.inventions.house_actions.availability import (
    ActionAvailability,
    buttons,
    house_action_named,
    house_actions_in,
    house_rules,
)
from games.inventions.house_actions.playable import Chosen, Playable
from games.inventions.house_actions.waits import Use, uses_in
from games.language.describe.grammar import spaced
from games.language.run.budget import Budget
from games.language.types import MEMBER, TEXT
from games.language.vocabulary import Event
from games.ledger.declarations.value_rules import ValueField
from games.scripts import runs
from games.scripts.agenda import Agenda, run_guards, tell_scripts
from games.scripts.extensions import EVENTS
from games.scripts.settings import has_scripts
from games.scripts.world.draft import Draft
from games.scripts.world.player_words import member_ref, public
from games.scripts.world.reader import GameReader

ONE_VALUE = [{"type": "integer"}, {"type": "string"}]
EVENTS["action used"] = Event({"member": MEMBER, "name": TEXT}, "a member has used a house action")


@extend_schema_field(
    {"anyOf": [*ONE_VALUE, {"type": "number"}, {"type": "boolean"}, {"type": "array", "items": {"anyOf": ONE_VALUE}}]}
)
class GivenField(ValueField):
    """The house action's own inputs check it, knowing its type."""


Given = Annotated[Any, Ask(field=GivenField)]


@dataclass(frozen=True)
class Performed:
    roll: int | None


def _titles(seat: Seat) -> list[tuple[str, str]]:
    return [(name, each.title) for name, each in house_actions_in(seat.settings).items() if not each.is_clerks]


ActionName = Annotated[str, Ask(label="House action", options=_titles, example="wages")]


@action("Use a house action", offered=lambda seat: any(buttons(seat)))
def perform(
    turn: Turn,
    name: ActionName,
    inputs: Annotated[dict[str, Given | None] | None, Ask(help="By name.")] = None,
) -> Performed:
    """Do something that a rule of this game has invented."""
    playable = house_action_named(turn, name)
    availability = ActionAvailability(turn)
    if refusal := availability.why_nobody_can(playable):
        raise refusal
    if playable.has_secret_choices and (refusal := availability.why_barred(playable)):
        raise refusal
    chosen = playable.choose(availability, inputs, turn.post.number)
    if refusal := availability.why_not_theirs(playable):
        raise refusal
    _present(turn, playable, chosen)
    is_guarded = run_guards(turn, "action", public(name))
    if is_guarded:
        # They may have changed what was read for the inputs.
        availability.reader = GameReader.of(turn)
    cause, work = playable.work(availability, turn.actor, chosen)
    draft = Draft(availability.reader, cause, Budget(), can_refuse=True)
    draft.dealer = playable.dealer(turn, cause)
    for value in chosen.values.values():
        draft.words.note_recorded(value, turn.posts[0])
    outcome = runs.run_or_refuse(turn, draft, work)
    roll = playable.roll_in(availability, chosen, outcome)
    others_may_act = is_guarded or "action used" in draft.reader.program.triggers
    if not (outcome.stop or playable.reaches_a_secret or others_may_act or outcome.in_words):
        turn.note("Nothing changed.")
    playable.wait.record(turn.game, turn.actor, availability.uses_of(playable.wait), Use.now(turn.game, turn.now))
    if playable.wait:
        house_rules.outdate(turn)
    if has_scripts(turn.settings):
        turn.store(Agenda).hear_of_changes()
        tell_scripts(turn, "action used", member_ref(turn.actor), public(name))
    return Performed(roll)


def _present(turn: Turn, playable: Playable, chosen: Chosen) -> None:
    post = turn.posts[0]
    if "inputs" in post.input:
        post.input["inputs"] = dict(chosen.recorded)
    if playable.is_sealed:
        turn.seal_input("inputs")
    turn.did(f'used "{playable.title}"{chosen.headline}, under rule {playable.rule}')
    typed = [f"{capitalised(spaced(name))}: **{markup.literal(words)}**" for name, words in chosen.typed.items()]
    post.text = "\n\n".join(typed)


def as_its_own_action(availability: ActionAvailability, playable: Playable) -> Action:
    """`perform`, with the title and the inputs of one house action. Raises a Refusal if its choices cannot be listed."""
    if playable.has_secret_choices and (refusal := availability.why_barred(playable)):
        raise refusal
    return _narrowed(playable, playable.inputs(availability))


def _narrowed(playable: Playable, inputs: "AnyField | None") -> Action:
    fixed_name = Annotated[str, Ask(widget="hidden", options=lambda _: [(playable.name, playable.title)])]
    fields: dict[str, AnyField] = {"name": field_for(fixed_name, name="name")}
    if inputs is not None:
        fields["inputs"] = inputs
    return perform.narrowed(playable.title, playable.description, fields)


def _one_for_each(seat: Seat) -> Iterator[Action]:
    availability = ActionAvailability(seat)
    for playable in buttons(seat):
        if availability.refusal(playable):
            continue
        try:
            yield as_its_own_action(availability, playable)
        except Refusal:
            if availability.is_spent:
                yield _narrowed(playable, perform.fields["inputs"])


perform.entries = _one_for_each


def _has_waits(seat: Seat) -> bool:
    return any(each.wait for each in house_actions_in(seat.settings).values())


@action("End a wait for a house action", by=Role.KEEPER, offered=_has_waits)
def end_wait(turn: Turn, name: ActionName, member: Member, reason: Prose) -> None:
    """Let a member use a house action again at once."""
    playable = house_action_named(turn, name)
    row = turn.game.action_uses.filter(member=member, name=playable.wait.key).first()
    again = (
        playable.wait.next_use(turn.game, uses_in(row), Use.now(turn.game, turn.game.paused_at or turn.now))
        if row
        else None
    )
    if row is None or again is None:
        raise playable.refusal(f'{member} is not waiting to use "{playable.title}".', "no_change")
    row.delete()
    house_rules.outdate(turn)
    turn.did(f'ended {member}\'s wait for "{playable.title}"')
    turn.corrected("their next use", again.removeprefix("at "), "at once")
