from collections.abc import Iterator
from datetime import timedelta
from enum import Enum
from typing import Annotated

from games.engine import limits
from games.engine.schema.annotations import Ask, Interval, Period
from games.engine.settings.definitions import Mechanism, Setting, Settings, settings_check
from games.language.formulas import Formula
from games.members.office_holders import office_titles

AtLeastOne = Annotated[int, Ask(least=1, most=limits.LIST_ITEMS)]


class JudgeChoice(Enum):
    DRAWN = "drawn"
    KEEPER = "keeper"
    BEFORE_THE_MOVER = "before_the_mover"

    @property
    def label(self) -> str:
        return {
            JudgeChoice.DRAWN: "A member drawn by lot",
            JudgeChoice.KEEPER: "A keeper",
            JudgeChoice.BEFORE_THE_MOVER: "The player before the one whose turn it is",
        }[self]


JUDGE = Setting[JudgeChoice]("court.judge", JudgeChoice, "Who judges a case")
JUDGING_OFFICE = Setting[str](
    "court.judging_office",
    Annotated[str, Ask(options=lambda seat: list(office_titles(seat.settings).items()))],
    "The office whose holder judges",
    "If it is vacant, or its holder is a party or is late, the judge is chosen in the usual way.",
)
CASE_NAME = Setting[str]("court.case_name", Annotated[str, Ask(most=limits.NAME_CHARACTERS)], "What a case is called")
PERIOD = Setting[timedelta](
    "court.period", Interval, "Time to rule on a case", "A late judge is replaced. Without it, there is no limit."
)
LIMIT = Setting[int]("court.limit", AtLeastOne, "Cases that a member may have brought and not closed")
APPEAL_WINDOW = Setting[timedelta]("court.appeal_window", Period, "Time to appeal", "Without it, a ruling is final.")
PANEL_SIZE = Setting[int]("court.panel_size", AtLeastOne, "Members drawn to hear an appeal")
APPEAL_PERIOD = Setting[timedelta](
    "court.appeal_period", Period, "Time to rule on an appeal", "After it, the first ruling stands."
)
SALARY = Setting[Formula](
    "scoring.judge",
    Annotated[Formula, Ask(names=("appealed", "reversed", "members"), about="me")],
    "The first judge of a case that closes as true or false gains",
)

COURT = Mechanism("a court", (JUDGE,))
APPEALS = Mechanism("appeals", (JUDGE, APPEAL_WINDOW, PANEL_SIZE, APPEAL_PERIOD))
# A case keeps these as they were when it was brought.
TERMS = (*APPEALS.needs, PERIOD, JUDGING_OFFICE)


@settings_check
def _the_judging_office_exists(settings: Settings) -> Iterator[tuple[str, str]]:
    office = settings.get(JUDGING_OFFICE)
    if office and office not in office_titles(settings):
        yield JUDGING_OFFICE.key, f"No rule declares an office {office}."
    if office and JUDGE not in settings:
        yield JUDGING_OFFICE.key, f"Say too who judges when its holder cannot ({JUDGE.key})."


@settings_check
def _appeals_can_be_heard(settings: Settings) -> Iterator[tuple[str, str]]:
    if APPEAL_WINDOW in settings and not (PANEL_SIZE in settings and APPEAL_PERIOD in settings):
        yield APPEAL_WINDOW.key, f"An appeal needs a panel ({PANEL_SIZE.key}) and its time ({APPEAL_PERIOD.key}) too."
