"""What proposals would do to the rulebook as it stands, alone and after one another."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import F

from games.engine import limits
from games.engine.models import Game
from games.ledger.trackers import TRACKERS
from games.proposals.changes.old_matches import recall_where_they_matched
from games.proposals.kinds import AMENDMENT
from games.proposals.models import UNDECIDED, Change, Proposal
from games.proposals.settings import NUMBERING, Numbering
from games.rulebook.changes import draft_rulebook, rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook, Outcome, Step
from games.rulebook.settings import MOST_MUTABLE
from games.rulebook.text import diffs


def book_for(game: Game, changes: Sequence[Change], numbers: Sequence[int] = ()) -> DraftRulebook:
    recall_where_they_matched(game, changes)
    return rule_storage.book_for(
        game, [each.asked for each in changes], [each.rule_id for each in changes if each.rule_id], numbers
    )


def under(game: Game, book: DraftRulebook, number: int | None) -> DraftRulebook:
    """A copy of the book that numbers rules as that proposal would."""
    numbering = game.settings.get(NUMBERING) or Numbering.NEXT_FREE
    book = book.copy()
    book.given_number = str(number) if number and numbering is not Numbering.NEXT_FREE else None
    book.renumbers = numbering is Numbering.CHANGED_RULES
    return book


def attempt(book: DraftRulebook, change: Change) -> Outcome:
    sheet = book.sheets.get(change.asked.get("rule", ""))
    if sheet and sheet.key > 0 and change.aim is None and book.has_enacted:
        # It was written for the proposal's own new rule, and another has taken that number since.
        return Outcome((), f"Rule {sheet.number} is not the one that this was written for.", "missing")
    if change.asked["kind"] not in draft_rulebook.KINDS:
        return Outcome()
    return book.apply(change.asked, change.aim, change.matched_in)


def stored(steps: Sequence[Step]) -> list[dict[str, Any]]:
    def sheet(each: DraftRule | None) -> dict[str, Any] | None:
        return {name: value for name, value in dataclasses.asdict(each).items() if name != "key"} if each else None

    return [{"event": step.event, "before": sheet(step.before), "after": sheet(step.after)} for step in steps]


def restored(effects: list[dict[str, Any]]) -> tuple[Step, ...]:
    return tuple(
        Step(each["event"], each["before"] and DraftRule(0, **each["before"]), DraftRule(0, **each["after"]))
        for each in effects
    )


class DryRun:
    """The game's undecided amendments."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.changes: dict[int, list[Change]] = {}
        undecided = Change.objects.filter(proposal__game=game, proposal__kind=AMENDMENT, proposal__status__in=UNDECIDED)
        undecided = undecided.annotate(number=F("proposal__number"), on_ballot=F("proposal__on_ballot"))
        self._ballots: dict[int, int | None] = {}
        for change in undecided.order_by("number", "position"):
            self.changes.setdefault(change.number, []).append(change)
            self._ballots[change.number] = change.on_ballot
        self._alone: dict[int, tuple[DraftRulebook, list[Outcome]]] = {}
        self._conflicts: dict[int, list[int]] = {}

    @cached_property
    def book(self) -> DraftRulebook:
        return book_for(
            self.game, [change for changes in self.changes.values() for change in changes], list(self.changes)
        )

    def _tried(self, number: int, book: DraftRulebook) -> tuple[DraftRulebook, list[Outcome]]:
        book = under(self.game, book, number)
        return book, [attempt(book, change) for change in self.changes.get(number, ())]

    def alone(self, number: int) -> tuple[DraftRulebook, list[Outcome]]:
        """The book after it, and how each of its changes would go."""
        if number not in self._alone:
            self._alone[number] = self._tried(number, self.book)
        return self._alone[number]

    @cached_property
    def _reach(self) -> dict[int, set[str]]:
        """For each, the rules and settings that it changes or relies on."""
        reach, adjusted = {}, {key for changes in self.changes.values() for key in _adjusted(changes)}
        for number, changes in self.changes.items():
            steps = [step for outcome in self.alone(number)[1] for step in outcome.steps]
            sheets = [sheet for step in steps for sheet in (step.before, step.after) if sheet]
            aimed = {change.rule_id for change in changes}
            reach[number] = (
                {sheet.number for sheet in sheets}
                | {sheet.number for sheet in self.book.sheets.values() if sheet.key in aimed}
                | {key for sheet in sheets for key in sheet.settings if key in adjusted}
                | set(_adjusted(changes))
            )
            if self.book.most_mutable and any(step.before is None or step.event == "Transmuted" for step in steps):
                reach[number].add(MOST_MUTABLE.key)
        return reach

    def _names_a_free_number(self, number: int) -> bool:
        named = draft_rulebook.numbers_named([change.asked for change in self.changes[number]])
        return not named <= self.book.sheets.keys()

    def _may_meet(self, one: int, other: int) -> bool:
        shared = self._reach[one] & self._reach[other]
        if shared and not (self._names_a_free_number(one) or self._names_a_free_number(other)):
            # The clerk would give both the same new number today, but gives the later one another.
            shared -= self.alone(one)[0].sheets.keys() - self.book.sheets.keys()
        return bool(shared)

    def _settings(self, number: int) -> dict[str, Any]:
        return {
            key: value for change in self.changes[number] for key, value in change.asked.get("settings", {}).items()
        }

    def _stops(self, first: int, second: int) -> bool:
        after_the_first = self.alone(first)[0]
        if first > second and self._ballots[first] and self._ballots[first] == self._ballots[second]:
            # On one ballot the lower number goes first, so only what the other itself asks for can be at odds with it.
            after_the_first = self._tried(first, dataclasses.replace(self.book, phrase_source=None))[0]
        (alone, outcomes), (both, after) = self.alone(second), self._tried(second, after_the_first)
        return any(then.problem and not now.problem for now, then in zip(outcomes, after, strict=True)) or any(
            _carries(alone, key) and not _carries(both, key) for key in _adjusted(self.changes[second])
        )

    def _clash(self, one: int, other: int) -> bool:
        own = self._settings(one)
        if any(own[key] != value for key, value in self._settings(other).items() if key in own):
            return True
        if not self._may_meet(one, other):
            return False
        # Trying every pair of huge ones would make the page crawl, and they are all but sure to collide.
        huge = self.alone(one)[0].searched + self.alone(other)[0].searched > limits.SEARCHED_LIGHTLY
        return huge or self._stops(one, other) or self._stops(other, one)

    def conflicts(self, proposal: Proposal) -> list[int]:
        """Those that would stop one of its changes or be stopped by one, or that give a setting another value."""
        number = proposal.number
        if number not in self._conflicts and number in self.changes:
            self._conflicts[number] = [
                other
                for other in self.changes
                if other != number
                and (number in self._conflicts[other] if other in self._conflicts else self._clash(number, other))
            ]
        return self._conflicts.get(number, [])

    @cached_property
    def _sentences_changed(self) -> dict[int, set[tuple[int, str]]]:
        """For each, the sentences of today's rules that it rewords, each with its rule's key."""
        changed = {}
        for number in self.changes:
            after = {sheet.key: sheet.text for sheet in self.alone(number)[0].sheets.values()}
            changed[number] = {
                (sheet.key, sentence)
                for sheet in self.book.sheets.values()
                if after.get(sheet.key, sheet.text) != sheet.text
                for sentence in _sentences(sheet.text) - _sentences(after[sheet.key])
            }
        return changed

    def sharing_a_sentence(self, proposal: Proposal) -> list[int]:
        """Those with no conflict that reword a sentence which it rewords too, making one that neither author wrote."""
        own = self._sentences_changed.get(proposal.number, set())
        apart = {proposal.number, *self.conflicts(proposal)}
        return [other for other, changed in self._sentences_changed.items() if other not in apart and own & changed]

    def sentences_merged(self, one: int, other: int) -> list[str]:
        """The sentences that the rules would have with both, and with neither alone."""
        first, second = sorted((one, other))
        both = self._tried(second, self.alone(first)[0])[0]
        keys = {key for key, _ in self._sentences_changed[one] & self._sentences_changed[other]}
        written = set()
        for number in (one, other):
            for sheet in self.alone(number)[0].sheets.values():
                written |= _sentences(sheet.text) if sheet.key in keys else set()
        texts = [sheet.text for sheet in both.sheets.values() if sheet.key in keys]
        return [each.strip() for text in texts for each in diffs.sentences(text) if each.strip() not in written]


def _sentences(text: str) -> set[str]:
    return {sentence.strip() for sentence in diffs.sentences(text)}


def _adjusted(changes: Sequence[Change]) -> list[str]:
    """The keys that declare the trackers which they add to."""
    return [TRACKERS[change.asked["tracker"]].key for change in changes if change.asked["kind"] == "adjust"]


def _carries(book: DraftRulebook, key: str) -> bool:
    return any(key in sheet.settings for sheet in book.sheets.values())
