"""Carrying out a house action's effects for one member."""

from dataclasses import dataclass, field
from fractions import Fraction

from games.engine.models import Member
from games.inventions.dice.throws import throw
from games.inventions.house_actions.definitions import ROLL, Effect, HouseAction, Whose
from games.ledger import amounts
from games.ledger.store import Store
from games.ledger.values import Values

Reading = dict[str, Fraction]


def values_before(values: Values, names: frozenset[str], actor: Member, target: Member | None = None) -> Reading:
    reading = values.for_formula(actor, names)
    if target:
        theirs = {name.removeprefix("target_") for name in names if name.startswith("target_")}
        reading |= {f"target_{name}": value for name, value in values.for_formula(target, theirs).items()}
    return reading


@dataclass
class Performance:
    house_action: HouseAction
    rule: str | None
    actor: Member
    # All that the formulas read, from before any effect.
    reading: Reading
    target: Member | None = None
    roll: int | None = None
    changes: dict[Member | None, list[str]] = field(default_factory=dict)

    @property
    def is_allowed(self) -> bool:
        return self.house_action.when is None or self.house_action.when.holds(self.reading)

    def carry_out(self, store: Store) -> None:
        if self.house_action.dice:
            thrown_for = self.actor if self.house_action.is_clerks else None
            self.roll = sum(throw(store.turn, self.house_action.dice, thrown_for))
            self.reading[ROLL] = Fraction(self.roll)
        for effect in self.house_action.effects:
            if effect.if_ is None or effect.if_.holds(self.reading):
                holder = {Whose.ACTOR: self.actor, Whose.TARGET: self.target, Whose.GAME: None}[effect.whose]
                if change := self._apply(store, effect, holder):
                    self.changes.setdefault(holder, []).append(change)

    def _apply(self, store: Store, effect: Effect, holder: Member | None) -> str | None:
        """Gives the change in words, if there was one."""
        name = effect.tracker
        reason = self.house_action.title
        # No refusal may depend on a draw, and the clerk has nobody to refuse.
        stop = bool(self.house_action.dice) or self.house_action.is_clerks
        if effect.give:
            item = store.trackers[name].item(effect.give)
            given = store.give(holder, name, item, self.rule, reason, stop=stop)
            return f"{item} into {store.called(name)}" if given else None
        if effect.take:
            taken = store.take(holder, name, effect.take, self.rule, reason, stop=stop)
            # In the rule's own words, since the list's may be a player's.
            return f"{effect.take} out of {store.called(name)}" if taken else None
        formula = effect.set or effect.add
        amount = amounts.rounded(formula.value(self.reading) if formula else 0, store.trackers[name].places)
        if effect.set:
            amount -= store.count(holder, name)
        added = store.add_exactly(holder, name, amount, self.rule, reason, stop=stop)
        now = amounts.figures(store.count(holder, name))
        return f"{amounts.signed(added)} {store.called(name)} (now {now})" if added else None

    @property
    def lines(self) -> list[str]:
        return [f"{holder or 'The game'}: {', '.join(changes)}." for holder, changes in self.changes.items()]
