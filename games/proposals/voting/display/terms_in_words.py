"""The formulas that decide a vote, as sentences with that vote's own numbers filled in."""

import contextlib
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.engine.settings.definitions import Setting, Settings
from games.engine.settings.descriptions import FORMULA_READERS
from games.language import tree
from games.language.describe import grammar, outline
from games.language.describe.calls import CallPhraser
from games.language.describe.flat_names import tracker_in_words
from games.language.describe.phrases import Naming
from games.language.formulas import NO_SCRIPTS, Formula
from games.ledger import amounts
from games.ledger.declarations.trackers import formula_names, titles_in
from games.ledger.declarations.value_types import SwitchValue, Value, value_in_words
from games.proposals.settings import (
    ALSO_NEEDS,
    CLOSES_EARLY_WHEN,
    FOR_ADOPTION,
    FOR_DEFEAT,
    FOR_OPPOSING,
    FOR_PROPOSING,
    PASSES_WHEN,
    QUORUM,
    STRENGTH,
    TRANSMUTES_WHEN,
)
from games.proposals.voting import tally
from games.scripts.formulas import SUBJECTS
from games.scripts.programs import program_of

TALLY_WORDS = {
    "yes": "the yes votes",
    "no": "the no votes",
    "abstain": "the abstentions",
    "ballots": "the ballots",
    "members": "the members",
    "active": "the active members",
    "active_yes": "the active members' yes votes",
    "active_no": "the active members' no votes",
    "hours_open": "its voting hours",
    "number": "its number",
    "circuit": "the circuit",
    "to_mutable": "(1 if it makes a rule mutable, or else 0)",
}
SHARES = {(1, 2): "half", (1, 3): "a third", (2, 3): "two thirds", (1, 4): "a quarter", (3, 4): "three quarters"}


@dataclass(frozen=True)
class Term:
    """One sentence about a vote: its lead, such as "It passes when", and then its words."""

    lead: str
    words: str
    formula: Formula
    rule: str | None
    # The read-back of the scripts' functions that it calls, if it calls any.
    functions: str


class TermPhraser(CallPhraser):
    """Puts its value after each name of the tally and each field of the proposal, where that is known."""

    tallied: Mapping[str, str]
    fields: Mapping[str, Value]

    def value(self, node: tree.Expression) -> str:
        match node:
            case tree.Arithmetic(sign="*", left=tree.Arithmetic(sign="/") as part) if share := _share_in_words(part):
                return f"{share} of {self.term(node.right)}"
            case tree.Arithmetic(left=tree.Name(name="yes"), sign="+", right=tree.Name(name="no")):
                counts = f" ({self.tallied['yes']} + {self.tallied['no']})" if self.tallied else ""
                return f"the yes and no votes{counts}"
            case tree.Name(name=name) if name in self.tallied:
                return f"{self._bare(node)} ({self.tallied[name]})"
            case tree.Attribute(of=tree.Name(name="proposal"), name=name) if name in self.fields:
                return f"{self._bare(node)} ({value_in_words(self.fields[name])})"
        return self._bare(node)

    def term(self, node: tree.Expression) -> str:
        match node:
            case tree.Arithmetic(left=tree.Name(name="yes"), sign="+", right=tree.Name(name="no")):
                return self.value(node)
        return super().term(node)

    def _bare(self, node: tree.Expression) -> str:
        match node:
            case tree.Attribute(of=tree.Name(name="proposal")):
                return f"its {_mid_sentence(self.title(node))}"
        return super().value(node)

    def _subject(self, node: tree.Expression) -> str:
        if isinstance(node, tree.Name | tree.Attribute):
            return f"{self.value(node)} {'are' if grammar.is_plural(self._bare(node)) else 'is'}"
        return super()._subject(node)

    def _compared(self, left: tree.Expression, sign: str, right: tree.Expression) -> str:
        """The yes votes are never the members, though they can be as many."""
        if sign in ("==", "!=") and isinstance(right, tree.Name) and grammar.is_plural(TALLY_WORDS.get(right.name, "")):
            return f"{self._subject(left)}{' not' if sign == '!=' else ''} as many as {self.value(right)}"
        return super()._compared(left, sign, right)

    def _truth_of(self, node: tree.Expression, *, negated: bool) -> str:
        match node:
            case tree.Name(name="to_mutable"):
                return "it makes no rule mutable" if negated else "it makes a rule mutable"
            case tree.Attribute(of=tree.Name(name="proposal"), name=name) if name in self.fields:
                return f"{super()._truth_of(node, negated=negated)}{self._switch(name)}"
        return super()._truth_of(node, negated=negated)

    def _switch(self, name: str) -> str:
        value = self.fields[name]
        if isinstance(value, SwitchValue):
            return " (it is)" if value.is_on else " (it is not)"
        return ""


