"""The court's part of the panel."""

import re
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator

from games.court.actions import may_rule, rule_on_case
from games.court.models import Case, Opinion, Ruling, Stage, with_opinions
from games.court.settings import COURT
from games.engine.models import Member, Post
from games.engine.text.words import capitalised
from games.pages.forms import ActionForm, next_of, redirect_after
from games.pages.template_tags import badge
from games.pages.time_tags import when
from games.pages.visits import Visit
from games.panel.admin import PanelAdmin
from games.panel.site import PanelSection, kept_games, own_seats, panel
from games.rulebook import numbers
from games.rulebook.models import Rule, has_number

CITATION = re.compile(rf"\brules?\s({numbers.CITED})\b", re.IGNORECASE)
MOST_CITED = 20
MEANINGS = {
    Ruling.TRUE: "The statement holds.",
    Ruling.FALSE: "The statement does not hold.",
    Ruling.DISMISSED: "It cannot be decided, or has no bearing on the game.",
}


def _mine(request: HttpRequest) -> Q:
    seats = own_seats(request)
    return (
        Q(game__in=kept_games(request))
        | Q(judge__in=seats)
        | Q(pk__in=Opinion.objects.filter(judge__in=seats).values("case"))
    )


def _waits_for(case: Case, own: Member) -> list[Member]:
    """The seats in which this user has yet to rule: their own, and in a practice game its puppets'."""
    owing = [own] if case.status == Stage.OPEN and may_rule(case, own) else case.yet_to_rule
    pulls_strings = case.game.practice and own.keeper
    return [each for each in owing if each == own or (pulls_strings and each.user_id is None)]


def _queue(request: HttpRequest) -> dict[str, Any] | None:
    heard = Case.objects.filter(_mine(request), status__in=(Stage.OPEN, Stage.APPEALED), game__archived=False)
    cases = [case for case in with_opinions(heard.select_related("game")) if case.game.settings.runs(COURT)]
    own = {seat.game_id: seat for seat in own_seats(request)} if cases else {}
    # By the time left, since each practice game has its own clock.
    cases.sort(key=lambda case: (case.until - case.game.now() if case.until else timedelta.max, case.pk))
    waiting = [(case, judge) for case in cases for judge in _waits_for(case, own[case.game_id])]
    return {"waiting": waiting} if waiting else None


panel.sections.append(PanelSection("court/queue.html", _queue, position=5))


@admin.register(Case, site=panel)
class CaseAdmin(PanelAdmin):
    list_display = fields = ("case", "standing", "game", "plaintiff", "judge", "brought", "beginning")
    list_filter = ("status", ("game", admin.RelatedOnlyFieldListFilter))
    list_select_related = ("plaintiff", "judge")
    search_fields = ("statement", "plaintiff__name")
    ordering = ("-brought_at", "-number")
    sortable_by = ()

    def visible(self, request: HttpRequest) -> Q:
        return _mine(request)

    def case(self, case: Case) -> str:
        return capitalised(str(case))

    @admin.display(description="statement")
    def beginning(self, case: Case) -> str:
        return Truncator(case.statement).chars(70)

    @admin.display(description="status")
    def standing(self, case: Case) -> str:
        return badge(case.ruling if case.status == Stage.CLOSED else case.status)

    def brought(self, case: Case) -> str:
        return when(case.brought_at)

    def row_view(self, request: HttpRequest, key: int) -> HttpResponse:
        """A ruling's button shows what it would do, and a second confirms it."""
        case, seat = self.opened(request, key)
        _take_a_judges_seat(case, seat, request.POST.get("play_as") or request.GET.get("seat"))
        form, effects = ActionForm(seat, rule_on_case), []
        if request.method == "POST":
            form = ActionForm.sent(request, seat, rule_on_case)
            form.values["case"] = case.number
            if "confirm" in request.POST:
                form.values["ruling"] = request.POST["confirm"]
                if post := form.submit(request):
                    return redirect_after(request, post, reverse("panel:index"))
            elif "ruling" in form.values:
                effects = form.rehearse(request)
        appeal = seat.game.posts.filter(number=case.appeal_post).first()
        context = {
            "case": case,
            "form": form,
            "effects": effects,
            "rulings": MEANINGS.items() if may_rule(case, seat.member) else (),
            "appeal": appeal,
            "cited": _rules_cited(case, appeal),
            "next": next_of(request),
        }
        return self.page(request, seat, "court/rule.html", context, form.status)


def _rules_cited(case: Case, appeal: Post | None) -> list[Rule]:
    """By the statement, the rulings so far and the grounds of appeal."""
    grounds = [appeal.text] if appeal and not appeal.withheld else []
    words = " ".join([case.statement, *(opinion.reason for opinion in case.opinions.all()), *grounds])
    cited = list(dict.fromkeys(number.lower() for number in CITATION.findall(words)))
    return case.game.rules.filter(has_number(*cited[:MOST_CITED])).standing()


def _take_a_judges_seat(case: Case, seat: Visit, asked: str | None) -> None:
    """The keeper of a practice game rules as whichever puppet they asked to be, or else as one who has yet to."""
    if seat.own and seat.pulls_strings:
        able = [member for member in (seat.own, *seat.puppets) if may_rule(case, member)]
        waiting = _waits_for(case, seat.own)
        seat.member = min(able, key=lambda member: (member.name != asked, member not in waiting), default=seat.own)
