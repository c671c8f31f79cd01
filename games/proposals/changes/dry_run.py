"""What proposals would do to the rulebook as it stands, alone and after one another."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.engine import limits
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.proposals.changes.old_matches import recall_where_they_matched
from games.proposals.models import UNFINISHED, Change, Proposal
from games.proposals.procedure import dependencies
from games.proposals.procedure.awaited_rules import mark_new_rules
from games.proposals.settings import NUMBERING, Numbering
from games.proposals.vote_kinds import AMENDMENT
from games.rulebook.changes import rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook, Outcome, Step
from games.rulebook.merging import checks
from games.rulebook.text import diffs

READ_AHEAD = 10
# In characters, as `DraftRulebook.work` is.
WORK_OF_A_TRY = 1_000
WORK_OF_A_RULE = 5


def load_draft(game: Game, changes: Sequence[Change], proposal_numbers: Sequence[int | None] = ()) -> DraftRulebook:
    """A draft that holds every rule which these changes could touch."""
    recall_where_they_matched(game, changes)
    asked = [change.asked for change in changes]
    rule_keys = [change.rule_id for change in changes if change.rule_id]
    return rule_storage.load_draft(game, asked, rule_keys, proposal_numbers)


def copy_for_proposal(game: Game, book: DraftRulebook, number: int | None) -> DraftRulebook:
    """A copy of the book that numbers rules as the proposal with that number would."""
    numbering = game.settings.get(NUMBERING) or Numbering.NEXT_FREE
    book = book.copy()
    book.given_number = str(number) if number and numbering is not Numbering.NEXT_FREE else None
    book.renumbers = numbering is Numbering.CHANGED_RULES
    return book


def attempt(book: DraftRulebook, change: Change) -> Outcome:
    rule = book.rules.get(change.asked.get("rule", ""))
    if rule and rule.key > 0 and change.target is None and book.has_enacted:
        # It was written for the proposal's own new rule, and another has taken that number since.
        return Outcome(problem=f"Rule {rule.number} is not the one that this was written for.", fault="missing")
    return change.kind.try_on(book, change.target, change.matched_in)


def steps_as_effects(steps: Sequence[Step]) -> list[dict[str, Any]]:
    """The steps in the form in which `Change.effects` stores them."""
    return [{"event": step.event, "before": _stored(step.before), "after": _stored(step.after)} for step in steps]


def _stored(rule: DraftRule | None) -> dict[str, Any] | None:
    if rule is None:
        return None
    values = dataclasses.asdict(rule)
    del values["key"]
    return values


def steps_from_effects(effects: list[dict[str, Any]]) -> tuple[Step, ...]:
    steps = []
    for effect in effects:
        before = DraftRule(0, **effect["before"]) if effect["before"] else None
        steps.append(Step(effect["event"], before, DraftRule(0, **effect["after"])))
    return tuple(steps)


class Result(NamedTuple):
    """The book as a proposal would leave it, and how each of its changes would go."""

    book: DraftRulebook
    outcomes: list[Outcome]


def attempt_all(book: DraftRulebook, changes: Sequence[Change], *, checked: bool = True) -> Result:
    """Tries one proposal's changes on a copy of the book. One whose merged settings fail the check is left out."""
    held: dict[int, str] = {}
    while True:
        after = dataclasses.replace(book)
        outcomes = []
        for place, change in enumerate(changes):
            outcomes.append(Outcome(problem=held[place], fault="merge") if place in held else attempt(after, change))
        failed = checks.failed_merges(book, after, outcomes) if checked else {}
        if not failed:
            return Result(after, outcomes)
        held |= failed


