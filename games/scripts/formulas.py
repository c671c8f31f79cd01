"""Formulas that read the game or call its scripts' functions. A flat one needs none of this."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction

from games.engine.actions.turn import Turn
from games.engine.events import Finishing
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.schema.annotations import ask_of
from games.engine.schema.fields import FormulaField
from games.engine.settings.definitions import SETTINGS, Setting, Settings, settings_check
from games.language.check.scope import Findings
from games.language.check.secrets import reaches_a_secret
from games.language.errors import Fault, Stop
from games.language.formulas import Formula, Values
from games.language.run import values
from games.language.run.budget import Budget
from games.language.run.runner import Runner
from games.language.run.values import Ref, Value
from games.language.types import MEMBER, PROPOSAL
from games.ledger.declarations.trackers import formula_names
from games.ledger.reading.member_formulas import READERS_OF_THE_GAME
from games.scripts.events import ScriptFaulted
from games.scripts.programs import program_of
from games.scripts.world.draft import Cause, Draft
from games.scripts.world.player_words import member_ref
from games.scripts.world.reader import GameReader

SUBJECTS = {"me": MEMBER, "proposal": PROPOSAL}
ZERO = Formula.parse("0")


def _checked(formula: Formula, settings: Settings, flat_names: Collection[str], about: str | None) -> Findings:
    return formula.checked(program_of(settings), flat_names, {name: SUBJECTS[name] for name in (about or "").split()})


def fault_in(formula: Formula, settings: Settings, flat_names: Collection[str], about: str | None) -> str | None:
    """Why it could not be worked out under these settings, if it could not. `about` is as in `Ask`."""
    try:
        formula.check_names(flat_names)
        if not formula.is_flat:
            _checked(formula, settings, flat_names, about)
    except ValueError as error:
        return str(error)
    return None


def can_read_a_secret(formula: Formula, settings: Settings, flat_names: Collection[str], about: str | None) -> bool:
    if formula.is_flat or not program_of(settings).vocabulary.secret:
        return False
    try:
        findings = _checked(formula, settings, flat_names, about)
    except ValueError:
        # It will fault before it reads anything.
        return False
    return reaches_a_secret(findings, formula.root)


def names_for(setting: Setting[Formula], settings: Settings) -> tuple[Collection[str], str | None]:
    """Its flat names, and what else it is about. One with no names of its own is about a member."""
    ask = ask_of(setting.field)
    return (formula_names(settings), ask.about or "me") if ask.names is None else (ask.names, ask.about)


@settings_check
def _formulas_can_be_worked_out(settings: Settings) -> Iterator[tuple[str, str]]:
    for key in settings.stored:
        setting = SETTINGS.get(key)
        if not setting or not isinstance(setting.field, FormulaField) or settings[setting].is_flat:
            continue
        if fault := fault_in(settings[setting], settings, *names_for(setting, settings)):
            yield key, fault


class FormulaInGame:
    """However often it is worked out, it reads the game once and has one budget.

    It gives its fallback after a fault, and in a rehearsal if it can read a secret.
    """

    def __init__(
        self,
        game: Game,
        label: str,
        rule: str | None,
        formula: Formula,
        fallback: Formula,
        reader: GameReader | None = None,
    ) -> None:
        self.game = game
        self.label = label
        self.formula = formula
        self.fallback = fallback
        reader = reader or GameReader(game, game.settling_at or game.now())
        self.draft = Draft(reader, Cause(label, rule), Budget(), can_refuse=False)
        self._is_checked = False

    def value(self, subjects: Mapping[str, Value], flat: Values) -> Fraction:
        if self.game.is_rehearsing and can_read_a_secret(self.formula, self.game.settings, flat, " ".join(subjects)):
            return self.fallback.value(flat)
        program = self.draft.reader.program
        names = dict(subjects) | {name: values.saturated(value) for name, value in flat.items()}
        steps_before = self.draft.budget.steps
        try:
            if not self._is_checked:
                # What it names may have been repealed since it was adopted.
                self.formula.checked(program, flat, {name: SUBJECTS[name] for name in subjects})
                self._is_checked = True
            runner = Runner(program.findings, self.draft, self.draft.budget, values.saturated)
            return Fraction(values.as_number(runner.value(self.formula.root, names)))
        except (Stop, ValueError) as error:
            reason = str(error) if isinstance(error, Fault | ValueError) else "A require in it has failed."
            instead = f'The formula for "{self.label}" could not be worked out, so the clerk went by {self.fallback}.'
            self.game.formula_faults[f"{instead} {reason}"] = self.draft.cause.rule
            return self.fallback.value(flat)
        finally:
            self.game.formula_steps += self.draft.budget.steps - steps_before


def in_game(
    game: Game, terms: Settings, setting: Setting[Formula], fallback: Formula = ZERO, **subjects: Ref | None
) -> Formula:
    """The formula that these terms give the setting, ready to be worked out in the game as it stands."""
    formula = terms[setting]
    if formula.is_flat:
        return formula
    bound = FormulaInGame(game, setting.label, terms.rule(setting), formula, fallback)
    return dataclasses.replace(formula, in_game=lambda flat: bound.value(subjects, flat))


@READERS_OF_THE_GAME.add
def _for_each_member(
    game: Game, setting: Setting[Formula], formula: Formula
) -> Callable[[Member, Mapping[str, Fraction]], Fraction]:
    bound = FormulaInGame(game, setting.label, game.settings.rule(setting), formula, ZERO)
    return lambda member, flat: bound.value({"me": member_ref(member)}, flat)


@on(Finishing, order=1)
def report_faults(turn: Turn, _: Finishing) -> None:
    faults = turn.game.formula_faults
    if turn.posts:
        for fault, rule in faults.items():
            turn.note(f"{fault} See rule {rule}.")
            turn.emit(ScriptFaulted(rule))
    faults.clear()
