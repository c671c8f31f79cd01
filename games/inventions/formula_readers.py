"""How a rule's page reads out the settings that are formulas about a member."""

from games.engine.settings.definitions import Settings
from games.engine.settings.descriptions import FORMULA_READERS
from games.inventions.house_actions.formula_descriptions import Naming, amount_in_words, condition_in_words
from games.language.formulas import Formula
from games.ledger.declarations.trackers import TURN_PART, titles_in
from games.ledger.life_cycle import victory
from games.proposals.settings import STRENGTH


def _condition(formula: Formula, settings: Settings) -> str:
    return condition_in_words(formula, Naming((), titles_in(settings)))


def _amount(formula: Formula, settings: Settings) -> str:
    return amount_in_words(formula, Naming((), titles_in(settings)))


FORMULA_READERS[victory.WHEN] = _condition
FORMULA_READERS[victory.RANK] = _amount
FORMULA_READERS[TURN_PART] = _amount
FORMULA_READERS[STRENGTH] = _amount