def try_proposal(
    game: Game, book: DraftRulebook, number: int, changes: Sequence[Change], *, checked: bool = True
) -> Result:
    """The book that it gives is ready for a proposal that depends on this one."""
    result = attempt_all(copy_for_proposal(game, book, number), changes, checked=checked)
    mark_new_rules(result.book, number, result.outcomes)
    result.book.proposals_tried |= {number}
    # Each try copies the book, and so is some work however little it changes.
    result.book.work += result.book.searched + result.book.rewritten + WORK_OF_A_TRY + WORK_OF_A_RULE * len(book.rules)
    return result


def after_proposals(game: Game, book: DraftRulebook, changes: Mapping[int, Sequence[Change]]) -> DraftRulebook:
    """As these would leave it, in their order. Their changes are given by their numbers."""
    gives_up = book.work + limits.SEARCHED_CHARACTERS
    for number, own in changes.items():
        if number not in book.proposals_tried and book.work < gives_up:
            book = try_proposal(game, book, number, own).book
    return book


def draft_to_build_on(
    game: Game, depends_on: Collection[int], asked: Sequence[dict[str, Any]] = (), number: int | None = None
) -> DraftRulebook:
    """The rules as they will stand for a proposal that asks for these changes, once those that it depends on are made."""
    awaited = dependencies.changes_to_build_on(game, depends_on)
    theirs = [change for changes in awaited.values() for change in changes]
    unsaved = [Change(asked=each, manners=[]) for each in asked]
    return after_proposals(game, load_draft(game, [*theirs, *unsaved], [*awaited, number]), awaited)


