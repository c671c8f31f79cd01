"""Posting a fantasy rule."""

from dataclasses import dataclass
from typing import Annotated

from django.db.models import Q

from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, Count, Prose
from games.engine.summaries import Facts
from games.engine.text import markup
from games.engine.text.words import capitalised, listed, stamp
from games.members.game_start import start_of_play
from games.members.settings import START_DELAY
from games.proposals.models import Proposal, Status
from games.rounds.events import FantasyRulePosted
from games.rounds.judging.verdicts import open_judging, show_verdict
from games.rounds.life_cycle import begin_round, round_begun_since
from games.rounds.models import FantasyRule, Round, Verdict
from games.rounds.round_end import reckon
from games.rounds.settings import ENABLED, EXTENSION, JUDGING_PERIOD, OVERRULE_PERIOD, OVERRULES, PENALTY, ROUNDS
from games.rounds.summaries import bar, current_round


@dataclass(frozen=True)
class PostedRule:
    number: str
    warning: str | None


def risk(facts: Facts, name: str | None) -> str | None:
    last = facts["last_valid"]
    if last and last["author"] == name and not facts["over"]:
        return f"{name} posted the last valid rule (FR {last['number']}). If every rule since then proves invalid, this one may be judged Illegal."
    return None


def overrule_awaited(seat: Seat, ended: Round) -> Proposal | None:
    """One that the next round must wait for."""
    if not seat.runs(OVERRULES):
        return None
    return seat.game.proposals.filter(
        overrule__isnull=False, status=Status.OPEN, post__lt=ended.declared_post or 0
    ).first()


def _may_post(seat: Seat) -> bool:
    facts = current_round.of(seat.game)
    return bool(facts) and (facts["over"] or not bar(facts, seat.name))


def _between_rounds(seat: Seat) -> bool:
    return bool(current_round.of(seat.game).get("over"))


def _written_before_the_round_moved(turn: Turn, seen: int) -> str | None:
    latest = turn.game.rounds.latest_round()
    if latest is None or turn.given.get("round") is not None:
        return None
    if latest.started_post > seen:
        # One that would begin a round while another runs is left to its own refusal.
        return None if turn.given.get("new_round") and not latest.is_over else round_begun_since(turn, seen)
    if latest.is_over:
        has_just_ended = (latest.declared_post or 0) > seen
        return (
            f"{capitalised(str(latest))} has ended since you began, so yours would begin the next."
            if has_just_ended
            else None
        )
    newly_binding = latest.fantasy_rules.filter(
        Q(post__gt=seen, verdict_given__in=("", Verdict.VALID))
        | Q(verdict_post__gt=seen, verdict_given=Verdict.VALID, overruled=True)
    )
    if rules := [str(rule) for rule in newly_binding]:
        return f"Since you began, there is more for your rule to obey: {listed(rules)}."
    return None


@action("Post a fantasy rule", needs=ROUNDS, offered=_may_post, stale=_written_before_the_round_moved)
def post_fantasy_rule(
    turn: Turn,
    text: Annotated[Prose, Ask(label="Your fantasy rule")],
    new_round: Annotated[bool, Ask(label="This begins a new round", shown=_between_rounds)] = False,
    round: Annotated[
        Count | None, Ask(help="The round that it is meant for, in case that has ended meanwhile.", widget="hidden")
    ] = None,
) -> PostedRule:
    """Post a fantasy rule, for the judge to declare valid or not."""
    latest = turn.game.rounds.latest_round()
    if latest is None:
        start = start_of_play(turn.game)
        raise turn.refusal(
            START_DELAY,
            f"The first round has not begun.{f' It begins at {stamp(start)}.' if start else ''}",
            "not_started",
        )
    if round is not None and (round != latest.number + 1 if new_round else round > latest.number):
        problem = (
            f"The next round would be round {latest.number + 1}." if new_round else f"This game has no round {round}."
        )
        raise Malformed.at("round", message=problem)

    warning = None
    if new_round:
        target = _begin_next(turn, latest)
    elif round is not None and (round < latest.number or latest.is_over):
        target = turn.game.rounds.get(number=round)
    elif latest.is_over:
        raise turn.refusal(
            ENABLED, f"{capitalised(str(latest))} is over. Mark your rule as beginning a new round.", "between_rounds"
        )
    else:
        target, facts = latest, current_round.work_out(turn.game)
        if reason := bar(facts, turn.name):
            raise turn.refusal(ENABLED, reason, "must_wait")
        warning = risk(facts, turn.name)

    rule = _enter(turn, target, text, began_the_round=new_round)
    if warning:
        turn.note(warning)
    return PostedRule(rule.number, warning)


def _begin_next(turn: Turn, latest: Round) -> Round:
    if not latest.is_over:
        raise turn.refusal(
            ENABLED, f"{capitalised(str(latest))} is still running, so a new one cannot begin.", "round_running"
        )
    if proposal := overrule_awaited(turn, latest):
        raise turn.refusal(
            OVERRULE_PERIOD, f"The next round waits for the vote on {proposal}, an overrule.", "overrule_open"
        )
    judge = latest.next_judge or turn.draw("the Judge", list(turn.game.members.available()))
    return begin_round(turn, latest.number + 1, judge)


def _enter(turn: Turn, round: Round, text: str, *, began_the_round: bool) -> FantasyRule:
    rule = round.fantasy_rules.create(
        position=round.fantasy_rules.count() + 1,
        author=turn.actor,
        post=turn.post.number,
        posted_at=turn.now,
        text=text,
        html=markup.rendered(text, turn.game),
        began_the_round=began_the_round,
        extension=turn.settings[EXTENSION],
        penalty=turn.settings[PENALTY],
        judging_period=turn.settings[JUDGING_PERIOD],
        judging_ends_at=turn.now,
        too_late=round.is_over,
    )
    turn.did(f"began {round} with {rule}" if began_the_round else f"posted {rule}")
    show_verdict(turn, rule)
    turn.emit(FantasyRulePosted(rule))
    if rule.too_late:
        turn.note(f"{capitalised(str(round))} is over, so {rule} is Irrelevant.")
    else:
        open_judging(turn, rule)
        reckon(turn, round)
    return rule
