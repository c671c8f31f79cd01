"""A keeper brings in the rules and the open proposals of a game that was kept elsewhere."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from games.archive.move_in.previews import Arrival, arrivals, check_numbers
from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.rulesets.sections import Ruleset
from games.archive.readers.text_files import as_typed
from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.schema import fields
from games.engine.schema.annotations import Ask
from games.engine.text import markup
from games.engine.text.source import Remark, Unreadable
from games.engine.text.words import counted, listed
from games.members.events import PostHiddenOrShown
from games.proposals.actions import Incoming, bring_in
from games.proposals.changes.validation import tried_as_brought_in
from games.proposals.in_words import read_for
from games.proposals.reader.ballots import Ballot
from games.proposals.settings import PROPOSALS
from games.rulebook import history
from games.rulebook.changes.corrections import put_corrections_in_force
from games.rulebook.changes.inputs import Number
from games.rulebook.models import Revision, Rule
from games.rulebook.numbers import ByNumber

T = TypeVar("T")
EVENT = "Brought in by a keeper"
NUMBERS_LISTED = 20

# It is sent as text and read outside the lock. The post keeps only its digest, or every page of the thread would load it.
PASTED = Ask(
    widget="lines",
    secret=True,
    exact=True,
    field=partial(fields.TextField, lines=True, exact=True, most=limits.READ_CHARACTERS),
)
LeftOut = Annotated[
    list[Number] | None,
    Ask(most=limits.READ_RULES, help="The numbers of any rules in the text that are not to come in.", example=[]),
]


@dataclass(frozen=True)
class Read(Generic[T]):
    found: T
    digest: str


@dataclass(frozen=True)
class TriedBallot(Read[Ballot]):
    incoming: list[Incoming]
    # Of the rules on which their changes were tried.
    stamp: tuple[object, ...]


@dataclass(frozen=True)
class ReadingWarning:
    line: int
    message: str


@dataclass(frozen=True)
class RulesImported:
    added: list[str]
    replaced: list[str]
    unchanged: list[str]
    warnings: list[ReadingWarning]
    sha256: str


@dataclass(frozen=True)
class ProposalsImported:
    numbers: list[int]
    warnings: list[ReadingWarning]
    sha256: str


def read_by(reader: Callable[[str], T], text: str) -> Read[T]:
    try:
        return Read(reader(as_typed(text).text), hashlib.sha256(text.encode()).hexdigest())
    except Unreadable as error:
        raise Malformed.at("text", message=str(error)) from None


def _reading_rules(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    read = read_by(read_rules, given["text"])
    markup.ready((each.read.text for each in arrivals(game, read.found)), game)
    return {"text": read}


def _reading_proposals(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    stamp = history.stamp(game)
    read = read_by(partial(read_for, game), given["text"])
    check_numbers(game, read.found)
    markup.ready((proposal.prose for proposal in read.found.proposals), game)
    incoming = []
    for each in sorted(read.found.proposals, key=lambda each: each.given_number):
        rows, *_ = tried_as_brought_in(game, each.given_number, each.changes)
        incoming.append(Incoming(each.given_number, each.title, each.prose, rows, each.headers))
    return {"text": TriedBallot(read.found, read.digest, incoming, stamp)}


@action("Bring in rules", by=Role.KEEPER, prepare=_reading_rules)
def import_rules(
    turn: Turn,
    text: Annotated[Read[Ruleset], PASTED, Ask(example="# Rule 50: Hats\n\nHats are worn.")],
    leave_out: LeftOut = None,
) -> RulesImported:
    """Add a ruleset from another site. A rule replaces the text of the one with its number, which keeps its settings."""
    found = _without(arrivals(turn.game, text.found), leave_out or [])
    new = [each for each in found if each.standing is None]
    changed = [each for each in found if each.standing and not each.is_unchanged]
    rules = {each.number: each.standing for each in found if each.standing}
    rules |= {each.number: Rule(game=turn.game, number=each.number) for each in new}
    Rule.objects.bulk_create(rules[each.number] for each in new)
    _keep_history(turn, found, rules)
    remarks = [*text.found.warnings, *(each.settings_warning for each in changed if each.replaces_settings_rule)]
    for each in (*new, *changed):
        rule, revision = rules[each.number], each.revision
        rule.unconfirmed = rule.unconfirmed or each.replaces_settings_rule
        vars(rule).update(each.wording, revision=revision)
    history.record_many(turn, [rules[each.number] for each in (*new, *changed)], EVENT)
    added, replaced = [each.number for each in new], [each.number for each in changed]
    unchanged = sorted(rules.keys() - {*added, *replaced}, key=lambda number: rules[number].order)
    turn.did(f"brought in {counted(len(found), 'rule')}")
    _tell(turn, "Added", "rule", added)
    _tell(turn, "Replaced", "rule", replaced)
    _tell(turn, "Already the same", "rule", unchanged)
    _tell(
        turn,
        "New words with their old settings, for a keeper to confirm",
        "rule",
        [number for number in replaced if rules[number].unconfirmed],
    )
    if left_out := len(text.found.rules) - len(found):
        turn.note(f"The keeper left out {counted(left_out, 'rule')}.")
    put_corrections_in_force(turn)
    return RulesImported(added, replaced, unchanged, warn_of(turn, remarks), text.digest)


def _without(found: list[Arrival], left_out: list[str]) -> list[Arrival]:
    kept = ByNumber({each.number: each for each in found})
    for number in ByNumber(dict.fromkeys(left_out)):
        if kept.pop(number, None) is None:
            raise Malformed.at("leave_out", message=f"The text has no rule {number} to leave out.")
    if not kept:
        raise Malformed.at("leave_out", message="Every rule is left out, so there is nothing to bring in.")
    return list(kept.values())


@action("Bring in proposals", by=Role.KEEPER, needs=PROPOSALS, prepare=_reading_proposals)
def import_proposals(
    turn: Turn, text: Annotated[TriedBallot, PASTED, Ask(example="Proposal 50 - Hats\n\nHats are worn.")]
) -> ProposalsImported:
    """Add proposals from another site. They keep their numbers, have no author, and are open for voting at once."""
    check_numbers(turn.game, text.found)
    if text.stamp != history.stamp(turn.game):
        raise turn.refusal(None, "The rules changed while the clerk was reading this. Send it again.", "rules_changed")
    numbers = [each.number for each in text.incoming]
    turn.did(f"brought in {counted(len(numbers), 'proposal')}")
    _tell(turn, "Open for voting", "proposal", numbers)
    warnings = warn_of(turn, text.found.warnings)
    bring_in(turn, text.incoming)
    return ProposalsImported(numbers, warnings, text.digest)


@on(PostHiddenOrShown)
def say_what_stays(turn: Turn, event: PostHiddenOrShown) -> None:
    brought = {import_rules.name: "rules", import_proposals.name: "proposals"}.get(event.post.action)
    if brought and event.post.hidden:
        turn.note(f"The {brought} that it brought in are the game's own, and stay as they are.")


def _keep_history(turn: Turn, found: list[Arrival], rules: dict[str, Rule]) -> None:
    held = set(Revision.objects.filter(rule__in=rules.values()).values_list("rule_id", "event", "date"))
    lines = []
    for each in found:
        rule, revision = rules[each.number], 0
        for event in each.read.history:
            revision = revision if event.revision is None else event.revision
            if (rule.pk, event.text, event.date) not in held:
                said = {"number": rule.number, "revision": revision, "event": event.text, "date": event.date}
                lines.append(history.new_line(turn, rule, has_wording=False, **said))
    Revision.objects.bulk_create(lines)


def _tell(turn: Turn, what: str, noun: str, numbers: list[Any]) -> None:
    if len(numbers) > NUMBERS_LISTED:
        turn.note(f"{what}: {counted(len(numbers), noun)}.")
    elif numbers:
        turn.note(f"{what}: {listed(f'{noun} {number}' for number in numbers)}.")


def warn_of(turn: Turn, remarks: list[Remark]) -> list[ReadingWarning]:
    """Without the words that were left out, since a post's result can never be hidden."""
    if remarks:
        turn.note(f"The clerk's reading gave {counted(len(remarks), 'warning')}.")
    return [ReadingWarning(remark.line, remark.message) for remark in remarks]
