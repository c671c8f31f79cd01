"""The judges' part of the panel."""

from copy import copy
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator

from games.engine import limits
from games.engine.schema.fields import UNSTORABLE
from games.pages.forms import ActionForm, next_of, redirect_after
from games.pages.template_tags import badge, excerpt
from games.pages.time_tags import when
from games.pages.visits import Visit
from games.panel.admin import PanelAdmin
from games.panel.site import PanelSection, kept_games, own_seats, panel
from games.rounds.eligibility.standings import Standings
from games.rounds.judging import hints
from games.rounds.judging.actions import judge, verdicts_open
from games.rounds.models import MEANINGS, Digest, FantasyRule, Round, Verdict
from games.rounds.settings import ROUNDS


def _mine_to_judge(request: HttpRequest) -> Q:
    puppets = Q(round__game__in=kept_games(request), round__game__practice=True, judge__isnull=False, judge__user=None)
    return Q(judge__in=own_seats(request)) | puppets


def waiting_for(request: HttpRequest) -> list[FantasyRule]:
    rules = FantasyRule.objects.filter(
        _mine_to_judge(request), verdict_given="", too_late=False, round__game__archived=False
    )
    running = [
        rule for rule in rules.select_related("round__game", "author", "judge") if rule.round.game.settings.runs(ROUNDS)
    ]
    # By the time left, since each practice game has its own clock.
    return sorted(running, key=lambda rule: (rule.judging_ends_at - rule.round.game.now(), rule.post))


def _queue(request: HttpRequest) -> dict[str, Any] | None:
    doubted = (
        FantasyRule.objects.filter(_mine_to_judge(request), hints.cites_a_fallen_rule())
        .select_related("round__game")
        .distinct()
    )
    judged = Round.objects.filter(judge__in=own_seats(request), judge_resigned=False, ended_at=None).select_related(
        "game"
    )
    lists = {"waiting": waiting_for(request), "doubted": list(doubted.order_by("-post")[:20]), "rounds": list(judged)}
    return lists if any(lists.values()) else None


panel.sections.append(PanelSection("rounds/queue.html", _queue, position=10))


class VerdictFilter(admin.SimpleListFilter):
    title = parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Awaiting verdict"), *Verdict.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[FantasyRule]) -> QuerySet[FantasyRule]:
        if self.value() == Verdict.IRRELEVANT:
            return queryset.filter(Q(verdict_given=Verdict.IRRELEVANT) | Q(too_late=True))
        return (
            queryset.filter(verdict_given=self.value() if self.value() in Verdict.values else "", too_late=False)
            if self.value()
            else queryset
        )


@admin.register(FantasyRule, site=panel)
class FantasyRuleAdmin(PanelAdmin):
    game_path = "round__game"
    list_display = fields = ("rule", "standing", "game", "beginning", "author", "judge", "posted")
    list_filter = (VerdictFilter, ("round__game", admin.RelatedOnlyFieldListFilter))
    list_select_related = ("round", "author", "judge")
    search_fields = ("text", "author__name")
    ordering = ("-posted_at", "-post")
    sortable_by = ()

    def visible(self, request: HttpRequest) -> Q:
        return super().visible(request) | Q(judge__in=own_seats(request)) | Q(round__judge__in=own_seats(request))

    def rule(self, rule: FantasyRule) -> str:
        return str(rule)

    def game(self, rule: FantasyRule) -> str:
        return rule.round.game.name

    @admin.display(description="text")
    def beginning(self, rule: FantasyRule) -> str:
        return Truncator(excerpt(rule.html)).chars(70)

    @admin.display(description="verdict")
    def standing(self, rule: FantasyRule) -> str:
        return badge(rule.verdict or "awaiting verdict")

    def posted(self, rule: FantasyRule) -> str:
        return when(rule.posted_at)

    def row_view(self, request: HttpRequest, key: int) -> HttpResponse:
        """One page judges one rule. A verdict's button shows what it would do, and a second confirms it."""
        rule, seat = self.opened(request, key)
        seat.member = next((puppet for puppet in seat.puppets if puppet == rule.judge), seat.member)
        form, effects = ActionForm(seat, judge, _as_it_stands(rule)), []
        if request.method == "POST":
            _keep_digest(request, rule, seat)
            form = ActionForm.sent(request, seat, judge)
            form.values["fantasy_rule"] = rule.number
            if "confirm" in request.POST:
                form.values["verdict"] = request.POST["confirm"]
                if post := form.submit(request):
                    return redirect_after(request, post, _next_to_judge(request, seat))
            elif "verdict" in form.values:
                effects = form.rehearse(request)
        foreseen = {"effects": effects, **_foreseen(rule, form.values["verdict"])} if effects else {}
        return self.page(request, seat, "rounds/judge.html", _bench(request, rule, seat, form) | foreseen, form.status)


def _as_it_stands(rule: FantasyRule) -> dict[str, Any]:
    cited = [each.number for each in rule.conflicts_with.all()]
    return {"reason": rule.reason, "style": rule.style, "conflicts_with": cited}


def _next_to_judge(request: HttpRequest, seat: Visit) -> str:
    waiting = [rule for rule in waiting_for(request) if rule.round.game == seat.game]
    return reverse("panel:games_fantasyrule_change", args=[waiting[0].pk]) if waiting else reverse("panel:index")


def _foreseen(rule: FantasyRule, verdict: str) -> dict[str, Any]:
    """What the rehearsal leaves unsaid, since the clerk's posts tell only of what changes."""
    rules, judged = rule.round.rules(), copy(rule)
    standings = Standings(rule.round, rules)
    judged.verdict_given = verdict
    outlook = standings.outlook([judged if each == rule else each for each in rules])
    return {"outlook": outlook, "eligibility_stays": outlook.until == standings.outlook(rules).until}


def _keep_digest(request: HttpRequest, rule: FantasyRule, seat: Visit) -> None:
    text = UNSTORABLE.sub("", request.POST.get("digest", ""))
    if len(text) > limits.POST_CHARACTERS:
        messages.error(
            request, f"Your digest was not saved: it can have {limits.POST_CHARACTERS:,} characters at the most."
        )
    elif "digest" in request.POST:
        Digest.objects.update_or_create(round=rule.round, judge=seat.member, defaults={"text": text})


def _bench(request: HttpRequest, rule: FantasyRule, seat: Visit, form: ActionForm) -> dict[str, Any]:
    rules, search = rule.round.rules(), request.POST.get("search", "")
    open_to_me = verdicts_open(rule, seat.now) if rule.judge == seat.member else []
    cited = form.values.get("conflicts_with", ())
    valid = [
        {
            "rule": each,
            "citable": each.post < rule.post,
            "cited": each.number in cited,
            "found": search.lower() in f"{each} {each.text}".lower(),
        }
        for each in rules
        if each.is_valid and each != rule
    ]
    # A package that adds an input asks for it in its own card.
    elsewhere = {"fantasy_rule", "verdict", "conflicts_with", *judge.added}
    digest = Digest.objects.filter(round=rule.round, judge=seat.member).first()
    return {
        "rule": rule,
        "form": form,
        "more_controls": [control for control in form.controls if control.name not in elsewhere],
        "verdicts": [(each, MEANINGS[each], each in open_to_me) for each in Verdict] if open_to_me else [],
        "flags": hints.of(rule, rules),
        "valid": valid,
        "search": search,
        "digest": request.POST.get("digest", digest.text if digest else ""),
        "next": next_of(request),
    }
