"""A formula about a member in plain words, with its flat names called by their trackers' titles."""

from collections.abc import Collection
from dataclasses import dataclass

from games.engine.text.words import Titles
from games.language.describe import phrases
from games.language.describe.calls import CallPhraser
from games.language.describe.flat_names import tracker_in_words
from games.language.describe.grammar import spaced
from games.language.formulas import NO_SCRIPTS, Formula
from games.language.vocabulary import GAME_NAMES


@dataclass(frozen=True)
class Naming:
    # The names that belong to no tracker: a house action's inputs, and its roll.
    given: Collection[str]
    titles: Titles


def name_in_words(name: str, naming: Naming) -> str:
    if name in naming.given:
        return f"the {spaced(name)}"
    return tracker_in_words(name, naming.titles, "their")


def _is_the_languages_own(name: str) -> bool:
    """A name that begins with a capital is a kind of thing, or a script's constant."""
    return name in GAME_NAMES or name == "me" or name[0].isupper()


def _phraser(formula: Formula, naming: Naming) -> CallPhraser:
    flat = set(formula.names)
    if not formula.is_flat:
        flat = {name for name in flat if name in naming.titles or not _is_the_languages_own(name)}
    words = {name: name_in_words(name, naming) for name in flat}
    switches = {name: naming.titles[name] for name in flat & naming.titles.switches}
    return CallPhraser(NO_SCRIPTS, phrases.Naming(words, switches))


def condition_in_words(formula: Formula, naming: Naming) -> str:
    return _phraser(formula, naming).condition(formula.root)


def amount_in_words(formula: Formula, naming: Naming) -> str:
    return _phraser(formula, naming).value(formula.root)


def loss_in_words(formula: Formula, naming: Naming) -> str | None:
    """How much adding this formula takes away, or None unless it is written as a negative amount."""
    loss = phrases.without_its_minus(formula.root)
    return _phraser(formula, naming).value(loss) if loss else None


def negated(text: str) -> str:
    """A formula with its sign changed, in brackets only where it needs them."""
    try:
        root = Formula.parse(f"-{text}").root
    except ValueError:
        return f"-({text})"
    return f"-{text}" if phrases.without_its_minus(root) else f"-({text})"
