"""What every page knows of the current round."""

from games.engine.models import Game
from games.engine.summaries import Facts, summary
from games.rounds.models import FantasyRule, Round, last_valid


def wants_stand_in(round: Round) -> bool:
    """A stand-in who is away too can be replaced."""
    covered = round.stand_in_serves and round.stand_in is not None and round.stand_in.is_available
    return not round.is_over and (round.judge.on_holiday or round.judge_resigned) and not covered


def posting_facts(rules: list[FantasyRule]) -> Facts:
    """What decides who may post next."""
    last = last_valid(rules)
    waiting = [rule for rule in rules if rule.awaits_judgment]
    return {
        "waiting": {rule.author.name: rule.number for rule in waiting},
        "last_valid": last
        and {
            "author": last.author.name,
            "number": last.number,
            "followed": any(rule.post > last.post for rule in waiting),
        },
    }


def bar(facts: Facts, name: str | None) -> str | None:
    """Why this member may not post in the running round."""
    last = facts["last_valid"]
    if name in facts["waiting"]:
        return f"Your FR {facts['waiting'][name]} still awaits its verdict, so you cannot post another yet."
    if last and last["author"] == name and not last["followed"]:
        return f"You posted the last valid rule (FR {last['number']}), so someone else must post first."
    return None


@summary
def current_round(game: Game) -> Facts:
    round = game.rounds.latest_round()
    if round is None:
        return {}
    rules = round.rules()
    return {
        "number": round.number,
        "theme": round.theme,
        "judge": round.judge.name,
        "stand_in": round.stand_in.name if round.stand_in and round.stand_in_serves else None,
        "wants_stand_in": wants_stand_in(round),
        "over": round.is_over,
        "winner": round.winner.name if round.winner else None,
        "next_judge": round.next_judge.name if round.next_judge else None,
        "valid": sum(rule.is_valid for rule in rules),
        "any_judged": round.number > 0 or any(rule.verdict_given and not rule.too_late for rule in rules),
        **posting_facts(rules),
    }
