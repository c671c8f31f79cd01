"""A house action in plain words, made from what it does and not from what its author says."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from games.engine.text.words import Titles, capitalised, listed
from games.inventions.house_actions.formula_descriptions import (
    Naming,
    amount_in_words,
    condition_in_words,
    loss_in_words,
)
from games.language.describe.grammar import spaced
from games.language.periods import how_often

# The definitions import Django, which this module must not.
if TYPE_CHECKING:
    from games.inventions.house_actions.definitions import Effect, HouseAction

POSSESSIVES = {"actor": "their", "target": "the target's", "game": "the game's"}
NUMBER = r"([0-9]+(?:\.[0-9]+)?)"


def setting_in_words(house_action: HouseAction, titles: Titles) -> str:
    return f'"{house_action.title}". {action_in_words(house_action, titles)}'


def action_in_words(house_action: HouseAction, titles: Titles) -> str:
    words = _clerks_action(house_action, titles) if house_action.is_clerks else _members_action(house_action, titles)
    if house_action.every:
        words = f"{how_often(house_action.every)}, {words}"
    return capitalised(words)


def _clerks_action(house_action: HouseAction, titles: Titles) -> str:
    words = "for each active member"
    if house_action.when:
        words += f", if {condition_in_words(house_action.when, Naming(house_action.given_names, titles))}"
    return f"{words}, the clerk {_steps(house_action, titles)}."


def _members_action(house_action: HouseAction, titles: Titles) -> str:
    who = "a member"
    if house_action.office:
        who = f"whoever holds the office of {spaced(house_action.office)}"
    if purchase := _as_a_purchase(house_action, titles):
        return f"{who} may {purchase}."
    words = f"{who} may {_what_they_choose(house_action)}"
    if house_action.when:
        words += f", if {condition_in_words(house_action.when, Naming(house_action.given_names, titles))}"
    return f"{words}. The clerk then {_steps(house_action, titles)}."


def _what_they_choose(house_action: HouseAction) -> str:
    choices = [f"a number (the {spaced(name)})" for name in house_action.number_inputs]
    if house_action.has_target:
        choices.insert(0, "another member (the target)")
    return f"choose {listed(choices)}" if choices else "do this"


def _steps(house_action: HouseAction, titles: Titles) -> str:
    naming = Naming(house_action.given_names, titles)
    steps = [_effect_in_words(effect, naming) for effect in house_action.effects]
    if house_action.dice:
        steps.insert(0, f"rolls {house_action.dice}")
    if len(steps) <= 2:
        return ", and ".join(steps)
    return f"{'; '.join(steps[:-1])}; and {steps[-1]}"


def _effect_in_words(effect: Effect, naming: Naming) -> str:
    change = _change_in_words(effect, naming)
    if effect.if_:
        return f"{change} if {condition_in_words(effect.if_, naming)}"
    return change


def _change_in_words(effect: Effect, naming: Naming) -> str:
    tracker = f"{POSSESSIVES[effect.whose.value]} {naming.titles[effect.tracker]}"
    if effect.add:
        if loss := loss_in_words(effect.add, naming):
            return f"takes {loss} from {tracker}"
        return f"adds {amount_in_words(effect.add, naming)} to {tracker}"
    if effect.set:
        return f"sets {tracker} to {amount_in_words(effect.set, naming)}"
    if effect.give:
        return f'puts "{effect.give}" in {tracker}'
    return f'takes "{effect.take}" out of {tracker}'


def _as_a_purchase(house_action: HouseAction, titles: Titles) -> str | None:
    """Buying some number of a thing at a fixed price is the commonest action, so it has a shorter wording."""
    if not _could_be_a_purchase(house_action):
        return None
    [count] = house_action.number_inputs
    first, second = house_action.effects
    for goods, money in ((first, second), (second, first)):
        price = _unit_price(money, count)
        if price and str(goods.add) == count:
            limit = _purchase_limit(house_action, goods, count, titles)
            return f"buy {titles[goods.tracker]} at {price} {titles[money.tracker]} each{limit}"
    return None


def _could_be_a_purchase(house_action: HouseAction) -> bool:
    """A purchase asks for one number, and always adds to two of the actor's own trackers."""
    if house_action.dice or house_action.has_target:
        return False
    if len(house_action.number_inputs) != 1 or len(house_action.effects) != 2:
        return False
    return all(effect.add and not effect.if_ and effect.is_on_actor for effect in house_action.effects)


def _unit_price(money: Effect, count: str) -> str | None:
    """Finds the 3 in `-3 * count` or `-count * 3`."""
    formula = str(money.add).replace(" ", "")
    found = re.fullmatch(rf"-{NUMBER}\*{count}", formula) or re.fullmatch(rf"-{count}\*{NUMBER}", formula)
    return found[1] if found else None


def _purchase_limit(house_action: HouseAction, goods: Effect, count: str, titles: Titles) -> str:
    """The condition `hats + count <= 5` is said as "up to 5", and any other in full."""
    if house_action.when is None:
        return ""
    condition = house_action.when.text.replace(" ", "")
    most = re.fullmatch(rf"{goods.tracker}\+{count}<={NUMBER}", condition)
    if most:
        return f", up to {most[1]}"
    return f", if {condition_in_words(house_action.when, Naming([count], titles))}"
