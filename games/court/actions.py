"""What the parties and the judges do."""

from dataclasses import dataclass
from typing import Annotated

from django.db.models import Max

from games.court import life_cycle
from games.court.events import CaseAdvanced
from games.court.models import Case, Opinion, Ruling, Stage, case_name, with_opinions
from games.court.settings import APPEAL_WINDOW, APPEALS, COURT, JUDGE, JUDGING_OFFICE, LIMIT, TERMS
from games.court.summaries import the_court
from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.text import markup
from games.engine.text.words import capitalised, listed, stamp
from games.members.admission.actions import OtherMember
from games.rulebook.models import Rule

Clarified = Annotated[
    list[Rule] | None,
    Ask(label="Rules that it clarifies", help="If the case closes on this ruling, each gains a line of history."),
]


@dataclass(frozen=True)
class Brought:
    number: int


def has_room(seat: Seat) -> bool:
    limit = seat.settings.get(LIMIT)
    return (
        not limit or sum(case["parties"][0] == seat.name for case in the_court.of(seat.game).get("pending", ())) < limit
    )


@action("Call for judgment", needs=COURT, offered=has_room)
def call_for_judgment(
    turn: Turn,
    statement: Annotated[Prose, Ask(help="Something that a judge can find true or false.")],
    defendants: Annotated[list[OtherMember] | None, Ask(help="Those whom it accuses, if it accuses anyone.")] = None,
) -> Brought:
    """Ask a judge whether a statement about the rules or the game is true."""
    for member in defendants or ():
        if not member.is_member:
            raise Malformed.at("defendants", message=f"{member} is not a member.")
    own = list(turn.game.cases.filter(plaintiff=turn.actor).exclude(status=Stage.CLOSED).order_by("number"))
    if LIMIT in turn.settings and len(own) >= turn.settings[LIMIT]:
        raise turn.refusal(LIMIT, f"You cannot bring another until {listed(own, 'or')} has closed.", "too_many_cases")
    case = turn.game.cases.create(
        number=(turn.game.cases.aggregate(last=Max("number"))["last"] or 0) + 1,
        post=turn.post.number,
        brought_at=turn.now,
        plaintiff=turn.actor,
        defendants=list(dict.fromkeys(member.name for member in defendants or ())),
        statement=statement,
        html=markup.rendered(statement, turn.game),
        stored_terms=turn.settings.only(TERMS).rows,
    )
    turn.did(f"brought {case}" + (f" against {listed(case.defendants)}" if case.defendants else ""))
    turn.post.badge = Stage.OPEN.value
    life_cycle.find_a_judge(turn, case)
    turn.emit(CaseAdvanced(case))
    return Brought(case.number)


def may_rule(case: Case, member: Member | None, *, as_keeper: bool = True) -> bool:
    """`as_keeper` is off for a keeper's bot that was not given their powers."""
    if member is None or member.pk is None:
        return False
    if case.status == Stage.APPEALED:
        return any(seat.judge_id == member.pk for seat in case.panel)
    is_an_officers = JUDGING_OFFICE in case.terms and case.judge is not None and not case.judge.keeper
    if case.is_for_keepers and not is_an_officers:
        # Any keeper, or a member to whom one has handed it.
        return case.status == Stage.OPEN and (
            (member.keeper and as_keeper) or (case.judge == member and member.is_member)
        )
    return case.status == Stage.OPEN and case.judge == member


def _to_rule_on(seat: Seat) -> list[Case]:
    pending = with_opinions(seat.game.cases.filter(status__in=(Stage.OPEN, Stage.APPEALED))).order_by("number")
    return [case for case in pending if may_rule(case, seat.member, as_keeper=seat.is_keeper)]


OwnToJudge = Annotated[Case, Ask(options=_to_rule_on)]


