"""A keeper's corrections to the rulebook."""

from typing import Annotated, Any

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.schema.annotations import Ask, Prose, field_for
from games.engine.settings.definitions import check_how_many
from games.engine.text.words import listed
from games.rulebook.changes import rule_storage
from games.rulebook.changes.base import CHANGE_KINDS, Trial, kind_of, one_of, rule_kinds
from games.rulebook.changes.draft_rulebook import DraftRulebook, Outcome, Step
from games.rulebook.changes.previews import Comparison, Difference
from games.rulebook.events import RulesCorrected
from games.rulebook.models import Rule
from games.rulebook.text import diffs
from games.rulebook.text.word_search import quoted
from games.rulebook.unconfirmed import waiting_changes

AnyRuleChange = Annotated[Any, one_of(rule_kinds)]
Corrections = Annotated[list[AnyRuleChange], Ask(least=1, most=limits.CHANGES, first=check_how_many)]
CORRECTIONS = field_for(Corrections)
Authority = Annotated[
    Rule | None,
    Ask(label="The rule that calls for it", help="Only if a rule itself makes this change. The history then names it."),
]
NOT_SET = "not set"
RUNS_QUOTED = 10
# Comparing is slow, and the game is locked.
CHARACTERS_COMPARED = 50_000


def is_moving_in(game: Game) -> bool:
    """Whether it began paused, and has yet to be resumed."""
    return game.paused_at == game.founded_at and not game.past_pauses


def try_corrections(game: Game, changes: list[Any]) -> tuple[DraftRulebook, list[Outcome]]:
    """Raises Malformed for any change that cannot be made, since the keeper is there to mend it."""
    asked = list(CORRECTIONS.to_representation(changes))
    book = rule_storage.load_draft(game, asked)
    book.overrides = True
    outcomes = []
    for position, change in enumerate(asked):
        kind = kind_of(change)
        outcome = kind.try_on(book)
        kind.check(Trial(game, position, changes[position], book, outcome))
        if outcome.problem or not outcome.steps:
            raise Malformed.at("changes", position, message=outcome.problem or "This changes nothing.")
        outcomes.append(outcome)
    rule_storage.check_settings(book, asked)
    return book, outcomes


@action("Correct the rules", by=Role.KEEPER)
def correct_rules(turn: Turn, changes: Corrections, reason: Prose, under_rule: Authority = None) -> None:
    """Change any rule's text or settings, immutable ones too, or enact, repeal or renumber one."""
    _, outcomes = try_corrections(turn.game, changes)
    steps = [step for outcome in outcomes for step in outcome.steps]
    if under_rule:
        turn.did(f"corrected the rules, as {under_rule} provides")
        cause = rule_storage.as_cause(under_rule)
    else:
        turn.did("corrected the rules")
        cause = rule_storage.CORRECTION
    turn.post.badge = "correction"
    rules = rule_storage.write(turn, steps, cause)
    # Only in amending a rule does a keeper have its words and its settings side by side.
    confirmed = []
    for change, outcome in zip(changes, outcomes, strict=True):
        if CHANGE_KINDS[change.kind].edits_a_rule:
            amended = outcome.steps[0].after
            confirmed.append(rules[amended.key].pk)
    turn.game.rules.filter(pk__in=confirmed).update(unconfirmed=False)
    show_before_and_after(turn, steps)
    put_corrections_in_force(turn)


def show_before_and_after(turn: Turn, steps: list[Step]) -> None:
    compared = 0
    for step in steps:
        comparison = Comparison(step.before, step.after)
        turn.note(rule_storage.in_brief(step))
        if comparison.rewords:
            runs = diffs.compare(*comparison.texts) if compared < CHARACTERS_COMPARED else []
            changed = [run for run in runs if not run.same]
            if step.before:
                compared += max(len(text) for text in comparison.texts)
            for run in changed[:RUNS_QUOTED]:
                old, new = run
                turn.corrected("its words", _quoted_or_nothing(old), _quoted_or_nothing(new))
            if not 0 < len(changed) <= RUNS_QUOTED:
                turn.note(f"The history of rule {step.after.number} shows the rest.")
        for difference in comparison.differences:
            _show_difference(turn, difference)


def _show_difference(turn: Turn, difference: Difference) -> None:
    # A tracker or an office is described in whole sentences, which cannot follow "was" or "now".
    if difference.before == NOT_SET and difference.after.endswith("."):
        turn.note(f"{difference.label} is new. {difference.after}")
    else:
        turn.corrected(difference.label, difference.before.removesuffix("."), difference.after)


def _quoted_or_nothing(words: str) -> str:
    return quoted(words) if words else "nothing"


def put_corrections_in_force(turn: Turn) -> None:
    before = turn.settings.stored
    rule_storage.put_in_force_and_tell(turn)
    turn.emit(RulesCorrected(changed_settings=turn.settings.stored != before))


Unconfirmed = Annotated[Rule, Ask(options=lambda seat: seat.game.rules.filter(unconfirmed=True).standing())]


@action(
    "Confirm a rule's settings",
    by=Role.KEEPER,
    offered=lambda seat: seat.game.rules.filter(unconfirmed=True, in_force=True).exists(),
)
def confirm_rule(turn: Turn, rule: Unconfirmed, reason: Prose = "") -> None:
    """Say that a rule's settings still fit its new words."""
    if not rule.unconfirmed:
        if waiting := waiting_changes(turn.game).get(rule.pk):
            detail = f"Rule {rule.number} is unconfirmed until a keeper has settled {listed(waiting)}."
            raise turn.refusal(None, detail, "no_change")
        raise turn.refusal(None, f"Rule {rule.number} needs no confirming.", "no_change")
    rule.unconfirmed = False
    rule.save(update_fields=["unconfirmed"])
    turn.did(f"confirmed that the settings of {rule} fit its words")
