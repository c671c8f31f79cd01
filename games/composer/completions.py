"""What a text box offers after an @ or a #. Each offer is the words to put in, and a line to tell it by."""

from typing import TypedDict

from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse, JsonResponse

from games.engine import limits, player_names
from games.engine.models import Standing
from games.engine.text import markup
from games.pages.visits import Visit, game_page
from games.proposals.models import UNDECIDED
from games.rulebook import numbers

OFFERED = 8


class Completion(TypedDict):
    value: str
    label: str
    about: str


def _names(seat: Visit, typed: str) -> list[Completion]:
    """Players come before onlookers, and among them a name that begins so comes before one that only contains it."""
    folded = player_names.folded(typed)
    members = seat.game.members.filter(banned=False, folded_name__contains=folded).exclude(name=seat.name)
    playing_first = Case(When(Q(standing=Standing.MEMBER) | Q(keeper=True), then=0), default=1)
    beginning_first = Case(When(folded_name__startswith=folded, then=0), default=1)
    found: list[Completion] = []
    for member in members.order_by(playing_first, beginning_first, "folded_name")[:OFFERED]:
        about = "keeper" if member.keeper else member.status.replace("_", " ").removeprefix("active")
        found.append({"value": f"@{markup.literal(member.name)}", "label": member.name, "about": about})
    return found


def _rules(seat: Visit, typed: str) -> list[Completion]:
    rules = []
    for rule in seat.game.rules.headings():
        if rule.number.lower().startswith(typed) or typed in rule.title.lower():
            rules.append(rule)
    rules.sort(key=lambda rule: not numbers.same(rule.number, typed))
    return [_numbered("rule", rule.number, rule.title) for rule in rules[:OFFERED]]


def _proposals(seat: Visit, typed: str) -> list[Completion]:
    matching = seat.game.proposals.filter(Q(number__startswith=typed) | Q(title__icontains=typed), hidden=False)
    likeliest = Case(When(number__iexact=typed, then=0), When(status__in=UNDECIDED, then=1), default=2)
    rows = matching.order_by(likeliest, "-number").values_list("number", "title")[:OFFERED]
    return [_numbered("proposal", number, title) for number, title in rows]


def _numbered(noun: str, number: object, title: str) -> Completion:
    return {"value": f"{noun} {number}", "label": f"{noun.capitalize()} {number}", "about": title}


def _rules_and_proposals(seat: Visit, typed: str) -> list[Completion]:
    """Each kind has half of the list, and any room that the other leaves."""
    rules = _rules(seat, typed)
    proposals = _proposals(seat, typed)[: max(OFFERED // 2, OFFERED - len(rules))]
    return rules[: OFFERED - len(proposals)] + proposals


@game_page
def completions(request: HttpRequest, seat: Visit) -> HttpResponse:
    """`word` is what is being typed, with its sign."""
    word = request.GET.get("word", "")[: limits.LINE_CHARACTERS]
    find = _names if word.startswith("@") else _rules_and_proposals
    return JsonResponse({"results": find(seat, word[1:].lower())})
