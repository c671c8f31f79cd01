"""A fantasy rule's judging period, and the recording of its verdict, from wherever that comes."""

from games.engine.actions.turn import Turn
from games.engine.record import facts
from games.engine.text import markup
from games.engine.time.deadlines import KINDS
from games.rounds.events import VerdictGiven
from games.rounds.judging.judges import JUDGING, assign_judge
from games.rounds.models import FantasyRule, Verdict

# Its function is in `judging`, which needs this module and the reckoning that is built on it.
JUDGING_ENDS = "judging-ends"


def open_judging(turn: Turn, rule: FantasyRule) -> None:
    rule.judging_ends_at = turn.in_(rule.judging_period)
    rule.save(update_fields=["judging_ends_at"])
    KINDS[JUDGING_ENDS].set(
        turn, rule.number, rule.judging_ends_at, f"{rule} becomes valid by default", sequence=rule.post
    )
    assign_judge(turn, rule)


def close_judging(turn: Turn, rule: FantasyRule) -> None:
    KINDS[JUDGING_ENDS].cancel(turn, rule.number)
    JUDGING.clear(turn, rule.number)


def show_verdict(turn: Turn, rule: FantasyRule) -> None:
    turn.mark(rule.post, badge=str(rule.verdict or "awaiting verdict"))


def give_verdict(
    turn: Turn,
    rule: FantasyRule,
    verdict: Verdict,
    reason: str = "",
    *,
    by_default: bool = False,
    overruled: bool = False,
) -> None:
    """The caller then has the round reckoned."""
    rule.verdict_given, rule.by_default, rule.overruled = verdict, by_default, overruled
    rule.verdict_post, rule.reason, rule.reason_html = turn.post.number, reason, markup.rendered(reason, turn.game)
    rule.save(update_fields=["verdict_given", "by_default", "overruled", "verdict_post", "reason", "reason_html"])
    turn.vouch(facts.VERDICT, rule.number, verdict.value)
    rule.conflicts_with.clear()
    close_judging(turn, rule)
    show_verdict(turn, rule)
    if not rule.is_valid:
        for other in rule.cited_by.filter(too_late=False).select_related("round"):
            turn.note(f"The verdict on {other} relied on {rule}, which is not valid now.")
    turn.emit(VerdictGiven(rule))