def _why_not(case: Case) -> str:
    if case.status == Stage.OPEN:
        return f"is for {case.judge} to judge" if case.judge else "has no judge yet"
    if case.status == Stage.APPEALED:
        return f"is for its appeal panel to judge: {listed(seat.judge for seat in case.panel)}"
    return "is closed" if case.status == Stage.CLOSED else "has its ruling, which only an appeal can change"


@action("Give the ruling", by=Role.ANYONE, needs=COURT, offered=lambda seat: bool(_to_rule_on(seat)))
def rule_on_case(
    turn: Turn,
    case: OwnToJudge,
    ruling: Ruling,
    reason: Prose = "",
    clarifies: Clarified = None,
) -> None:
    """As its judge, or on its appeal panel, find a case's statement true or false, or dismiss it."""
    if not may_rule(case, turn.actor, as_keeper=turn.is_keeper):
        raise turn.refusal(JUDGE, f"{capitalised(str(case))} {_why_not(case)}.", "not_the_judge")
    on_appeal = case.status == Stage.APPEALED
    given = {
        "ruling": ruling.value,
        "post": turn.post.number,
        "reason": reason,
        "html": markup.rendered(reason, turn.game),
    }
    opinion, _ = Opinion.objects.update_or_create(case=case, judge=turn.actor, on_appeal=on_appeal, defaults=given)
    opinion.clarifies.set(clarifies or ())
    turn.did(f"ruled on {'the appeal of ' if on_appeal else ''}{case}: {ruling.value.upper()}")
    turn.post.badge = ruling.value
    if on_appeal:
        life_cycle.count_the_panel(turn, case)
        return
    case.judge, case.ruling = turn.actor, ruling.value
    if not case.terms.runs(APPEALS):
        life_cycle.close(turn, case, ruling.value)
        return
    life_cycle.begin(turn, case, Stage.RULED)
    turn.mark(case.post, badge=Stage.RULED.value)
    turn.note(f"{listed(dict.fromkeys(case.parties), 'or')} may appeal until {stamp(case.until or turn.now)}.")
    turn.emit(CaseAdvanced(case))


def _can_appeal(seat: Seat) -> bool:
    pending = the_court.of(seat.game).get("pending", ())
    return any(case["status"] == Stage.RULED and seat.name in case["parties"] for case in pending)


def _to_appeal(seat: Seat) -> list[Case]:
    ruled = seat.game.cases.filter(status=Stage.RULED).select_related("plaintiff").order_by("number")
    return [case for case in ruled if seat.name in case.parties]


Appealable = Annotated[Case, Ask(options=_to_appeal)]


@action(needs=COURT, offered=_can_appeal)
def appeal(
    turn: Turn,
    case: Appealable,
    argument: Annotated[Prose, Ask(label="Your grounds")] = "",
) -> None:
    """As its plaintiff or a defendant, take a ruling to a panel of other members."""
    name = capitalised(str(case))
    if not case.terms.runs(APPEALS):
        raise turn.refusal(JUDGE, f"The ruling on this {case_name(turn.settings)} is final.", "no_appeal")
    if case.status != Stage.RULED:
        why = (
            "has been appealed once already"
            if case.appeal_post
            else "is closed"
            if case.ruling
            else "has no ruling yet"
        )
        raise turn.refusal(APPEAL_WINDOW, f"{name} {why}.", "no_appeal")
    if turn.actor.name not in case.parties:
        raise turn.refusal(APPEAL_WINDOW, f"Only the plaintiff or a defendant can appeal {case}.", "not_a_party")
    turn.did(f"appealed {case}")
    case.appeal_post = turn.post.number
    life_cycle.fill_the_panel(turn, case)
    life_cycle.begin(turn, case, Stage.APPEALED)
    turn.mark(case.post, badge=Stage.APPEALED.value)
    turn.emit(CaseAdvanced(case))
    if case.panel:
        turn.note(f"They have until {stamp(case.until or turn.now)} to rule.")
    else:
        life_cycle.count_the_panel(turn, case)
