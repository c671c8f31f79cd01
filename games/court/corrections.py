"""What a keeper does about cases."""

from typing import Annotated

from games.court import life_cycle
from games.court.actions import Clarified
from games.court.models import Case, Opinion, Ruling, Stage
from games.court.settings import APPEALS, COURT
from games.court.summaries import the_court
from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import capitalised, listed


def _being_heard(seat: Seat) -> list[Case]:
    return list(seat.game.cases.filter(status__in=(Stage.OPEN, Stage.APPEALED)).order_by("number"))


BeingHeard = Annotated[Case, Ask(options=_being_heard)]


def _has_appeals(seat: Seat) -> bool:
    return seat.runs(APPEALS) or seat.game.cases.filter(status=Stage.APPEALED).exists()


@action("Change a case's judge", by=Role.KEEPER, needs=COURT, offered=lambda seat: bool(_being_heard(seat)))
def correct_case_judge(
    turn: Turn,
    case: BeingHeard,
    judge: Member,
    reason: Prose,
    in_place_of: Annotated[
        Member | None, Ask(help="On an appeal: the judge whose seat they take.", shown=_has_appeals)
    ] = None,
) -> None:
    """Hand a case, or a seat on its appeal panel, to another member. A new first judge has the whole time to rule."""
    if not judge.is_member:
        raise Malformed.at("judge", message=f"{judge} is not a member.")
    if case.status not in (Stage.OPEN, Stage.APPEALED):
        raise turn.refusal(None, f"{capitalised(str(case))} has been judged. Correct its ruling instead.", "judged")
    sitting = [seat.judge for seat in case.panel] or case.yet_to_rule
    if judge in sitting:
        raise turn.refusal(None, f"{judge} judges {case} already.", "no_change")
    if in_place_of not in sitting and (in_place_of or case.panel):
        raise Malformed.at("in_place_of", message=f"Name one who judges it now: {listed(sitting, 'or')}.")
    turn.did(f"changed who judges {case}")
    if case.status == Stage.OPEN:
        turn.corrected("the judge", case.judge or "nobody", judge)
        life_cycle.give_to(turn, case, judge)
        return
    turn.corrected("the seat on the appeal panel", in_place_of, judge)
    case.opinions.filter(on_appeal=True, judge=in_place_of).delete()
    Opinion.objects.create(case=case, judge=judge, on_appeal=True)
    life_cycle.ask_for_rulings(turn, case)


@action("Correct a case's ruling", by=Role.KEEPER, offered=lambda seat: bool(the_court.of(seat.game)))
def correct_ruling(turn: Turn, case: Case, ruling: Ruling, reason: Prose, clarifies: Clarified = None) -> None:
    """Close a case on this ruling, or change the one on which it closed. Its judge's salary follows."""
    if case.status == Stage.CLOSED and case.ruling == ruling:
        raise turn.refusal(None, f"That is the ruling on {case} already.", "no_change")
    turn.did(f"corrected the ruling on {case}")
    turn.corrected("the ruling", case.ruling.upper() or "not yet given", ruling.value.upper())
    life_cycle.clarify(turn, case, list(dict.fromkeys(clarifies or ())))
    life_cycle.close(turn, case, ruling.value, on_appeal=False)
