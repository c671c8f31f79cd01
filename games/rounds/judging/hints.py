"""What the clerk points out to a judge. The judge still decides."""

from django.db.models import Q

from games.engine.text.words import listed
from games.rounds.models import FantasyRule, Verdict, last_valid

NOT_VALID = [verdict for verdict in Verdict if verdict is not Verdict.VALID]


def cites_a_fallen_rule() -> Q:
    return Q(too_late=False) & (Q(conflicts_with__verdict_given__in=NOT_VALID) | Q(conflicts_with__too_late=True))


def of(rule: FantasyRule, rules: list[FantasyRule]) -> list[str]:
    flags = []
    earlier = [each for each in rules if each.post < rule.post]
    last = last_valid(earlier)
    if last and last.author_id == rule.author_id and rule.verdict in (None, Verdict.VALID):
        between = [each for each in earlier if each.post > last.post and each.awaits_judgment]
        if between:
            flags.append(
                f"{rule.author} also posted {last}. This one is Illegal unless {listed(between, 'or')} proves valid."
            )
        else:
            flags.append(f"This looks Illegal: {rule.author} also posted {last}, and no rule in between is valid.")
    if rule.awaits_judgment and (unjudged := [each for each in earlier if each.awaits_judgment]):
        flags.append(f"It comes after {listed(unjudged)}, still to be judged, and must obey whatever proves valid.")
    if fallen := [each for each in rule.conflicts_with.all() if not each.is_valid and not rule.too_late]:
        flags.append(f"Its verdict relied on {listed(fallen)}, no longer valid.")
    return flags
