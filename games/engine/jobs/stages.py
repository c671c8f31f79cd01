"""Long work as a list of stages, each of which can be taken up again after any of its pieces."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from games.engine.infra.writers import transaction_in_turn
from games.engine.jobs.models import Job

STEP_SECONDS = 0.25


@dataclass(frozen=True)
class Piece:
    # Where its stage takes up after it, and the share of the stage that is done by then.
    place: int
    share: float
    # What must be written exactly once. It is given a transaction.
    write: Callable[[], None] | None = None


@dataclass(frozen=True)
class Stage:
    name: str
    # For the progress bar: a sentence, and its length against the other stages.
    doing: str
    weight: float
    # Given a place, which is 0 at first.
    pieces: Callable[[int], Iterable[Piece]]


def in_one_piece(name: str, doing: str, weight: float, work: Callable[[], object]) -> Stage:
    """The work may be done twice."""

    def pieces(place: int) -> Iterator[Piece]:
        if not place:
            work()
            yield Piece(1, 1)

    return Stage(name, doing, weight, pieces)


def advance(job: Job, stages: Sequence[Stage]) -> bool:
    """Takes one step of the job, and says whether every stage is done."""
    stops = time.monotonic() + STEP_SECONDS
    names = [stage.name for stage in stages]
    name, place = job.state.get("stage", (names[0], 0))
    total = sum(stage.weight for stage in stages)
    for position in range(names.index(name), len(stages)):
        stage = stages[position]
        before = sum(earlier.weight for earlier in stages[:position])
        for piece in stage.pieces(place):
            job.state["stage"] = [stage.name, piece.place]
            job.report(before + stage.weight * piece.share, total, stage.doing)
            if piece.write:
                with transaction_in_turn():
                    piece.write()
                    job.keep()
            if time.monotonic() >= stops:
                return False
        place = 0
    return True


def run_to_the_end(stages: Sequence[Stage]) -> None:
    """With no job, for a command that has a process to itself."""
    for stage in stages:
        for piece in stage.pieces(0):
            if piece.write:
                with transaction_in_turn():
                    piece.write()
