from typing import Annotated

from django.db.models import QuerySet

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import SAY, Post
from games.engine.schema.annotations import Ask, Prose
from games.thread.edits.versions import edits_of, show_in_place, standing_version


def talk_numbered(seat: Seat, number: int) -> Post | None:
    """The number of an edit stands for the post that it edits."""
    post = seat.game.posts.filter(number=number).first()
    return seat.game.posts.filter(number=post.edits).first() if post and post.edits else post


def check_editable(seat: Seat, post: Post) -> None:
    if seat.member is None or post.author_id is None or post.author_id != seat.member.pk:
        raise seat.refusal(None, f"Only its author can edit {post}.", "not_the_author")
    if not post.is_talk:
        raise seat.refusal(None, f"Post {post.number} is a move, and only talk can be edited.", "not_talk")
    if post.hidden:
        raise seat.refusal(None, f"A keeper has hidden {post}, so it cannot be edited.", "hidden")
    if seat.now >= post.at + limits.EDITING_PERIOD:
        raise seat.refusal(None, f"Talk can be edited for a day, and {post} is older. Reply to it instead.", "too_late")
    if edits_of(post).count() >= limits.POST_EDITS:
        raise seat.refusal(None, f"A post can be edited {limits.POST_EDITS} times at the most.", "too_many_edits")


def editable_talk(seat: Seat) -> QuerySet[Post]:
    if not (seat.member and seat.member.pk):
        return Post.objects.none()
    recent = seat.game.posts.filter(at__gt=seat.now - limits.EDITING_PERIOD)
    return recent.filter(author=seat.member, action=SAY, headline="", hidden=False)


@action(
    "Save the edit", by=Role.ANYONE, offered=lambda seat: editable_talk(seat).exists(), in_pause=True, comment=False
)
def edit_post(
    turn: Turn,
    post: Annotated[int, Ask(label="The post's number", least=1, widget="hidden")],
    text: Annotated[Prose, Ask(label="Your post")],
) -> None:
    """Change the words of your own talk, within a day. Earlier words stay in its history, and no move is read in it."""
    talk = talk_numbered(turn, post)
    if talk is None:
        raise Malformed.at("post", message=f"This game has no post {post}.")
    check_editable(turn, talk)
    if text == standing_version(talk).text:
        raise turn.refusal(None, f"Post {talk.number} says that already.", "no_change")
    turn.did(f"edited {talk}")
    turn.post.edits = talk.number
    show_in_place(talk, turn.post.number)
    turn.game.posts.filter(pk=talk.pk).update(changed_by=turn.post.number)
