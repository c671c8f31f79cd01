"""The menus from which a recipe takes a currency or a kind of thing that the game has, or declares a new one."""

from fractions import Fraction
from typing import Any, cast

from games.engine.text.words import plain_number
from games.inventions.recipes.book.holdings import Holding, Number, Things, in_a_sentence, many_of
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import title_of
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import Code
from games.proposals.recipes.new_rule import NewRule
from games.state.kinds import KINDS

NEW_NUMBER = "new_number"
NEW_THING = "new_thing"
CURRENCIES = ("Coins", "Gems", "Shells", "Beans")
SCORES = ("Points", "Stars", "Merits")
GOODS = ("Hat", "Lantern", "Sword", "Map", "Drum", "Kite")
TROPHIES = ("Crown", "Goblet", "Medal")
# These say where a member stands on a board.
PLACES = ("x", "y")
# The name of one that is asked for under a choice which is not made.
UNDECLARED = Code("undeclared")


def title_in(name: str, stored: dict[str, Any]) -> str:
    return str(stored.get("title") or title_of(name, None))


def members_values(rule: NewRule, holds: str) -> dict[str, dict[str, Any]]:
    """The stored settings of the trackers of one type that each member has, by name."""
    found = {}
    for name, stored in rule.declared(TRACKERS.prefix).items():
        if stored.get("type", "number") == holds and stored.get("of") != "game":
            found[name] = stored
    return found


def numbers_in(rule: NewRule) -> dict[str, Number]:
    """By their settings' keys, with those that look most like money first."""
    values = members_values(rule, "number")
    found = {}
    for name in sorted(values, key=lambda name: (not values[name].get("transferable"), "listed" in values[name])):
        if name not in PLACES:
            found[TRACKERS[name].key] = _number(name, values[name])
    return found


def _number(name: str, stored: dict[str, Any]) -> Number:
    tracker = TRACKERS[name].load(stored)
    least = None if tracker.min is None else Code(plain_number(tracker.min))
    start = Code(amounts.figures(cast(Fraction, tracker.starting_value())))
    return Number(Code(name), title_in(name, stored), least, start)


def things_in(rule: NewRule) -> dict[str, Things]:
    """Secret kinds are left out, since these recipes say and refuse things in public."""
    found = {}
    for name, stored in rule.declared(KINDS.prefix).items():
        if not stored.get("secret"):
            found[KINDS[name].key] = Things(Code(name), title_in(name, stored), bool(stored.get("fields")))
    return found


def new_title(ask: Blanks, rule: NewRule, name: str, label: str, *examples: str, help: str = "") -> str:
    """For something that must be new."""
    title = ask.text(name, label, rule.free_title(*examples), help)
    if title.casefold() in rule.titles:
        ask.refuse(name, f"The game has something called {title} already. Choose another name.")
    return title


def declare_number(rule: NewRule, role: str, title: str, start: int, *, gifts: bool, debts: bool = False) -> Number:
    stored: dict[str, Any] = {"title": title, "start": start}
    words = f"Each member has {in_a_sentence(title)}, and starts with {start:,}."
    if debts:
        words += " A member can have fewer than none."
    else:
        stored["min"] = 0
    if gifts:
        stored["transferable"] = True
        words += f" Members may give one another {in_a_sentence(title)}."
    rule.defines(words)
    return _number(rule.declare(TRACKERS.prefix, role, stored), stored)


def declare_things(rule: NewRule, role: str, title: str, **more: Any) -> Things:
    stored = {"title": title, "transferable": True} | more
    gifts = ", and give them away" if stored["transferable"] else ""
    rule.defines(f"Members can own {many_of(title)}{gifts}.")
    return Things(rule.declare(KINDS.prefix, role, stored), title, bool(stored.get("fields")))


def _chosen(
    ask: Blanks,
    rule: NewRule,
    name: str,
    label: str,
    usual: str,
    *,
    numbers: tuple[str, ...] = (),
    things: tuple[str, ...] = (),
) -> Holding:
    """`numbers` and `things` are the titles to suggest for a new one. With none, that sort is not offered."""
    known: dict[str, Holding] = {}
    options = {}
    role = ask.path(name)
    if numbers:
        known |= numbers_in(rule)
    if things:
        known |= things_in(rule)
    for key, each in known.items():
        options[key] = each.title
    if numbers:
        options[NEW_NUMBER] = "This rule's own" if rule.has_had(TRACKERS.prefix, role) else "A new currency or score"
    if things:
        options[NEW_THING] = "This rule's own" if rule.has_had(KINDS.prefix, role) else "A new kind of thing"
    chosen = ask.menu(name, label, options, usual)
    naming = label if len(options) == 1 else "Its name"
    if numbers:
        known[NEW_NUMBER] = _new_number(ask.under(name, NEW_NUMBER), rule, name, naming, numbers)
    if things:
        known[NEW_THING] = _new_things(ask.under(name, NEW_THING), rule, name, naming, things)
    return known[chosen]


