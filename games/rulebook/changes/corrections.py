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
from games.rulebook.changes.draft_rulebook import DraftRulebook, Outcome, Step
from games.rulebook.changes.kinds import RuleChange
from games.rulebook.changes.previews import Comparison
from games.rulebook.events import RulesCorrected
from games.rulebook.models import Rule
from games.rulebook.text import diffs
from games.rulebook.text.edits import quoted
from games.rulebook.unconfirmed import waiting_changes

Corrections = Annotated[list[RuleChange], Ask(least=1, most=limits.CHANGES, first=check_how_many)]
CORRECTIONS = field_for(Corrections)
Authority = Annotated[
    Rule | None,
    Ask(label="The rule that calls for it", help="Only if a rule itself makes this change. The history then names it."),
]
RUNS_QUOTED = 10
# Comparing is slow, and the game is locked.
CHARACTERS_COMPARED = 50_000


def tried(game: Game, changes: list[Any]) -> tuple[DraftRulebook, list[Outcome]]:
    """Raises Malformed for any that cannot be made: a keeper is there to mend it."""
    asked = list(CORRECTIONS.to_representation(changes))
    book, outcomes = rule_storage.book_for(game, asked), []
    book.overrides = True
    for position, change in enumerate(asked):
        outcomes.append(book.apply(change))
        rule_storage.check(outcomes[-1], change, position)
        if outcomes[-1].problem or not outcomes[-1].steps:
            raise Malformed.at("changes", position, message=outcomes[-1].problem or "This changes nothing.")
    rule_storage.check_settings(book, asked)
    return book, outcomes


@action("Correct the rules", by=Role.KEEPER)
def correct_rules(turn: Turn, changes: Corrections, reason: Prose, under_rule: Authority = None) -> None:
    """Change any rule's text or settings, immutable ones too, or enact, repeal or renumber one."""
    outcomes = tried(turn.game, changes)[1]
    steps = [step for outcome in outcomes for step in outcome.steps]
    turn.did("corrected the rules" + (f", as {under_rule} provides" if under_rule else ""))
    turn.post.badge = "correction"
    cause = rule_storage.as_cause(under_rule) if under_rule else rule_storage.CORRECTION
    rules = rule_storage.write(turn, steps, cause)
    # Only in amending a rule does a keeper have its words and its settings side by side.
    amended = [each.steps[0] for change, each in zip(changes, outcomes, strict=True) if change.kind == "amend"]
    turn.game.rules.filter(pk__in=[rules[step.after.key].pk for step in amended]).update(unconfirmed=False)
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
            compared += max(map(len, comparison.texts)) if step.before else 0
            for run in changed[:RUNS_QUOTED]:
                turn.corrected("its words", *(quoted(words) if words else "nothing" for words in run))
            if not 0 < len(changed) <= RUNS_QUOTED:
                turn.note(f"The history of rule {step.after.number} shows the rest.")
        for difference in comparison.differences:
            # A tracker or an office is described in whole sentences.
            turn.corrected(difference.label, difference.before.removesuffix("."), difference.after)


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
    if not rule.unconfirmed and (waiting := waiting_changes(turn.game).get(rule.pk)):
        detail = f"Rule {rule.number} is unconfirmed until a keeper has settled {listed(waiting)}."
        raise turn.refusal(None, detail, "no_change")
    if not rule.unconfirmed:
        raise turn.refusal(None, f"Rule {rule.number} needs no confirming.", "no_change")
    rule.unconfirmed = False
    rule.save(update_fields=["unconfirmed"])
    turn.did(f"confirmed that the settings of {rule} fit its words")
