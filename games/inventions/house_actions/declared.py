"""A house action that a setting `action.<name>` declares."""

import copy
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

from rest_framework.exceptions import ValidationError

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.models import Member
from games.engine.schema.annotations import Ask, field_for
from games.engine.schema.fields import StrictSerializer
from games.engine.schema.references import looked_up_in
from games.engine.settings.definitions import Settings
from games.engine.settings.descriptions import DESCRIBERS
from games.engine.text.words import listed
from games.inventions.house_actions import as_statements, formula_descriptions
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, TARGET, HouseAction
from games.inventions.house_actions.descriptions import action_in_words, setting_in_words
from games.inventions.house_actions.playable import Chooser, Chosen, Playable
from games.inventions.house_actions.validation import Declarations, reaches_a_secret
from games.inventions.house_actions.waits import Wait
from games.language import tree
from games.language.describe.grammar import spaced, with_its_verb
from games.ledger import amounts
from games.ledger.declarations.trackers import titles_in
from games.scripts import runs
from games.scripts.extensions import ADDITIONS, Addition
from games.scripts.world.draft import Cause, Dealer

DESCRIBERS[HouseAction] = lambda house_action, settings: setting_in_words(house_action, titles_in(settings))
ADDITIONS["house actions"] = Addition(
    HOUSE_ACTIONS, lambda settings: {"taken": frozenset(settings.all_of(HOUSE_ACTIONS))}
)

Target = Annotated[Member, Ask(options=lambda seat: seat.game.members.current().exclude(name=seat.name))]
Quantity = Annotated[int, Ask(least=1, help="A whole number, from 1.")]


class Declared(Playable):
    def __init__(self, settings: Settings, name: str, house_action: HouseAction) -> None:
        self.settings = settings
        self.name = name
        self.house_action = house_action
        self.title = house_action.title
        self.rule = settings.rule(HOUSE_ACTIONS[name])
        self.office = house_action.office
        self.is_clerks = house_action.is_clerks
        self.wait = Wait(name, None if self.is_clerks else house_action.every)

    @cached_property
    def why_stopped(self) -> str | None:
        return Declarations(self.settings).why_stopped(self.name)

    @property
    def description(self) -> str:
        return action_in_words(self.house_action, titles_in(self.settings))

    @property
    def reaches_a_secret(self) -> bool:
        return reaches_a_secret(self.settings, self.house_action)

    def _reading(self, chooser: Chooser, member: Member, chosen: Chosen) -> as_statements.Reading:
        target = chosen.values.get(TARGET)
        reading = as_statements.values_before(chooser.reader.values, self.house_action.names_read, member, target)
        return reading | {name: Fraction(value) for name, value in chosen.values.items() if name != TARGET}

    @property
    def has_conditions(self) -> bool:
        when = self.house_action.when
        if when is None:
            return False
        return not any(name in self.house_action.number_inputs or name.startswith(f"{TARGET}_") for name in when.names)

    def unmet(self, chooser: Chooser) -> Refusal | None:
        when = self.house_action.when
        if when is None or not self.has_conditions or chooser.member is None:
            return None
        reading = as_statements.values_before(chooser.reader.values, when.names, chooser.member)
        work = as_statements.running((tree.Return(0, when.root),), reading, chooser.member)
        outcome = runs.try_out(chooser.reader, Cause(self.title, self.rule), work, chooser.budget, has_secrets=True)
        if chooser.is_spent:
            return None
        return outcome.refusal or (None if outcome.value else self._condition_not_met(reading))

    def _condition_not_met(self, reading: as_statements.Reading) -> Refusal:
        when = self.house_action.when
        assert when is not None  # noqa: S101
        naming = formula_descriptions.Naming(self.house_action.number_inputs, titles_in(self.settings))
        detail = f'A member can do "{self.title}" only if {formula_descriptions.condition_in_words(when, naming)}.'
        facts = []
        for each in sorted(when.names & reading.keys()):
            facts.append(
                f"{with_its_verb(formula_descriptions.name_in_words(each, naming))} {amounts.figures(reading[each])}"
            )
        if facts:
            detail += f" Here {listed(facts)}."
        return self.refusal(detail, "condition_not_met")

    @property
    def needs_a_choice(self) -> bool:
        return self.house_action.has_target

    def nothing_to_choose(self, chooser: Chooser) -> Refusal | None:
        if self.needs_a_choice and chooser.member and len(chooser.reader.members) == 1:
            return self._empty_menu(TARGET)
        return None

    def _serializer(self) -> StrictSerializer:
        declared = {TARGET: field_for(Target, name=TARGET)} if self.house_action.has_target else {}
        declared |= {name: field_for(Quantity, name=spaced(name)) for name in self.house_action.number_inputs}
        # Not as attributes, which an input called `data` or `errors` would collide with.
        made = type("InputsSerializer", (StrictSerializer,), {"get_fields": lambda _: copy.deepcopy(declared)})
        serializer: StrictSerializer = made(label="Inputs")
        return serializer

    def inputs(self, chooser: Chooser) -> StrictSerializer | None:
        return self._serializer() if self.house_action.inputs else None

    def choose(self, chooser: Chooser, given: Any, post: int | None = None) -> Chosen:
        serializer = self._serializer()
        try:
            with looked_up_in(chooser.seat.game):
                read = serializer.to_internal_value(given or {})
        except ValidationError as error:
            raise Malformed.of(error, "inputs") from None
        target = read.get(TARGET)
        numbers = ", ".join(f"{spaced(name)} {number}" for name, number in read.items() if name != TARGET)
        headline = (f" on {target}" if target else "") + (f" ({numbers})" if numbers else "")
        return Chosen(read, dict(serializer.to_representation(read)), headline)

    def work(self, chooser: Chooser, member: Member, chosen: Chosen) -> tuple[Cause, runs.Work]:
        target = chosen.values.get(TARGET)
        if target and (target == member or not target.is_member):
            raise self.refusal("The target must be another member.", "not_another_member")
        statements = as_statements.statements_of(self.house_action, chooser.reader.values.trackers)
        work = as_statements.running(statements, self._reading(chooser, member, chosen), member, target)
        return as_statements.cause_of(self.settings, self.name, member, statements), work

    def dealer(self, turn: Turn, cause: Cause) -> Dealer:
        return as_statements.Thrower(turn, cause)

    def roll_in(self, chooser: Chooser, chosen: Chosen, outcome: runs.Outcome) -> int | None:
        if outcome.value is False and chooser.member:
            raise self._condition_not_met(self._reading(chooser, chooser.member, chosen))
        roll: int | None = outcome.value
        return roll
