from typing import Any

from django.urls import NoReverseMatch

from games.engine import player_names
from games.engine.models import Deadline, Draw, Due, Game, Member, Post
from games.engine.record import seals
from games.engine.record.export_sections import Rows, Section, html_of, new_columns
from games.engine.text import markup
from games.engine.text.post_rendering import notes_html
from games.engine.time import deadlines, dues

WITHOUT_WORDS: dict[str, Any] = {"text": "", "input": {}, "salt": "", "sealed_input": {}}


def _post_for_readers(post: Post) -> dict[str, Any]:
    stand_ins = {} if post.unsealed else seals.NO_SEAL
    return stand_ins | WITHOUT_WORDS if post.withheld else stand_ins


MEMBERS = Rows(
    "members",
    Member,
    "name claimable standing keeper invited banned joined_at joined_post holiday_post inactive",
    key=("name",),
    shapes={"name": lambda name: player_names.checked(name) == name},
    derived={"folded_name": lambda member, _: player_names.folded(member.name), "user": lambda *_: None},
    written={"claimable": lambda member: member.claimable or member.user_id is not None},
    vouched="name standing keeper banned joined_post holiday_post inactive",
)
POSTS = Rows(
    "posts",
    Post,
    "number at author via action headline text notes input result reply_to commitments facts salt digest hash badge sealed hidden changed_by"
    " seal_salt sealed_input unsealed",
    shapes={
        "notes": list[str],
        "input": dict[str, Any],
        "sealed_input": dict[str, Any],
        "result": dict[str, Any],
        "commitments": list[str],
        "facts": dict[str, str],
    },
    derived={
        "html": html_of("text"),
        "headline_html": lambda post, game: markup.linked(post.headline, game),
        "notes_html": lambda post, game: notes_html(post.notes, game),
        "redacted": lambda *_: None,
        **dict.fromkeys(("about", "edits", "edited_by")),
    },
    public=_post_for_readers,
    fixed="number at via action headline text notes input result reply_to commitments facts salt digest hash seal_salt sealed_input"
    " html headline_html notes_html",
)
DRAWS = Rows(
    "draws",
    Draw,
    "number post purpose options picked loaded secret commitment digest sealed",
    shapes={"options": list[str], "picked": list[int]},
    public=lambda draw: seals.NO_DRAW if draw.sealed else {},
    fixed="number post purpose options picked loaded secret commitment digest",
)
DEADLINES = Rows(
    "deadlines",
    Deadline,
    "kind subject label at priority sequence failed_post",
    shapes={"kind": lambda kind: kind in deadlines.KINDS},
    vouched="kind subject at priority sequence failed_post",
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


WITH_SEALS = new_columns(posts=seals.NO_SEAL | {"unsealed": False}, draws={"digest": "", "sealed": False})

Section("thread", 2, [MEMBERS, POSTS, DRAWS], upgrades={1: WITH_SEALS})
Section("clock", 1, [DEADLINES, DUES], _dues_lead_somewhere)
