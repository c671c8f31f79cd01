from games.engine.models import Game
from games.engine.record.export_sections import PLACE, Rows, Section, html_of
from games.inventions import models
from games.inventions.house_actions.scheduled_actions import scheduled_actions_in_force
from games.inventions.offices.holders import offices_in_force

ASKED = "number author post title status closes_at"
NUMBER = ("number",)


def _it_follows_the_rules(game: Game) -> None:
    if set(game.scheduled_actions.values_list("name", flat=True)) != set(scheduled_actions_in_force(game.settings)):
        raise ValueError("the clerk's actions are not those of its rules")
    filled = {each.office for each in game.tenures.filter(held=True)}
    filled |= {each.office for each in game.elections.filter(status__in=models.RUNNING)}
    if unknown := filled.difference(offices_in_force(game.settings)):
        raise ValueError(f"no rule declares the office {min(unknown)}")
    for question in [*game.polls.all(), *game.boxes.all()]:
        if not 1 <= question.post <= game.last_post:
            raise ValueError(f"{question} has no post")
    for page in game.pages.all():
        if not page.edits.filter(revision=page.revision).exists():
            raise ValueError(f"{page} lacks its latest revision")


Section(
    "inventions",
    1,
    [
        Rows("uses", models.ActionUse, "member name at"),
        Rows("chores", models.ScheduledAction, "name steps resting"),
        Rows("tenures", models.Tenure, "office member post began_at ends_at held"),
        Rows(
            "elections", models.Election, "number office title post status period_seconds closes_at winner", key=NUMBER
        ),
        Rows("candidates", models.Candidate, "election member post", key=PLACE),
        Rows("election_votes", models.ElectionVote, "candidate member post"),
        Rows("polls", models.Poll, f"{ASKED} options secret", key=NUMBER, shapes={"options": list[str]}),
        Rows(
            "poll_votes",
            models.PollVote,
            "question member post option",
            public=lambda vote: None if vote.option is None else {},
        ),
        Rows("boxes", models.Box, ASKED, key=NUMBER),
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
            key=NUMBER,
            derived={"html": html_of("text")},
        ),
        Rows(
            "page_edits",
            models.PageEdit,
            "page revision author post at title summary text hidden",
            derived={"html": html_of("text")},
        ),
    ],
    _it_follows_the_rules,
)
