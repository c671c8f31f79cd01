"""The scripts' section of a game's export."""

from typing import Any

from games.engine.record.export_sections import Rows, Section, new_columns
from games.engine.record.post_words import is_quote
from games.language.errors import Fault
from games.scripts.models import Motion, Repetition, Timer, UnwatchedWork
from games.scripts.world import stored_values


def _without_sealed_values(row: Timer | Motion) -> dict[str, None]:
    return {"values": None} if row.is_sealed else {}


def _are_sound_values(written: Any) -> bool:
    if written is None:
        return True
    try:
        stored_values.from_json(written, str)
    except (Fault, ValueError, TypeError):
        return False
    return isinstance(written, list)


def _are_sound_answers(answers: Any) -> bool:
    return isinstance(answers, dict) and all(choice in ("yes", "no") for choice in answers.values())


MOTIONS = Rows(
    "motions",
    Motion,
    "number post rule asker question among answers carries_by needed function otherwise values closes_at status decided_post"
    " is_sealed",
    shapes={
        "question": lambda word: isinstance(word, str) or is_quote(word),
        "among": list[str],
        "answers": _are_sound_answers,
        "values": _are_sound_values,
    },
    public=_without_sealed_values,
)
TIMERS = Rows(
    "timers",
    Timer,
    "number function values post is_sealed",
    shapes={"values": _are_sound_values},
    public=_without_sealed_values,
)
REPETITIONS = Rows("repetitions", Repetition, "source post is_sealed", public=lambda row: None if row.is_sealed else {})
# How many steps a script took can depend on a secret.
WORK = Rows("unwatched_work", UnwatchedWork, "since_post steps resting", public=lambda _: {"steps": 0})
NOT_SEALED = {"is_sealed": False}

Section(
    "scripts",
    2,
    [TIMERS, MOTIONS, REPETITIONS, WORK],
    upgrades={1: new_columns(timers=NOT_SEALED, motions=NOT_SEALED, repetitions=NOT_SEALED)},
)