def _new_number(ask: Blanks, rule: NewRule, name: str, label: str, examples: tuple[str, ...]) -> Number:
    is_money = examples == CURRENCIES
    title = ask.text(f"{name}_number", label, rule.free_title(*examples))
    start = ask.whole(f"{name}_start", "Each member starts with", 10 if is_money else 0, least=0)
    if not ask.is_in_use:
        return Number(UNDECLARED, title, None, UNDECLARED)
    if not rule.has_had(TRACKERS.prefix, ask.path(name)):
        for each in numbers_in(rule).values():
            if each.title.casefold() == title.casefold():
                return each
    _check_is_new(ask, rule, f"{name}_number", title)
    ask.part(f"{name}_number").role = f"{TRACKERS.prefix}.{ask.path(name)}"
    return declare_number(rule, ask.path(name), title, start, gifts=is_money)


def _new_things(ask: Blanks, rule: NewRule, name: str, label: str, examples: tuple[str, ...]) -> Things:
    title = ask.text(f"{name}_thing", label, rule.free_title(*examples))
    if not ask.is_in_use:
        return Things(UNDECLARED, title)
    if not rule.has_had(KINDS.prefix, ask.path(name)):
        for each in things_in(rule).values():
            if each.many.casefold() == many_of(title).casefold():
                return each
    _check_is_new(ask, rule, f"{name}_thing", title)
    ask.part(f"{name}_thing").role = f"{KINDS.prefix}.{ask.path(name)}"
    return declare_things(rule, ask.path(name), title)


def _check_is_new(ask: Blanks, rule: NewRule, name: str, title: str) -> None:
    if title.casefold() in rule.titles:
        ask.refuse(name, f"The game has something else called {title}. Choose another name.")


def _likeliest(known: dict[str, Number] | dict[str, Things], titles: tuple[str, ...], otherwise: str) -> str:
    for key, each in known.items():
        if each.title in titles:
            return key
    return next(iter(known), otherwise)


def number(ask: Blanks, rule: NewRule, name: str, label: str, like: tuple[str, ...] = CURRENCIES) -> Number:
    chosen = _chosen(ask, rule, name, label, _likeliest(numbers_in(rule), like, NEW_NUMBER), numbers=like)
    return cast(Number, chosen)


def things(ask: Blanks, rule: NewRule, name: str, label: str, like: tuple[str, ...], *, is_new: bool = False) -> Things:
    """It begins as one of the game's kinds, unless there is none or it `is_new`."""
    usual = NEW_THING if is_new else _likeliest(things_in(rule), like, NEW_THING)
    return cast(Things, _chosen(ask, rule, name, label, usual, things=like))


def anything(ask: Blanks, rule: NewRule, name: str, label: str, like: tuple[str, ...] = CURRENCIES) -> Holding:
    """It begins as one of the game's numbers."""
    return _chosen(ask, rule, name, label, _likeliest(numbers_in(rule), like, NEW_NUMBER), numbers=like, things=GOODS)


def goods(ask: Blanks, rule: NewRule, name: str, label: str, like: tuple[str, ...] = GOODS) -> Holding:
    """It begins as a new kind of thing."""
    return _chosen(ask, rule, name, label, NEW_THING, numbers=SCORES, things=like)


def some(
    ask: Blanks, rule: NewRule, name: str, label: str, example: int, like: tuple[str, ...] = CURRENCIES, least: int = 1
) -> tuple[int, Holding]:
    """An amount of anything, asked for as it is said: 3, and then coins."""
    ask = ask.on_one_line()
    amount = ask.whole(name, label, example, least=least)
    holding = anything(ask, rule, f"{name}_of", "Of what", like)
    if amount > holding.most:
        ask.refuse(name, f"This can be {holding.most} at the most, since each is a thing of its own.")
    return amount, holding
