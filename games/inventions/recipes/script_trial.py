"""Try it: one function of a proposal's scripts, run against the game as it stands. Nothing is kept, and nothing is drawn."""

import copy
from dataclasses import dataclass, field
from typing import Any

from games.engine.actions import rate_limits
from games.engine.errors import DoorError, Malformed, Refusal, error_messages
from games.engine.models import Game, Member
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import Settings
from games.language import tree
from games.language.errors import did_you_mean
from games.language.run import library
from games.language.run.budget import Budget
from games.language.run.values import weight
from games.pages import form_data
from games.pages.controls import Controls
from games.pages.navigation import Card
from games.pages.visits import Visit
from games.proposals.editor.form import Editor
from games.scripts import runs
from games.scripts.inputs import Inputs
from games.scripts.programs import program_of, title_of_function
from games.scripts.settings import SCRIPTS
from games.scripts.world.player_words import member_ref
from games.scripts.world.reader import GameReader

LINES_SHOWN = 100


@dataclass(frozen=True)
class Tried:
    changes: list[str] = field(default_factory=list)
    # Why it would not go ahead, if it would not.
    refusal: str | None = None


class Trial:
    def __init__(self, game: Game, settings: Settings, name: str, member: Member) -> None:
        """Raises Malformed."""
        as_amended = copy.copy(game)
        as_amended.settings = settings
        self.reader = GameReader(as_amended, game.now(), member)
        self.member = member
        program = self.reader.program
        function = program.findings.function(name)
        if function is None:
            hint = did_you_mean(name, [each.name for each in program.functions])
            raise Malformed.at("function", message=f"No script has a function called {for_message(name)}.{hint}")
        if name in program.stopped:
            raise Malformed.at("function", message=f"Mend it first. {program.stopped[name]}")
        self.function = function
        self.budget = Budget()
        self.inputs = Inputs(self.reader, self.budget, function, member)

    def run(self, given: Any) -> Tried:
        """Raises Malformed."""
        try:
            values = self.inputs.read(given)
        except Refusal as refusal:
            return Tried(refusal=refusal.detail)
        if any(each.name == "me" for each in self.function.parameters):
            values["me"] = member_ref(self.member)
        is_unrefusable = any(isinstance(each, tree.When | tree.Every) for each in self.function.occasions)
        work = runs.calling(self.function.name, [], values)
        outcome = runs.try_out(self.reader, self.inputs.cause, work, self.budget, can_refuse=not is_unrefusable)
        if outcome.refusal:
            return Tried(refusal=outcome.refusal.detail)
        lines = outcome.in_words[:LINES_SHOWN]
        if outcome.value is not None and weight(outcome.value) < LINES_SHOWN:
            lines.append(f"The result is {library.written(outcome.value, outcome.draft.cited, self.reader.zone)}.")
        return Tried(lines)


def _try_it_card(seat: Visit, form: Editor) -> dict[str, Any] | None:
    settings = form.settings
    given = {key for row in form.rows for key in row.settings if key.startswith(f"{SCRIPTS.prefix}.")}
    if not given or seat.own is None or not (seat.is_member or seat.as_self.is_keeper):
        return None
    program = program_of(settings)
    own = [each for each in program.functions if program.script_of[each.name] in given]
    members = {member.name: member for member in seat.game.members.current()}
    data = form.data
    name = data.get("try.function") if any(each.name == data.get("try.function") for each in own) else None
    member = (
        members.get(data.get("try.member", "")) or members.get(seat.name or "") or next(iter(members.values()), None)
    )
    context: dict[str, Any] = {
        "functions": [(each.name, title_of_function(each)) for each in own],
        "function": name or (own[0].name if own else ""),
        "members": list(members),
        "member": member and member.name,
    }
    if not own or member is None:
        return context
    errors = []
    try:
        trial = Trial(seat.game, settings, context["function"], member)
        for each in trial.inputs.parameters:
            trial.inputs.options(each)
    except DoorError as error:
        return context | {"tried": Tried(refusal=error.for_players) if "try" in data else None}
    fields = trial.inputs.serializer.fields
    typed = form_data.read_form(fields, data, "try.inputs.")
    if "try" in data:
        try:
            rate_limits.PREVIEWS.spend(seat.own.user_id)
            context["tried"] = trial.run(typed)
        except Malformed as error:
            errors = error_messages(error.errors)
        except DoorError as error:
            context["tried"] = Tried(refusal=error.detail)
    return context | {"controls": Controls(seat, errors).all(fields, typed, "try.inputs.", "inputs.")}


Card("under-the-changes", "inventions/try_it.html", _try_it_card)
