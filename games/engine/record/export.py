from typing import Any

from django.urls import NoReverseMatch

from games.engine import player_names
from games.engine.models import Deadline, Draw, Due, Game, Member, Post
from games.engine.record.export_sections import Rows, Section, html_of
from games.engine.text import markup
from games.engine.text.post_rendering import notes_html
from games.engine.time import deadlines, dues

WITHOUT_WORDS: dict[str, Any] = {"text": "", "input": {}, "salt": ""}

MEMBERS = Rows(
    "members",
    Member,
    "name claimable standing keeper invited banned joined_at joined_post holiday_post inactive",
    key=("name",),
    shapes={"name": lambda name: player_names.checked(name) == name},
    derived={"folded_name": lambda member, _: player_names.folded(member.name), "user": lambda *_: None},
    written={"claimable": lambda member: member.claimable or member.user_id is not None},
)
POSTS = Rows(
    "posts",
    Post,
    "number at author via action headline text notes input result reply_to commitments facts salt digest hash badge sealed hidden changed_by",
    shapes={
        "notes": list[str],
        "input": dict[str, Any],
        "result": dict[str, Any],
        "commitments": list[str],
        "facts": dict[str, str],
    },
    derived={
        "html": html_of("text"),
        "headline_html": lambda post, game: markup.linked(post.headline, game),
        "notes_html": lambda post, game: notes_html(post.notes, game),
        "redacted": lambda *_: None,
    },
    public=lambda post: WITHOUT_WORDS if post.withheld else {},
)
DRAWS = Rows(
    "draws",
    Draw,
    "number post purpose options picked loaded secret commitment",
    shapes={"options": list[str], "picked": list[int]},
)
DEADLINES = Rows(
    "deadlines",
    Deadline,
    "kind subject label at priority sequence failed_post",
    shapes={"kind": lambda kind: kind in deadlines.KINDS},
)
DUES = Rows(
    "dues",
    Due,
    "kind subject member excused joined_before label page since until",
    shapes={"kind": lambda kind: kind in dues.KINDS, "excused": list[str], "page": list[str | int]},
)


def _dues_lead_somewhere(game: Game) -> None:
    for due in game.dues.all():
        try:
            game.url(*due.page)
        except (NoReverseMatch, TypeError, AttributeError):
            raise ValueError(f'the due "{due}" leads to no page') from None


Section("thread", 1, [MEMBERS, POSTS, DRAWS])
Section("clock", 1, [DEADLINES, DUES], _dues_lead_somewhere)
