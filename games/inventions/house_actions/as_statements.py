"""A house action's setting as statements of the script language, which is what runs it.

The setting stays stored as it was written, since posts' hashes cover it.
"""

from collections.abc import Mapping
from fractions import Fraction

from games.engine.actions.turn import Turn
from games.engine.models import Member
from games.engine.settings.definitions import Settings
from games.inventions.dice.throws import throw
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, ROLL, Effect, HouseAction
from games.inventions.house_actions.validation import reaches_a_secret
from games.language import tree
from games.language.dice import Dice
from games.language.program import texts_in
from games.language.run import values
from games.language.run.runner import Runner
from games.language.run.values import GAME, Value
from games.ledger.declarations.trackers import Tracker
from games.ledger.reading.values import Values
from games.scripts.runs import Work
from games.scripts.world.draft import Cause, Draft
from games.scripts.world.player_words import member_ref
from games.scripts.world.posts import TurnDealer

Reading = dict[str, Fraction]
# They have no line that an author could look at.
LINE = 0


def values_before(held: Values, names: frozenset[str], actor: Member, target: Member | None = None) -> Reading:
    """The flat names that its formulas read."""
    reading = held.for_formula(actor, names)
    if target:
        theirs = {name.removeprefix("target_") for name in names if name.startswith("target_")}
        reading |= {f"target_{name}": value for name, value in held.for_formula(target, theirs).items()}
    return reading


def _own(name: str) -> tree.Name:
    """No tracker or input can have a name that begins so."""
    return tree.Name(LINE, f"#{name}")


def statements_of(house_action: HouseAction, trackers: Mapping[str, Tracker]) -> tree.Block:
    """They give False if its condition is not met, and otherwise its roll, or None if it has no dice."""
    statements: list[tree.Statement] = []
    if house_action.when:
        unmet = tree.Not(LINE, house_action.when.root)
        statements.append(tree.If(LINE, ((unmet, (tree.Return(LINE, tree.Literal(LINE, value=False)),)),)))
    roll = tree.Name(LINE, ROLL) if house_action.dice else None
    if roll:
        statements.append(
            tree.Assignment(LINE, roll, tree.Call(LINE, "roll", (tree.Literal(LINE, str(house_action.dice)),)))
        )
    # Every formula reads the values from before the action, so all are worked out before any effect.
    changes = []
    for place, effect in enumerate(house_action.effects):
        applies, amount = _own(f"if {place}"), _own(f"amount {place}")
        statements.append(
            tree.Assignment(LINE, applies, effect.if_.root if effect.if_ else tree.Literal(LINE, value=True))
        )
        if formula := effect.add or effect.set:
            rounded = tree.Call(LINE, "round", (formula.root, tree.Literal(LINE, trackers[effect.tracker].places)))
            statements.append(tree.If(LINE, ((applies, (tree.Assignment(LINE, amount, rounded),)),)))
        changes.append(tree.If(LINE, ((applies, (_change(effect, amount),)),)))
    return (*statements, *changes, tree.Return(LINE, roll))


def _change(effect: Effect, amount: tree.Name) -> tree.Statement:
    value = tree.Attribute(LINE, _own(effect.whose.value), effect.tracker)
    if effect.add or effect.set:
        return tree.Assignment(LINE, value, amount, "+" if effect.add else "")
    method = "append" if effect.give else "remove"
    return tree.Do(LINE, tree.MethodCall(LINE, value, method, (tree.Literal(LINE, effect.give or effect.take),)))


def cause_of(settings: Settings, name: str, actor: Member | None, statements: tree.Block) -> Cause:
    setting = HOUSE_ACTIONS[name]
    is_sealed = reaches_a_secret(settings, settings[setting])
    return Cause(settings[setting].title, settings.rule(setting), actor, texts_in(*statements), is_sealed)


def running(statements: tree.Block, reading: Reading, actor: Member, target: Member | None = None) -> Work:
    holders = {"#actor": member_ref(actor), "#target": member_ref(target), "#game": GAME, "me": member_ref(actor)}
    names: dict[str, Value] = holders | {name: values.saturated(value) for name, value in reading.items()}

    def work(draft: Draft) -> Value:
        return Runner(draft.reader.program.findings, draft, draft.budget, values.saturated).run(statements, dict(names))

    return work


class Thrower(TurnDealer):
    """Throws a house action's dice, and notes each. The clerk's are named after the member whom they are for."""

    def __init__(self, turn: Turn, cause: Cause, for_member: Member | None = None) -> None:
        super().__init__(turn, cause)
        self.for_member = for_member

    def roll(self, dice: Dice) -> int:
        return sum(throw(self.turn, dice, self.for_member))
