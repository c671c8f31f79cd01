"""A motion's page, and its routes in the API."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema

from games.engine.models import Game
from games.engine.schema.annotations import Ask, serializer_of
from games.language.describe import outline
from games.language.run.budget import Budget
from games.ledger.quotes import QuoteReader
from games.pages.visits import Visit, game_page, show
from games.rest.pagination import AfterNumber, query_value
from games.rest.views import ReadMany, ReadOne
from games.scripts import runs
from games.scripts.models import Motion, MotionStatus
from games.scripts.motions import life_cycle
from games.scripts.waiting import later
from games.scripts.world.reader import GameReader


@dataclass(frozen=True)
class MotionAsked:
    number: int
    question: str
    among: list[str]
    answers: dict[str, str]
    closes_at: datetime
    status: MotionStatus
    asker: str | None
    rule: str | None
    post: int
    terms: Annotated[str, Ask(help="How it carries, in words.")]


@dataclass(frozen=True)
class MotionInFull(MotionAsked):
    if_carried: Annotated[list[str], Ask(help="What it would do if it carried now. Empty once it is over.")]
    if_failed: list[str]


def _as_shown(game: Game, motions: list[Motion]) -> list[MotionAsked]:
    quotes = QuoteReader(game)
    quotes.preload_words(motion.question for motion in motions)
    return [
        MotionAsked(
            number=motion.number,
            question=quotes.shown_word(motion.question),
            among=motion.among,
            answers={name: motion.answers[name] for name in motion.among if name in motion.answers},
            closes_at=motion.closes_at,
            status=MotionStatus(motion.status),
            asker=motion.asker.name if motion.asker else None,
            rule=motion.rule or None,
            post=motion.post,
            terms=life_cycle.how_it_carries(motion),
        )
        for motion in motions
    ]


def _in_full(game: Game, now: datetime, motion: Motion) -> MotionInFull:
    reader = GameReader(game, now)

    def what_follows(function: str, *, can_refuse: bool) -> list[str]:
        if not (function and motion.is_open):
            return []
        cause = later.cause_of(game.settings, function, motion)
        if cause.is_sealed:
            return [runs.NO_PREVIEW]
        [given] = later.read_values(reader, [motion.values])
        if gone := later.what_is_gone(reader, function, given, Budget()):
            return [f"It cannot be carried out. {gone}"]
        work = runs.calling(function, list(given or ()))
        outcome = runs.try_out(reader, cause, work, Budget(), can_refuse=can_refuse)
        if refusal := outcome.refusal:
            return [f"As things stand it could not be carried out. {refusal.detail}"]
        return outcome.in_words or ["Nothing would change."]

    [shown] = _as_shown(game, [motion])
    carried = what_follows(motion.function, can_refuse=True)
    return MotionInFull(**vars(shown), if_carried=carried, if_failed=what_follows(motion.otherwise, can_refuse=False))


@game_page
def motion_page(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    motion = get_object_or_404(seat.game.motions.select_related("asker"), number=number)
    program = GameReader(seat.game, seat.now).program
    is_known = motion.is_open and program.works(motion.function)
    context = {
        "motion": _in_full(seat.game, seat.now, motion),
        "is_open": motion.is_open,
        "decided_post": motion.decided_post,
        "answers": [(name, motion.answers.get(name)) for name in motion.among],
        "may_answer": motion.is_open and seat.is_member and seat.name in motion.among and not seat.game.paused_at,
        "looks": {choice: "pressed" if motion.answers.get(seat.name) == choice else "" for choice in ("yes", "no")},
        "may_withdraw": motion.is_open and seat.is_member and motion.asker == seat.member,
        "is_sealed": later.cause_of(seat.game.settings, motion.function, motion).is_sealed,
        "words": outline.as_text(outline.outline_with_callees(program, motion.function)) if is_known else "",
    }
    return show(request, seat, "scripts/motion.html", context, tab="state")


@extend_schema(parameters=[OpenApiParameter("status", str)])
class MotionList(ReadMany):
    """The questions that scripts have put to members, oldest first."""

    serializer_class = serializer_of(MotionAsked, sparse=False)
    pagination_class = AfterNumber

    def read(self) -> Any:
        motions = self.game.motions.select_related("asker").defer("values")
        status = query_value(self.request, "status", MotionStatus)
        return motions.filter(status=status) if status else motions

    def paginate_queryset(self, queryset: Any) -> Any:
        return _as_shown(self.game, list(super().paginate_queryset(queryset) or []))


class OneMotion(ReadOne):
    """One motion, with what would follow from it."""

    serializer_class = serializer_of(MotionInFull, sparse=False)

    def read(self, **parts: Any) -> MotionInFull | None:
        motion = self.game.motions.filter(number=parts["number"]).first()
        return _in_full(self.game, self.game.now(), motion) if motion else None
