"""Answering a motion, and ending one early."""

from enum import Enum
from typing import Annotated

from django.db.models import QuerySet

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.references import Reference, refer_to
from games.engine.text.words import capitalised
from games.scripts.agenda import Agenda
from games.scripts.models import Motion, MotionStatus
from games.scripts.motions import life_cycle
from games.scripts.motions.life_cycle import open_in, open_motions
from games.scripts.world.reader import GameReader

MOTIONS_OFFERED = 200


class Answer(Enum):
    YES = "yes"
    NO = "no"


def _newest(seat: Seat) -> QuerySet[Motion]:
    return open_in(seat.game).defer("values").order_by("-number")


def _put_to(seat: Seat) -> list[Motion]:
    """The newest, and any that are still due from them, however many have been opened since."""
    if not open_motions.of(seat.game):
        return []
    dues = seat.game.dues.filter(kind=life_cycle.ANSWERING.name, member__name=seat.name).order_by("pk")
    numbers = [*_newest(seat).values_list("number", flat=True)[:MOTIONS_OFFERED]]
    numbers += map(int, dues.values_list("subject", flat=True)[:MOTIONS_OFFERED])
    return [motion for motion in _newest(seat).filter(number__in=numbers) if seat.name in motion.among]


def _asked_by(seat: Seat) -> list[Motion]:
    return list(_newest(seat).filter(asker__name=seat.name)[:MOTIONS_OFFERED]) if open_motions.of(seat.game) else []


PutToThem = Annotated[Motion, Ask(options=_put_to)]
AskedByThem = Annotated[Motion, Ask(options=_asked_by)]


def with_its_question(motion: Motion) -> str:
    question = open_motions.of(motion.game).get(str(motion.number))
    return capitalised(f"{motion}: {question}" if question else str(motion))


refer_to(
    Motion,
    Reference(
        "motion",
        find=lambda game, number: game.motions.filter(number=number).first(),
        key=lambda motion: motion.number,
        options=lambda seat: _newest(seat)[:MOTIONS_OFFERED],
        describe=with_its_question,
        numbered=True,
    ),
)


def _check_open(motion: Motion) -> None:
    if not motion.is_open:
        raise Refusal(f"{capitalised(str(motion))} is no longer open.", "closed", motion.rule or None)


@action("Answer a motion", offered=lambda seat: bool(_put_to(seat)))
def answer(turn: Turn, motion: PutToThem, choice: Annotated[Answer, Ask(widget="radio")]) -> None:
    """Say yes or no to a motion that was put to you. Your last answer counts."""
    _check_open(motion)
    if turn.actor.name not in motion.among:
        raise Refusal(f"{capitalised(str(motion))} was not put to you.", "not_asked", motion.rule or None)
    motion.answers[turn.actor.name] = choice.value
    motion.save(update_fields=["answers"])
    life_cycle.vouch_for(turn, motion)
    life_cycle.ANSWERING.rows(turn).filter(subject=str(motion.number), member=turn.actor).delete()
    turn.did(f"said {choice.value} to {motion}")
    life_cycle.decide(turn, GameReader.of(turn), motion, turn.store(Agenda).new_budget())


@action("Withdraw a motion", offered=lambda seat: bool(_asked_by(seat)))
def withdraw_motion(turn: Turn, motion: AskedByThem) -> None:
    """Take back a motion that your own action opened. Nothing follows from it."""
    _check_open(motion)
    if motion.asker != turn.actor:
        raise Refusal(f"Only the member who asked can withdraw {motion}.", "not_the_asker", motion.rule or None)
    turn.did(f"withdrew {motion}")
    life_cycle.end(turn, motion, MotionStatus.WITHDRAWN)


@action("Cancel a motion", by=Role.KEEPER, offered=lambda seat: bool(open_motions.of(seat.game)))
def cancel_motion(turn: Turn, motion: Motion, reason: Prose) -> None:
    """End a motion with nothing following from it. To give it more time or less, move its deadline."""
    _check_open(motion)
    turn.did(f"cancelled {motion}")
    turn.corrected(str(motion), "open", "withdrawn")
    life_cycle.end(turn, motion, MotionStatus.WITHDRAWN)
