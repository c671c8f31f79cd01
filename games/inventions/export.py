"""The inventions' section of a game's export."""

from typing import Any

from games.engine import limits
from games.engine.models import Game
from games.engine.record.export_sections import PLACE, Rows, Section, html_of, new_columns
from games.inventions import models
from games.inventions.house_actions.scheduled_actions import scheduled_actions_in_force
from games.inventions.house_actions.waits import uses_from_json
from games.inventions.offices.definitions import offices_in_force

QUESTION_COLUMNS = "number author post title status closes_at"
BY_NUMBER = ("number",)


def _are_sound_uses(recent: Any) -> bool:
    """It may raise ValueError or TypeError instead."""
    uses = uses_from_json(list(recent))
    return all(use.at.tzinfo and limits.FIRST_YEAR <= use.at.year <= limits.LAST_YEAR for use in uses)


def _check_import(game: Game) -> None:
    """Raises ValueError if the imported rows do not agree with the game's rules and posts."""
    scheduled = set(game.scheduled_actions.values_list("name", flat=True))
    if scheduled != set(scheduled_actions_in_force(game.settings)):
        raise ValueError("the clerk's actions are not those of its rules")
    offices = {each.office for each in game.tenures.filter(held=True)}
    offices |= {each.office for each in game.elections.filter(status__in=models.RUNNING)}
    if unknown := offices.difference(offices_in_force(game.settings)):
        raise ValueError(f"no rule declares the office {min(unknown)}")
    for question in [*game.polls.all(), *game.boxes.all()]:
        if not 1 <= question.post <= game.last_post:
            raise ValueError(f"{question} has no post")
    for page in game.pages.all():
        if not page.edits.filter(revision=page.revision).exists():
            raise ValueError(f"{page} lacks its latest revision")


Section(
    "inventions",
    2,
    [
        Rows("uses", models.ActionUse, "member name at recent", shapes={"recent": _are_sound_uses}),
        Rows("chores", models.ScheduledAction, "name steps resting"),
        Rows(
            "tenures",
            models.Tenure,
            "office member post began_at ends_at held",
            vouched="office member post ends_at held",
        ),
        Rows(
            "elections",
            models.Election,
            "number office title post status period_seconds closes_at winner",
            key=BY_NUMBER,
        ),
        Rows("candidates", models.Candidate, "election member post", key=PLACE),
        Rows("election_votes", models.ElectionVote, "candidate member post"),
        Rows("polls", models.Poll, f"{QUESTION_COLUMNS} options secret", key=BY_NUMBER, shapes={"options": list[str]}),
        Rows(
            "poll_votes",
            models.PollVote,
            "question member post option",
            public=lambda vote: None if vote.option is None else {},
        ),
        Rows("boxes", models.Box, QUESTION_COLUMNS, key=BY_NUMBER),
        Rows(
            "sealed_entries",
            models.SealedEntry,
            "question member post",
            public=lambda entry: {} if entry.question.is_closed else None,
            related=("question",),
        ),
        Rows(
            "pages",
            models.Page,
            "number revision title text edited_at removed",
            key=BY_NUMBER,
            derived={"html": html_of("text")},
        ),
        Rows(
            "page_edits",
            models.PageEdit,
            "page revision author post at title summary text hidden",
            derived={"html": html_of("text")},
        ),
    ],
    _check_import,
    upgrades={1: new_columns(uses={"recent": []})},
)
