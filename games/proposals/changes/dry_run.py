"""What proposals would do to the rulebook as it stands, alone and after one another."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F

from games.engine import limits
from games.engine.models import Game
from games.proposals.changes.old_matches import recall_where_they_matched
from games.proposals.models import UNDECIDED, Change, Proposal
from games.proposals.settings import NUMBERING, Numbering
from games.proposals.vote_kinds import AMENDMENT
from games.rulebook.changes import draft_rulebook, rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook, Outcome, Step
from games.rulebook.settings import MOST_MUTABLE
from games.rulebook.text import diffs


def load_draft(game: Game, changes: Sequence[Change], proposal_numbers: Sequence[int] = ()) -> DraftRulebook:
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


class DryRun:
    """Tries the game's undecided amendments on a draft of the rulebook. Each is known by its proposal's number."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.changes: dict[int, list[Change]] = {}
        undecided = Change.objects.filter(proposal__game=game, proposal__kind=AMENDMENT, proposal__status__in=UNDECIDED)
        undecided = undecided.annotate(number=F("proposal__number"), on_ballot=F("proposal__on_ballot"))
        self._ballots: dict[int, int | None] = {}
        for change in undecided.order_by("number", "position"):
            self.changes.setdefault(change.number, []).append(change)
            self._ballots[change.number] = change.on_ballot
        self._alone: dict[int, Result] = {}
        self._conflicts: dict[int, list[int]] = {}

    @cached_property
    def book(self) -> DraftRulebook:
        every_change = [change for changes in self.changes.values() for change in changes]
        return load_draft(self.game, every_change, list(self.changes))

    def _try(self, number: int, book: DraftRulebook) -> Result:
        book = copy_for_proposal(self.game, book, number)
        outcomes = [attempt(book, change) for change in self.changes.get(number, ())]
        return Result(book, outcomes)

    def alone(self, number: int) -> Result:
        """What the proposal would do if no other were adopted."""
        if number not in self._alone:
            self._alone[number] = self._try(number, self.book)
        return self._alone[number]

    @cached_property
    def _reach(self) -> dict[int, set[str]]:
        """For each proposal, the numbers of the rules and the keys of the settings that it changes or relies on."""
        relied_on = {key for changes in self.changes.values() for key in _settings_relied_on(changes)}
        return {number: self._reach_of(number, relied_on) for number in self.changes}

    def _reach_of(self, number: int, relied_on_by_any: set[str]) -> set[str]:
        changes = self.changes[number]
        steps = [step for outcome in self.alone(number).outcomes for step in outcome.steps]
        reach = set(_settings_relied_on(changes))
        for step in steps:
            for rule in step.rules:
                reach.add(rule.number)
                reach |= relied_on_by_any.intersection(rule.settings)
        targets = {change.rule_id for change in changes}
        reach |= {rule.number for rule in self.book.rules.values() if rule.key in targets}
        if self.book.most_mutable and any(step.before is None or step.event == "Transmuted" for step in steps):
            reach.add(MOST_MUTABLE.key)
        return reach

    def _names_a_free_number(self, number: int) -> bool:
        named = draft_rulebook.numbers_named([change.asked for change in self.changes[number]])
        return not named <= self.book.rules.keys()

    def _may_meet(self, one: int, other: int) -> bool:
        shared = self._reach[one] & self._reach[other]
        if shared and not (self._names_a_free_number(one) or self._names_a_free_number(other)):
            # The clerk would give both the same new number today, but gives the later one another.
            shared -= self.alone(one).book.rules.keys() - self.book.rules.keys()
        return bool(shared)

    def _settings(self, number: int) -> dict[str, Any]:
        settings: dict[str, Any] = {}
        for change in self.changes[number]:
            settings |= change.asked.get("settings", {})
        return settings

    def _stops(self, first: int, second: int) -> bool:
        """Whether adopting the first would keep a change of the second from being made."""
        after_the_first = self.alone(first).book
        if first > second and self._ballots[first] and self._ballots[first] == self._ballots[second]:
            # On one ballot the lower number goes first, so only what the other itself asks for can be at odds with it.
            after_the_first = self._try(first, dataclasses.replace(self.book, phrase_source=None)).book
        alone = self.alone(second)
        both = self._try(second, after_the_first)
        for by_itself, afterwards in zip(alone.outcomes, both.outcomes, strict=True):
            if afterwards.problem and not by_itself.problem:
                return True
        relied_on = _settings_relied_on(self.changes[second])
        return any(_carries(alone.book, key) and not _carries(both.book, key) for key in relied_on)

    def _clash(self, one: int, other: int) -> bool:
        own = self._settings(one)
        if any(own[key] != value for key, value in self._settings(other).items() if key in own):
            return True
        if not self._may_meet(one, other):
            return False
        # Trying every pair of huge ones would make the page crawl, and they are all but sure to collide.
        huge = self.alone(one).book.searched + self.alone(other).book.searched > limits.SEARCHED_LIGHTLY
        return huge or self._stops(one, other) or self._stops(other, one)

    def conflicts(self, proposal: Proposal) -> list[int]:
        """The proposals that would stop one of its changes or be stopped by one, or that give a setting another value."""
        number = proposal.number
        if number not in self.changes:
            return []
        if number not in self._conflicts:
            others = [other for other in self.changes if other != number]
            self._conflicts[number] = [other for other in others if self._are_in_conflict(number, other)]
        return self._conflicts[number]

    def _are_in_conflict(self, one: int, other: int) -> bool:
        if other in self._conflicts:
            return one in self._conflicts[other]
        return self._clash(one, other)

    @cached_property
    def _sentences_changed(self) -> dict[int, set[tuple[int, str]]]:
        """For each proposal, the sentences of today's rules that it rewords, each with its rule's key."""
        changed: dict[int, set[tuple[int, str]]] = {}
        for number in self.changes:
            new_texts = {rule.key: rule.text for rule in self.alone(number).book.rules.values()}
            changed[number] = set()
            for rule in self.book.rules.values():
                new_text = new_texts.get(rule.key, rule.text)
                if new_text != rule.text:
                    gone = _sentences(rule.text) - _sentences(new_text)
                    changed[number] |= {(rule.key, sentence) for sentence in gone}
        return changed

    def sharing_a_sentence(self, proposal: Proposal) -> list[int]:
        """The proposals with no conflict that reword a sentence which it rewords, making one that nobody wrote."""
        own = self._sentences_changed.get(proposal.number, set())
        apart = {proposal.number, *self.conflicts(proposal)}
        return [other for other, changed in self._sentences_changed.items() if other not in apart and own & changed]

    def sentences_merged(self, one: int, other: int) -> list[str]:
        """The sentences that the rules would have with both, and with neither alone."""
        first, second = sorted((one, other))
        both = self._try(second, self.alone(first).book).book
        keys = {key for key, _ in self._sentences_changed[one] & self._sentences_changed[other]}
        written = set()
        for number in (one, other):
            for rule in self.alone(number).book.rules.values():
                if rule.key in keys:
                    written |= _sentences(rule.text)
        texts = [rule.text for rule in both.rules.values() if rule.key in keys]
        sentences = [each.strip() for text in texts for each in diffs.sentences(text)]
        return [sentence for sentence in sentences if sentence not in written]


def _sentences(text: str) -> set[str]:
    return {sentence.strip() for sentence in diffs.sentences(text)}


def _settings_relied_on(changes: Sequence[Change]) -> list[str]:
    return [key for change in changes for key in change.kind.settings_relied_on]


def _carries(book: DraftRulebook, key: str) -> bool:
    return any(key in rule.settings for rule in book.rules.values())
