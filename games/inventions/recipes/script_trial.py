"""Try it: one function of a proposal's scripts, run against the game as it stands. Nothing is kept, and nothing is drawn."""

import copy
from dataclasses import dataclass, field
from typing import Any

from games.engine.actions import rate_limits
from games.engine.errors import DoorError, Malformed, Refusal, error_messages
from games.engine.models import Game, Member
from games.engine.schema.annotations import AnyField
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import Settings
from games.language import tree
from games.language.errors import did_you_mean
from games.language.run import library
from games.language.run.budget import Budget
from games.language.run.values import weight
from games.language.types import MEMBER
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
WITHOUT_SECRETS = "It was tried as if the game had no secret things."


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
        self.reader = GameReader(as_amended, game.now(), member, has_secrets=False)
        self.member = member
        program = self.reader.program
        function = program.findings.function(name)
        if function is None and (unread := sorted(program.mistakes.keys() - program.scripts.keys())):
            raise Malformed.at("function", message=f"Mend {unread[0]} first. {program.mistakes[unread[0]][0]}")
        if function is None:
            hint = did_you_mean(name, [each.name for each in program.functions])
            raise Malformed.at("function", message=f"No script has a function called {for_message(name)}.{hint}")
        if name in program.stopped:
            raise Malformed.at("function", message=f"Mend it first. {program.stopped[name]}")
        if any(program.findings.types[each].name == "table" for each in function.parameters):
            message = "It takes a table, which cannot be typed in. Try a function that calls it."
            raise Malformed.at("function", message=message)
        self.function = function
        self.budget = Budget()
        self.inputs = Inputs(self.reader, self.budget, function, member)

    @property
    def _is_about_a_member(self) -> bool:
        """A trigger has no `me`, so whoever it is tried as stands for its event's member."""
        is_a_trigger = any(isinstance(each, tree.When) for each in self.function.occasions)
        return is_a_trigger and "member" in self.inputs.takes(MEMBER.name)

    @property
    def fields(self) -> dict[str, AnyField]:
        """Those that a form must ask for. Raises a Refusal."""
        for name in self.inputs.parameters:
            self.inputs.options(name)
        fields = dict(self.inputs.serializer.fields)
        if self._is_about_a_member:
            del fields["member"]
        return fields

    def run(self, given: Any) -> Tried:
        """Raises Malformed."""
        if self._is_about_a_member and not (given or {}).get("member"):
            given = (given or {}) | {"member": self.member.name}
        try:
            values = self.inputs.read(given)
        except Refusal as refusal:
            return Tried(refusal=refusal.detail)
        if any(each.name == "me" for each in self.function.parameters):
            values["me"] = member_ref(self.member)
        is_unrefusable = any(isinstance(each, tree.When | tree.Every) for each in self.function.occasions)
        work = runs.calling(self.function.name, [], values)
        outcome = runs.try_out(self.reader, self.inputs.cause, work, self.budget, can_refuse=not is_unrefusable)
        caveat = [WITHOUT_SECRETS] if self.inputs.cause.is_sealed else []
        if outcome.refusal:
            return Tried(refusal=" ".join([outcome.refusal.detail, *caveat]))
        lines = caveat + outcome.in_words[:LINES_SHOWN]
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
    is_asked = "try" in data
    errors = []
    try:
        trial = Trial(seat.game, settings, context["function"], member)
        fields = trial.fields
    except DoorError as error:
        return context | {"tried": Tried(refusal=error.for_players) if is_asked else None}
    typed = form_data.read_form(fields, data, "try.inputs.")
    if is_asked:
        try:
            rate_limits.PREVIEWS.spend(seat.own.user_id)
            context["tried"] = trial.run(typed)
        except Malformed as error:
            # Nobody is at fault for leaving empty what they had not been shown.
            context["has_new_inputs"] = data.get("try.shown") != " ".join(fields)
            errors = [] if context["has_new_inputs"] else error_messages(error.errors)
        except DoorError as error:
            context["tried"] = Tried(refusal=error.detail)
    context["shown"] = " ".join(fields)
    return context | {"controls": Controls(seat, errors).all(fields, typed, "try.inputs.", "inputs.")}


Card("under-the-changes", "inventions/try_it.html", _try_it_card)
