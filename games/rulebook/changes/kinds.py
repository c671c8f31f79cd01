"""The kinds of change to the rulebook, which a proposal or a keeper's correction can make."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, Literal

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.schema.annotations import Ask, Exact
from games.engine.text.words import capitalised
from games.rulebook.changes import amendment, instructions, rule_storage
from games.rulebook.changes.base import Adoption, ChangeKind, Trial
from games.rulebook.changes.draft_rulebook import (
    DraftRule,
    DraftRulebook,
    Manners,
    Outcome,
    TargetRule,
    WorkLimitReached,
)
from games.rulebook.changes.inputs import (
    Edits,
    Mutability,
    NewWords,
    Number,
    Precedence,
    RuleSettings,
    RuleText,
    RuleTitle,
    SettingsFit,
    check_words,
)
from games.rulebook.text.word_search import quoted


class RuleChange(ChangeKind):
    """A kind that does all its work in the draft of the rulebook."""

    changes_rules = True
    # The field at fault if the number that the change gives to a rule is taken.
    number_field = "number"

    def check(self, trial: Trial) -> None:
        """A mismatch or a full book is no fault here, since an earlier proposal may supply the words or the room."""
        problem = trial.outcome.problem
        match trial.outcome.fault:
            case "immutable":
                raise Refusal(problem, "immutable", self.asked["rule"])
            case "size":
                raise Malformed.at("changes", trial.position, message=problem)
            case "missing":
                raise Malformed.at("changes", trial.position, "rule", message=problem)
            case "taken":
                raise Malformed.at("changes", trial.position, self.number_field, message=problem)

    def try_on(self, book: DraftRulebook, target: TargetRule | None = None, manners: Manners | None = None) -> Outcome:
        try:
            return self.change_book(book, target, manners)
        except WorkLimitReached as limit:
            problem = f"The clerk can {limit} characters of the rules at one time, so split this up."
            return Outcome(problem=problem, fault="size")

    @abstractmethod
    def change_book(self, book: DraftRulebook, target: TargetRule | None, manners: Manners | None) -> Outcome: ...

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        """Nothing is left to do, since storing the draft has made the change."""
        return ""

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        cause = f"{rule_storage.CORRECTION} of {capitalised(adoption.proposal)}"
        return rule_storage.reverse(turn, adoption.steps, cause)


class OneRuleChange(RuleChange):
    """A kind that names one rule in force, in its field `rule`."""

    def change_book(self, book: DraftRulebook, target: TargetRule | None, manners: Manners | None) -> Outcome:
        rule = book.find(self.asked["rule"], target)
        if rule is None:
            return Outcome(problem=f"Rule {self.asked['rule']} is not in force.", fault="missing")
        return self.change_rule(book, rule, target, manners)

    @abstractmethod
    def change_rule(
        self, book: DraftRulebook, rule: DraftRule, target: TargetRule | None, manners: Manners | None
    ) -> Outcome: ...

    def describe(self) -> str:
        return f"{self.label} rule {self.asked['rule']}"

    def in_brief(self) -> str:
        return f"{self.label.lower()} rule {self.asked['rule']}"

    def in_full(self) -> str:
        return f"{self.label} Rule {self.asked['rule']}."

    def ballot_heading(self) -> str:
        return f"Rule {self.asked['rule']}"


class Enact(RuleChange):
    label = "Enact a new rule"
    ballot_type = "Enactment"
    makes_a_rule = True

    class Input:
        kind: Literal["enact"] = "enact"
        title: RuleTitle
        text: RuleText
        number: Annotated[Number | None, Ask(help="Leave it empty, and the clerk gives one.")] = None
        category: str | None = None
        precedence: Precedence = None
        settings: RuleSettings = None

    @property
    def needs_a_number(self) -> bool:
        return "number" not in self.asked

    def change_book(self, book: DraftRulebook, target: TargetRule | None, manners: Manners | None) -> Outcome:
        return book.enact(self.asked)

    def describe(self) -> str:
        return f"Enact a rule: {self.asked['title']}"

    def in_brief(self) -> str:
        return "enact a rule"

    def in_full(self) -> str:
        number = f" {self.asked['number']}" if self.asked.get("number") else ""
        paragraphs = [
            f'Enact a new rule{number}, titled "{self.asked["title"]}":',
            f'"{self.asked["text"]}"',
            *instructions.of_details(self.asked, "the new rule"),
        ]
        return "\n\n".join(paragraphs)

    def ballot_heading(self) -> str:
        return "A new rule"


class Amend(OneRuleChange):
    label = "Amend"
    ballot_type = "Amendment"
    edits_a_rule = True

    class Input:
        kind: Literal["amend"] = "amend"
        rule: Number
        title: RuleTitle | None = None
        text: Annotated[RuleText | None, Ask(help="The whole new text.")] = None
        edits: Edits = None
        category: Annotated[str | None, Ask(least=0)] = None
        precedence: Precedence = None
        settings: RuleSettings = None
        settings_fit: SettingsFit = None

        def __post_init__(self) -> None:
            if self.title or self.text or self.edits or self.settings or self.settings_fit:
                return
            if self.category is None and self.precedence is None:
                raise ValueError(f"This changes nothing in rule {self.rule}.")

    @property
    def looks_for_words(self) -> bool:
        return "edits" in self.asked

    @property
    def only_confirms(self) -> bool:
        return self.asked.keys() == {"kind", "rule", "settings_fit"}

    def change_rule(
        self, book: DraftRulebook, rule: DraftRule, target: TargetRule | None, manners: Manners | None
    ) -> Outcome:
        if self.only_confirms:
            return amendment.confirm(book, rule)
        return amendment.amend(book, rule, self.asked, target, manners, self.seen)

    def describe(self) -> str:
        return f"Confirm rule {self.asked['rule']}" if self.only_confirms else super().describe()

    def in_brief(self) -> str:
        return f"confirm rule {self.asked['rule']}" if self.only_confirms else super().in_brief()

    def in_full(self) -> str:
        rule = f"Rule {self.asked['rule']}"
        paragraphs = instructions.of_amendment(self.asked, rule) + instructions.of_details(self.asked, rule)
        return "\n\n".join(paragraphs)


class Repeal(OneRuleChange):
    label = "Repeal"
    ballot_type = "Repeal"

    class Input:
        kind: Literal["repeal"] = "repeal"
        rule: Number

    def change_rule(
        self, book: DraftRulebook, rule: DraftRule, target: TargetRule | None, manners: Manners | None
    ) -> Outcome:
        return book.repeal(rule)


class Transmute(OneRuleChange):
    label = "Transmute"
    transmutes = True

    class Input:
        kind: Literal["transmute"] = "transmute"
        rule: Number
        mutable: Mutability = None

    @property
    def makes_mutable(self) -> bool:
        return bool(self.asked.get("mutable", True))

    def change_rule(
        self, book: DraftRulebook, rule: DraftRule, target: TargetRule | None, manners: Manners | None
    ) -> Outcome:
        return book.transmute(rule, self.asked.get("mutable"))

    def pinned(self, outcome: Outcome) -> dict[str, Any]:
        """Its voters are asked about one direction, so two that pass must not undo each other."""
        if not outcome.steps:
            return {}
        return {"mutable": outcome.steps[0].after.mutable}

    def describe(self) -> str:
        if "mutable" not in self.asked:
            return super().describe()
        becomes = "mutable" if self.asked["mutable"] else "immutable"
        return f"{super().describe()}, making it {becomes}"


class Renumber(OneRuleChange):
    label = "Renumber"
    number_field = "to"

    class Input:
        kind: Literal["renumber"] = "renumber"
        rule: Number
        to: Annotated[Number, Ask(label="Its new number")]

    def change_rule(
        self, book: DraftRulebook, rule: DraftRule, target: TargetRule | None, manners: Manners | None
    ) -> Outcome:
        return book.renumber(rule, self.asked["to"])

    def describe(self) -> str:
        return f"Renumber rule {self.asked['rule']} as {self.asked['to']}"

    def in_full(self) -> str:
        return f"Renumber Rule {self.asked['rule']} to {self.asked['to']}."


class ReplaceEverywhere(RuleChange):
    label = "Replace words in every rule"
    ballot_type = "Amendment"
    reads_every_rule = True

    class Input:
        kind: Literal["replace_everywhere"] = "replace_everywhere"
        old: Annotated[Exact, Ask(label="Find")]
        new: Annotated[NewWords, Ask(label="Replace it with")] = ""
        settings_fit: Annotated[
            SettingsFit,
            Ask(label="The new words need no new settings", help="Then no rule becomes unconfirmed. Voters see this."),
        ] = None

        def __post_init__(self) -> None:
            check_words("old", self.old)

    @property
    def looks_for_words(self) -> bool:
        return True

    def change_book(self, book: DraftRulebook, target: TargetRule | None, manners: Manners | None) -> Outcome:
        outcome = book.replace_everywhere(self.asked["old"], self.asked["new"], manners)
        # Its voters have not read each rule beside its settings, so one that was unconfirmed stays so.
        steps = [replace(step, keeps_the_sense=bool(self.asked.get("settings_fit"))) for step in outcome.steps]
        return replace(outcome, steps=tuple(steps))

    def describe(self) -> str:
        return f"Replace {quoted(self.asked['old'])} with {quoted(self.asked['new'])} in every mutable rule"

    def in_brief(self) -> str:
        return "replace words throughout the rules"

    def in_full(self) -> str:
        return f'Replace "{self.asked["old"]}" with "{self.asked.get("new", "")}" throughout the ruleset.'
