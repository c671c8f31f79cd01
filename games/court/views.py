import re

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode

from games.court.actions import has_room, may_rule
from games.court.models import Case, Opinion, Ruling, Stage, case_name, with_opinions
from games.court.settings import COURT, JUDGE, LIMIT
from games.engine import limits
from games.engine.models import Game
from games.pages.query_strings import newest_first
from games.pages.visits import Visit, game_page, show

SEEN_AT_A_GLANCE = 5
PAGE = 50
SEARCH_WORDS = 10
FILTERS = {"pending": ~Q(status=Stage.CLOSED)} | {each: Q(status=Stage.CLOSED, ruling=each) for each in Ruling.values}


def _matching(game: Game, search: str) -> QuerySet[Case]:
    """Every word must be in the statement or a reason, or be a name, the case's number or a clarified rule's."""
    cases = game.cases.all()
    for word in search.split()[:SEARCH_WORDS]:
        opinions = Opinion.objects.filter(
            Q(reason__icontains=word) | Q(clarifies__number=word) | Q(judge__name__icontains=word), case__game=game
        )
        found = Q(statement__icontains=word) | Q(pk__in=opinions.values("case"))
        found |= Q(plaintiff__name__icontains=word) | Q(judge__name__icontains=word) | Q(defendants__icontains=word)
        cases = cases.filter(found | Q(number=int(word)) if re.fullmatch("[0-9]{1,9}", word) else found)
    return cases


@game_page
def all_cases(request: HttpRequest, seat: Visit) -> HttpResponse:
    search = request.GET.get("q", "")[: limits.LINE_CHARACTERS]
    only = request.GET.get("only", "")
    cases = _matching(seat.game, search).filter(FILTERS.get(only, Q()))
    page, older = newest_first(request, cases.select_related("plaintiff", "judge"), PAGE)
    context = {
        "cases": page,
        "older": older,
        "search": search,
        "only": only,
        "filters": list(FILTERS),
        "searchable": search or only or older or len(page) > SEEN_AT_A_GLANCE,
        "name": case_name(seat.settings),
        "rule": seat.settings.rule(JUDGE),
        "must_wait": seat.is_member and seat.runs(COURT) and not has_room(seat),
        "limit_rule": seat.settings.rule(LIMIT),
    }
    return show(request, seat, "court/cases.html", context, tab="cases")


@game_page
def one_case(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    case = get_object_or_404(with_opinions(seat.game.cases.all()), number=number)
    sits = seat.runs(COURT)
    able = [member for member in (seat.member, *seat.puppets) if sits and may_rule(case, member)]
    context = {
        "case": case,
        "sits": sits,
        "may_rule": bool(able),
        "as_another": seat.member not in able,
        "has_ruled": seat.member in able and case.status == Stage.APPEALED and seat.member not in case.yet_to_rule,
        "may_appeal": sits and case.status == Stage.RULED and seat.is_member and seat.name in case.parties,
        "appeal": seat.game.posts.filter(number=case.appeal_post).first() if case.appeal_post else None,
    }
    return show(request, seat, "court/case.html", context, tab="cases")


@game_page
def to_the_panel(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    if seat.member is None:
        return redirect_to_login(request.path)
    case = get_object_or_404(with_opinions(seat.game.cases.all()), number=number)
    if not (seat.pulls_strings or may_rule(case, seat.member)):
        return HttpResponseRedirect(case.get_absolute_url())
    page = reverse("panel:games_case_change", args=[case.pk])
    return HttpResponseRedirect(f"{page}?{urlencode({'next': case.get_absolute_url(), 'seat': seat.member.name})}")
