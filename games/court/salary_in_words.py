"""The formula for a judge's pay, as a rule's page reads it out."""

from games.court.settings import SALARY
from games.engine.settings.definitions import Settings
from games.engine.settings.descriptions import FORMULA_READERS
from games.language.describe.calls import CallPhraser
from games.language.describe.phrases import Naming
from games.language.formulas import NO_SCRIPTS, Formula

WORDS = {
    "appealed": "(1 if it was appealed, or else 0)",
    "reversed": "(1 if an appeal reversed it, or else 0)",
    "members": "the number of members",
    "me": "the judge",
}


def salary_in_words(formula: Formula, _: Settings) -> str:
    return CallPhraser(NO_SCRIPTS, Naming(WORDS)).value(formula.root)


FORMULA_READERS[SALARY] = salary_in_words
