from collections import Counter
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Prefetch, Q, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode

from games.members.game_start import start_of_play
from games.pages.visits import Visit, game_page, show
from games.rounds.eligibility.standings import Standings, opening_ends_at
from games.rounds.eligibility.timeline import Scale
from games.rounds.fantasy_rules import overrule_awaited, post_fantasy_rule
from games.rounds.judging import hints
from games.rounds.judging.actions import verdicts_open
from games.rounds.models import MEANINGS, FantasyRule, Round, Verdict, last_valid
from games.rounds.references import fantasy_rule_numbered
from games.rounds.summaries import bar, current_round


@game_page
def latest_round(request: HttpRequest, seat: Visit) -> HttpResponse:
    facts = current_round.of(seat.game)
    return redirect(seat.game.url("round", facts["number"]) if facts else seat.game.url("rounds"))


@game_page
def to_the_composer(request: HttpRequest, seat: Visit) -> HttpResponse:
    """Or, for one who may not post just now, to the page that says why."""
    if post_fantasy_rule.is_offered(seat):
        return redirect(seat.game.url("write", post_fantasy_rule.name))
    return redirect(seat.game.url("latest-round"))


@game_page
def all_rounds(request: HttpRequest, seat: Visit) -> HttpResponse:
    valid = Count("fantasy_rules", filter=Q(fantasy_rules__verdict_given=Verdict.VALID, fantasy_rules__too_late=False))
    rounds = seat.game.rounds.select_related("judge", "winner").annotate(valid=valid).order_by("-number")
    context = {"rounds": rounds, "starts_at": None if current_round.of(seat.game) else start_of_play(seat.game)}
    return show(request, seat, "rounds/rounds.html", context, tab="latest-round")


@game_page
def one_round(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    if not current_round.of(seat.game):
        # The rules link to round 0 before it has begun.
        return redirect(seat.game.url("rounds"))
    round = get_object_or_404(
        seat.game.rounds.select_related("judge", "stand_in", "winner", "next_judge"), number=number
    )
    rules, latest = round.rules(), current_round.of(seat.game)
    cited = FantasyRule.objects.select_related("round").only("position", "round__number")
    prefetch_related_objects(rules, Prefetch("conflicts_with", cited))
    style: Counter[str] = Counter()
    for rule in rules:
        if rule.style is not None:
            style[rule.author.name] += rule.style
    context = {
        "round": round,
        "rules": rules,
        "style": style.most_common(),
        "latest": latest,
        **_timeline(seat, round, rules),
        **(_next_steps(seat, round, rules) if round.number == latest["number"] else {}),
    }
    return show(request, seat, "rounds/round.html", context, tab="latest-round")


def _next_steps(seat: Visit, round: Round, rules: list[FantasyRule]) -> dict[str, Any]:
    if not round.is_over:
        outlook = Standings(round, rules).outlook(rules)
        return {
            "outlook": outlook,
            "barred": bar(current_round.of(seat.game), seat.name),
            "to_judge": next((rule for rule in rules if rule.awaits_judgment and _may_judge(seat, rule)), None),
        }
    last = last_valid(rules)
    return {
        "awaited": overrule_awaited(seat, round),
        "last_to_judge": last if last and _may_judge(seat, last) else None,
    }


def _may_judge(seat: Visit, rule: FantasyRule) -> bool:
    return rule.judge is not None and rule.judge == seat.member and bool(verdicts_open(rule, seat.now))


def _timeline(seat: Visit, round: Round, rules: list[FantasyRule]) -> dict[str, Any]:
    rows = sorted(round.eligibility.select_related("member"), key=lambda row: row.until, reverse=True)
    opening_ends, now = opening_ends_at(round), round.ended_at or seat.now
    scale = Scale(round.started_at, max(opening_ends, now, *(row.until for row in rows)))
    bars = [
        {
            "member": row.member,
            "until": row.until,
            "eligible": row.until > now or row.member == round.winner,
            **scale.span(row.since, row.until),
            "marks": [
                (rule, scale.place(rule.posted_at))
                for rule in rules
                if rule.author_id == row.member_id and not rule.too_late
            ],
        }
        for row in rows
    ]
    opening = scale.span(round.started_at, opening_ends)
    return {
        "bars": bars,
        "ticks": list(scale.ticks()),
        "unit": scale.unit[0],
        "opening": opening,
        "opening_ends": opening_ends,
        "now_at": scale.place(now),
    }


def _rule(seat: Visit, number: str) -> FantasyRule:
    rule = fantasy_rule_numbered(seat.game, number)
    if rule is None:
        raise Http404
    return rule


@game_page
def fantasy_rule(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    rule = _rule(seat, number)
    context = {
        "rule": rule,
        "meaning": MEANINGS.get(rule.verdict) if rule.verdict and not rule.is_valid else "",
        "flags": hints.of(rule, rule.round.rules()),
        "overrules": rule.overrules.select_related("proposal").order_by("pk"),
        "may_judge": _may_judge(seat, rule),
    }
    return show(request, seat, "rounds/fantasy_rule.html", context, tab="latest-round")


@game_page
def to_the_panel(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    if seat.member is None:
        return redirect_to_login(request.path)
    page = reverse("panel:games_fantasyrule_change", args=[_rule(seat, number).pk])
    return HttpResponseRedirect(f"{page}?{urlencode({'next': seat.game.url('thread') + '#latest'})}")
