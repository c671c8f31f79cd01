"""What scripts know of cases."""

from collections.abc import Collection

from games.court.events import CaseAdvanced
from games.court.models import Ruling, Stage
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game
from games.language.run.values import Ref, as_list
from games.language.types import MEMBER, NUMBER, TEXT, Type, list_of, text_among
from games.language.vocabulary import Event, Field
from games.scripts.agenda import tell_scripts
from games.scripts.extensions import EVENTS, RECORDS, Record, Row
from games.scripts.world.player_words import GameText, member_ref, public

CASE = Type("case")
FIELDS = {
    "number": Field(NUMBER),
    "statement": Field(TEXT),
    "caller": Field(MEMBER),
    "defendants": Field(list_of(MEMBER)),
    "judge": Field(MEMBER),
    "ruling": Field(text_among(Ruling.values)),
}


def _load(game: Game, numbers: Collection[int] | None) -> dict[int, Row]:
    cases = game.cases.select_related("plaintiff", "judge").defer("html")
    return {
        case.number: {
            "number": case.number,
            "statement": GameText(case.statement, post=case.post),
            "caller": member_ref(case.plaintiff),
            "defendants": as_list(map(member_ref, case.defendants)),
            "judge": member_ref(case.judge),
            "ruling": public(case.ruling) if case.ruling else None,
        }
        for case in (cases if numbers is None else cases.filter(number__in=numbers))
    }


RECORDS[CASE.name] = Record(FIELDS, _load)
EVENTS["case opened"] = Event({"case": CASE}, "a case is brought")
EVENTS["case closed"] = Event({"case": CASE}, "a case is closed")


@on(CaseAdvanced)
def tell_of_a_case(turn: Turn, advanced: CaseAdvanced) -> None:
    case = advanced.case
    if case.status in (Stage.OPEN, Stage.CLOSED):
        tell_scripts(turn, "case opened" if case.status == Stage.OPEN else "case closed", Ref(CASE.name, case.number))
