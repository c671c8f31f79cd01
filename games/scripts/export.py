"""The scripts' section of a game's export."""

from typing import Any

from games.engine.record.export_sections import Rows, Section
from games.engine.record.post_words import is_quote
from games.language.errors import Fault
from games.scripts.models import Motion, Repetition, Timer, UnwatchedWork
from games.scripts.world import stored_values


def _are_sound_values(written: Any) -> bool:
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
    "number post rule asker question among answers carries_by needed function otherwise values closes_at status decided_post",
    shapes={
        "question": lambda word: isinstance(word, str) or is_quote(word),
        "among": list[str],
        "answers": _are_sound_answers,
        "values": _are_sound_values,
    },
)

Section(
    "scripts",
    1,
    [
        Rows("timers", Timer, "number function values post", shapes={"values": _are_sound_values}),
        MOTIONS,
        Rows("repetitions", Repetition, "source post"),
        Rows("unwatched_work", UnwatchedWork, "since_post steps resting"),
    ],
)