def unfinished_amendments(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(UNFINISHED, kind=AMENDMENT)


class DryRun:
    """Tries the game's unfinished amendments on a draft of the rulebook. Each is known by its proposal's number.

    If it is told which it will be asked about, it reads only the rules that those could touch.
    """

    def __init__(self, game: Game, numbers: Collection[int] | None = None) -> None:
        self.game = game
        self._numbers = numbers
        self._changes: dict[int, list[Change]] = {}
        self._before: dict[int, DraftRulebook] = {}
        self._alone: dict[int, Result] = {}

    @cached_property
    def _rows(self) -> dict[int, Any]:
        rows = unfinished_amendments(self.game).values_list(
            "pk", "number", "on_ballot", "depends_on", "hidden", named=True
        )
        return {row.number: row for row in rows}

    @cached_property
    def _graph(self) -> dict[int, list[int]]:
        return dependencies.unfinished_graph(self.game)

    def awaited(self, number: int) -> list[int]:
        named = self._rows[number].depends_on if number in self._rows else []
        return dependencies.awaited_by(named, self._graph) if named else []

    def _load(self, numbers: Iterable[int]) -> None:
        wanted = {number for number in numbers if number not in self._changes}
        by_key = {self._rows[number].pk: number for number in wanted if number in self._rows}
        changes = list(Change.objects.filter(proposal__in=by_key))
        recall_where_they_matched(self.game, changes)
        self._changes |= {number: [] for number in wanted}
        for change in changes:
            self._changes[by_key[change.proposal_id]].append(change)

    def changes(self, number: int) -> list[Change]:
        if number not in self._changes:
            # A survey goes through them in order, so it will soon want the next ones too.
            later = [each for each in sorted(self._rows) if each > number]
            self._load([number, *later[:READ_AHEAD]])
        return self._changes[number]

    @cached_property
    def book(self) -> DraftRulebook:
        if self._numbers is None:
            return rule_storage.load_whole_draft(self.game)
        numbers = {*self._numbers, *(each for number in self._numbers for each in self.awaited(number))}
        self._load(numbers)
        return load_draft(self.game, [change for number in numbers for change in self.changes(number)], list(numbers))

    def _after_its_dependencies(self, number: int, book: DraftRulebook) -> DraftRulebook:
        """A hidden one is left out, or the other's page would show its words."""
        shown = [each for each in self.awaited(number) if each in self._rows and not self._rows[each].hidden]
        return after_proposals(self.game, book, {each: self.changes(each) for each in shown})

    def _try(self, number: int, book: DraftRulebook, *, checked: bool = True) -> Result:
        book = self._after_its_dependencies(number, book)
        return try_proposal(self.game, book, number, self.changes(number), checked=checked)

    def before(self, number: int) -> DraftRulebook:
        """As the rules will stand when its changes are made, if only those that it depends on are adopted meanwhile."""
        if number not in self._before:
            self._before[number] = self._after_its_dependencies(number, self.book)
        return self._before[number]

    def settings_before(self, number: int) -> Settings:
        return rule_storage.settings_of(self.before(number)) if self.awaited(number) else self.game.settings

    def alone(self, number: int) -> Result:
        """What the proposal would do if no other were adopted, but for those that it depends on."""
        if number not in self._alone:
            self._alone[number] = try_proposal(self.game, self.before(number), number, self.changes(number))
        return self._alone[number]

    def work_of(self, number: int) -> int:
        """In characters, the work of trying it and those that it depends on."""
        return self.alone(number).book.work

    def in_turn(self, first: int, second: int, *, checked: bool = True) -> Result:
        """What the second would do once the first had been adopted."""
        after_the_first = self.alone(first).book
        ballots = [self._rows[each].on_ballot for each in (first, second) if each in self._rows]
        if first > second and len(set(ballots)) == 1 and all(ballots):
            # On one ballot the lower number goes first, so only what the other itself asks for can be at odds with it.
            after_the_first = self._by_its_own_words(first)
        return self._try(second, after_the_first, checked=checked)

    def _by_its_own_words(self, number: int) -> DraftRulebook:
        """As it would leave the rules if no words followed its settings."""
        awaited = [change for each in self.awaited(number) for change in self.changes(each)]
        if any("settings" in change.asked for change in [*awaited, *self.changes(number)]):
            return self._try(number, dataclasses.replace(self.book, phrase_source=None)).book
        return dataclasses.replace(self.alone(number).book, phrase_source=None)

    def is_stopped(self, number: int, in_turn: Result) -> bool:
        """Whether something that it would do alone is not done after the other proposal."""
        alone = self.alone(number)
        for by_itself, afterwards in zip(alone.outcomes, in_turn.outcomes, strict=True):
            if afterwards.problem and not by_itself.problem:
                return True
        relied_on = settings_relied_on(self.changes(number))
        return any(_carries(alone.book, key) and not _carries(in_turn.book, key) for key in relied_on)

    def rewordings(self, number: int) -> dict[int, tuple[str, str]]:
        """By the key of each rule that it rewords, the text before and after."""
        new_texts = {rule.key: rule.text for rule in self.alone(number).book.rules.values()}
        texts = {
            rule.key: (rule.text, new_texts.get(rule.key, rule.text)) for rule in self.before(number).rules.values()
        }
        return {key: (old, new) for key, (old, new) in texts.items() if old != new}

    def sentences_merged(self, one: int, other: int) -> list[str]:
        """The sentences that the rules would have with both, and with neither alone."""
        own, others = self.rewordings(one), self.rewordings(other)
        written = set()
        keys = set()
        for key in own.keys() & others.keys():
            old_one, new_one, old_other, new_other = map(sentences_of, (*own[key], *others[key]))
            if (old_one - new_one) & (old_other - new_other):
                keys.add(key)
                written |= new_one | new_other
        both = self.in_turn(*sorted((one, other))).book
        texts = [rule.text for rule in both.rules.values() if rule.key in keys]
        sentences = [each.strip() for text in texts for each in diffs.sentences(text)]
        return [sentence for sentence in sentences if sentence not in written]


def sentences_of(text: str) -> set[str]:
    return {sentence.strip() for sentence in diffs.sentences(text)}


def settings_relied_on(changes: Sequence[Change]) -> list[str]:
    return [key for change in changes for key in change.kind.settings_relied_on]


def _carries(book: DraftRulebook, key: str) -> bool:
    return any(key in rule.settings for rule in book.rules.values())