class TermWriter:
    """For one proposal, or with no `counted` and no `fields`, for any. `settings` are those in force."""

    def __init__(
        self, settings: Settings, counted: tally.Tally | None = None, fields: Mapping[str, Value] | None = None
    ) -> None:
        self.settings = settings
        self.fields = fields or {}
        self.tallied = _figures(counted) if counted else {}

    def term(self, lead: str, terms: Settings, setting: Setting[Formula]) -> Term:
        formula = terms[setting]
        if setting is STRENGTH:
            titles = titles_in(self.settings)
            words = {name: tracker_in_words(name, titles, "the voter's") for name in formula_names(self.settings)}
            phraser = self._phraser(formula, words, ("me", "proposal"), {})
            sentence = phraser.value(formula.root)
        else:
            phraser = self._phraser(formula, TALLY_WORDS, ("proposal",), self.tallied)
            sentence = phraser.condition(formula.root)
        return Term(lead, sentence, formula, terms.rule(setting), self._functions(formula))

    def in_general(self, formula: Formula, *, is_a_condition: bool) -> str:
        phraser = self._phraser(formula, TALLY_WORDS, ("proposal",), {})
        return phraser.condition(formula.root) if is_a_condition else phraser.value(formula.root)

    def _phraser(
        self, formula: Formula, flat: Mapping[str, str], subjects: Collection[str], tallied: Mapping[str, str]
    ) -> TermPhraser:
        findings = NO_SCRIPTS
        if not formula.is_flat:
            # What it names may have been repealed, and it is then read by its bare names.
            with contextlib.suppress(ValueError):
                findings = formula.checked(program_of(self.settings), flat, {name: SUBJECTS[name] for name in subjects})
        phraser = TermPhraser(findings, Naming({"me": "the voter", **flat}))
        phraser.tallied = tallied
        phraser.fields = self.fields
        return phraser

    def _functions(self, formula: Formula) -> str:
        if formula.is_flat:
            return ""
        program = program_of(self.settings)
        names = [node.name for node, _ in tree.walk(formula.root) if isinstance(node, tree.Call | tree.Name)]
        own = [name for name in dict.fromkeys(names) if name in program.findings.declarations]
        return "\n".join(outline.as_text(outline.outline_with_callees(program, name)) for name in own)


def _share_in_words(division: tree.Arithmetic) -> str | None:
    match division.left, division.right:
        case tree.Literal(value=int(above)), tree.Literal(value=int(below)):
            return SHARES.get((above, below))
    return None


def _mid_sentence(title: str) -> str:
    """Only a capital that begins a sentence is dropped, and not those of "Royal Assent" or "AI"."""
    return title.lower() if title == title.capitalize() else title


def _figures(counted: tally.Tally) -> dict[str, str]:
    figures = {name: amounts.figures(amounts.rounded(value, 2)) for name, value in vars(counted).items()}
    figures["hours_open"] = str(math.floor(counted.hours_open))
    return figures


def condition_in_words(formula: Formula, settings: Settings) -> str:
    return TermWriter(settings).in_general(formula, is_a_condition=True)


def amount_in_words(formula: Formula, settings: Settings) -> str:
    return TermWriter(settings).in_general(formula, is_a_condition=False)


for _setting in (PASSES_WHEN, TRANSMUTES_WHEN, ALSO_NEEDS, QUORUM, CLOSES_EARLY_WHEN):
    FORMULA_READERS[_setting] = condition_in_words
for _setting in (FOR_PROPOSING, FOR_ADOPTION, FOR_DEFEAT, FOR_OPPOSING):
    FORMULA_READERS[_setting] = amount_in_words
