"""Running a piece of a script, either for real or only to see what it would do."""

from collections.abc import Callable
from dataclasses import dataclass

from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.models import Member
from games.engine.settings.definitions import Settings
from games.language.describe.outline import why_unmet
from games.language.errors import Fault, Stop, Unmet
from games.language.run.budget import Budget
from games.language.run.runner import Runner
from games.language.run.values import Value
from games.scripts.events import ScriptFaulted
from games.scripts.programs import program_of, rule_of, title_of_function
from games.scripts.world import summary
from games.scripts.world.commit import commit, seal_in_any_case
from games.scripts.world.draft import AtADraw, Cause, Draft, OutOfBounds
from games.scripts.world.posts import ScriptPosts, TurnDealer
from games.scripts.world.reader import GameReader

FAULT = "script_fault"
REASON_CHARACTERS = 500
NO_PREVIEW = "This touches secret things, so what it would do cannot be shown beforehand."
Work = Callable[[Draft], Value]


@dataclass(frozen=True)
class Outcome:
    draft: Draft
    value: Value = None
    # Why the run ended early, if it did.
    stop: Stop | None = None

    @property
    def refusal(self) -> Refusal | None:
        """The stop in a player's words, citing the rule that it comes from."""
        stop = self.stop
        if stop is None or isinstance(stop, AtADraw):
            return None
        settings = self.draft.reader.game.settings
        rule = rule_of(settings, stop.function) or self.draft.cause.rule
        if isinstance(stop, Unmet):
            return Refusal(why_unmet(self.draft.reader.program, stop)[:REASON_CHARACTERS], "condition_not_met", rule)
        if isinstance(stop, OutOfBounds):
            return Refusal(str(stop), "out_of_bounds", settings.rule(stop.setting) if stop.setting else rule)
        where = f" at line {stop.line}" if stop.line else ""
        return Refusal(f"The script has a fault{where}. {stop}", FAULT, rule)

    @property
    def in_words(self) -> list[str]:
        """What a run that was only tried would do."""
        draft = self.draft
        lines = summary.lines_of(draft)
        lines += [f'The clerk says: "{line}"' for line in draft.changes.said]
        lines += [line for deeds in draft.all_deeds.values() for line in deeds.in_words()]
        if isinstance(self.stop, AtADraw):
            lines.append("Then there is a draw, and the rest depends on it.")
        return lines


def cause_of(settings: Settings, function: str, actor: Member | None = None) -> Cause:
    findings = program_of(settings).findings
    found = findings.function(function)
    title = title_of_function(found) if found else function
    return Cause(title, rule_of(settings, function), actor, is_sealed=function in findings.sealed)


def runner_in(draft: Draft) -> Runner:
    return Runner(draft.reader.program.findings, draft, draft.budget)


def calling(function: str, arguments: list[Value], keywords: dict[str, Value] | None = None) -> Work:
    def work(draft: Draft) -> Value:
        for value in [*arguments, *(keywords or {}).values()]:
            draft.words.note_read(value)
        return runner_in(draft).call_function(function, arguments, keywords)

    return work


def _attempt(draft: Draft, work: Work) -> Outcome:
    try:
        return Outcome(draft, work(draft))
    except Stop as stop:
        return Outcome(draft, stop=stop)


def try_out(
    reader: GameReader, cause: Cause, work: Work, budget: Budget, *, can_refuse: bool = True, has_secrets: bool = False
) -> Outcome:
    """Nothing is kept, and it ends at its first draw.

    Turn `has_secrets` on only for what its member could learn anyway, by sending the action.
    """
    draft = Draft(reader if has_secrets else reader.without_secrets(), cause, budget, can_refuse=can_refuse)
    outcome = _attempt(draft, work)
    draft.drop()
    return outcome


def run(turn: Turn, draft: Draft, work: Work, lead: str = "") -> Outcome:
    """Keeps all that it changes, or else nothing but its draws. The caller deals with a stop."""
    if draft.cause.is_sealed and turn.rehearsal:
        return Outcome(draft)
    draft.dealer = draft.dealer or TurnDealer(turn, draft.cause)
    outcome = _attempt(draft, work)
    if outcome.stop is None:
        commit(turn, draft, lead)
    else:
        draft.drop()
        seal_in_any_case(turn, draft)
    return outcome


def run_or_refuse(turn: Turn, draft: Draft, work: Work, lead: str = "") -> Outcome:
    """Raises a Refusal if it stops while it still can be refused. After that, a fault is reported."""
    outcome = run(turn, draft, work, lead)
    if refusal := outcome.refusal:
        if draft.can_refuse:
            raise refusal
        if isinstance(outcome.stop, Fault):
            report_fault(turn, draft.cause, refusal)
    return outcome


def report_fault(turn: Turn, cause: Cause, fault: Refusal) -> None:
    if turn.store(ScriptPosts).note_fault(cause, f'Nothing of "{cause.title}" was done. {fault.detail}'):
        turn.emit(ScriptFaulted(fault.rule))
