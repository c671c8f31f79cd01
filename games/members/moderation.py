"""Hiding abuse and banning its author, in public."""

from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import SCRIPT, Turn
from games.engine.errors import Malformed
from games.engine.models import Member, Post
from games.engine.record import facts, word_copies
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import listed
from games.members.admission.actions import stop_asking, unenrol
from games.members.events import Banning, PostHiddenOrShown

PostNumber = Annotated[int, Ask(label="The post's number", least=1)]
Bannable = Annotated[
    Member, Ask(options=lambda seat: seat.game.members.filter(banned=False, keeper=False).order_by("name"))
]
Banned = Annotated[Member, Ask(options=lambda seat: seat.game.members.filter(banned=True).order_by("name"))]


def set_hidden(turn: Turn, post: Post, *, hidden: bool) -> None:
    post.hidden = hidden
    turn.mark(post.number, hidden=hidden)
    turn.vouch(facts.VISIBILITY, post.number, "hidden" if hidden else "shown")
    word_copies.rewrite_copies(turn, post)


def _hide_or_show(turn: Turn, number: int, *, hidden: bool) -> None:
    post: Post | None = turn.game.posts.filter(number=number).first()
    if post is None:
        raise Malformed.at("post", message=f"This game has no post {number}.")
    if post.hidden == hidden:
        raise turn.refusal(None, f"Post {number} is {'hidden already' if hidden else 'not hidden'}.", "no_change")
    is_the_clerks_own = post.author_id is None and post.action != SCRIPT
    if hidden and (is_the_clerks_own or post.badge == "correction"):
        raise turn.refusal(
            None,
            "The clerk's posts and keepers' corrections cannot be hidden: nothing is corrected in secret.",
            "public_record",
        )
    if not hidden and not post.salt:
        raise turn.refusal(None, f"The words of post {number} were left behind when this game was copied.", "not_here")
    set_hidden(turn, post, hidden=hidden)
    if hidden:
        turn.corrected(str(post), "shown", "hidden")
    else:
        turn.corrected(str(post), "hidden", "shown")
    if quoting := word_copies.posts_that_go_with(post):
        for other in quoting:
            set_hidden(turn, other, hidden=hidden)
        turn.note(f"The same goes for what is quoted from it in {listed(quoting)}.")
    turn.emit(PostHiddenOrShown(post))


@action("Hide a post", by=Role.KEEPER, in_archive=True)
def hide(turn: Turn, post: PostNumber, reason: Prose) -> None:
    """Take a post's words out of sight. It keeps its place, its hash and its effect on the game."""
    turn.did(f"hid post {post}")
    _hide_or_show(turn, post, hidden=True)


@action("Show a hidden post again", by=Role.KEEPER, in_archive=True)
def unhide(turn: Turn, post: PostNumber, reason: Prose) -> None:
    """Undo the hiding of a post."""
    turn.did(f"showed post {post} again")
    _hide_or_show(turn, post, hidden=False)


@action("Ban someone", by=Role.KEEPER)
def ban(turn: Turn, member: Bannable, reason: Prose) -> None:
    """Stop someone from posting. A member leaves the game, as if they had resigned."""
    if member.keeper:
        raise turn.refusal(None, f"{member} is a keeper, whom only the members can remove.", "cannot_ban")
    if member.banned:
        raise turn.refusal(None, f"{member} is banned already.", "cannot_ban")
    turn.emit(Banning(member))
    turn.did(f"banned {member}")
    turn.corrected(member.name, member.status.replace("_", " "), "banned")
    member.banned = True
    member.save(update_fields=["banned"])
    stop_asking(turn, member)
    if member.is_member:
        unenrol(turn, member)


@action("Lift a ban", by=Role.KEEPER, offered=lambda seat: seat.game.members.filter(banned=True).exists())
def unban(turn: Turn, member: Banned, reason: Prose) -> None:
    """Let someone post again. To play, they join anew."""
    if not member.banned:
        raise turn.refusal(None, f"{member} is not banned.", "no_change")
    member.banned = False
    member.save(update_fields=["banned"])
    turn.did(f"lifted the ban on {member}")
    turn.corrected(member.name, "banned", "free to post")
