"""A post takes up the pictures that it names, wherever in its input they are. Readers then see them for as long as they see it."""

from django.db.models import QuerySet

from games.engine import limits
from games.engine.actions.definitions import ACTIONS, COMMENT
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import GameCopied, PostsComplete
from games.engine.listeners import on
from games.engine.models import Game, Post
from games.engine.text import picture_names
from games.engine.text.words import listed
from games.members.events import PostHiddenOrShown
from games.pictures import uploads
from games.pictures.models import Picture, Upload

MISSING = (
    "A picture in this text is not in the game: it was hidden, or was sent to another game, or waited over "
    f"{limits.UNPOSTED_PICTURE_KEPT.days} days to be posted. Take out the one whose name begins {{}}, or add it again."
)


def is_on_show(game: Game, name: str) -> bool:
    picture = game.pictures.filter(name=name).first()
    return picture is not None and bool(picture.posts_on_show())


@on(PostsComplete)
def take_up_pictures(turn: Turn, _: PostsComplete) -> None:
    for post in turn.posts:
        # The clerk's posts cannot be hidden, so what they quote must keep no picture on show.
        if post.author and (names := picture_names.names_in(f"{post.text} {post.input}")):
            _take_up(turn, post, names)


def _take_up(turn: Turn, post: Post, names: list[str]) -> None:
    waiting = set(_waiting_for_the_actor(turn).values_list("name", flat=True))
    # A ruleset from elsewhere may name any number of pictures that this game never had.
    known = waiting | set(turn.game.pictures.values_list("name", flat=True))
    candidates = [name for name in names if name in known]
    if len(candidates) > limits.POST_PICTURES:
        raise turn.refusal(None, f"One post can have {limits.POST_PICTURES} pictures at the most.", "too_many_pictures")
    found = [name for name in candidates if name in waiting or is_on_show(turn.game, name)]
    if missing := set(names) - set(found):
        _report_missing(post, missing)
    if not found:
        return
    _waiting_for_the_actor(turn).filter(name__in=found).update(posted=True, waits_until=None)
    post.input[picture_names.PICTURES] = found
    for name in found:
        picture = turn.game.pictures.filter(name=name).first() or Picture(game=turn.game, name=name)
        picture.posts.append(post.number)
        picture.save()


def _waiting_for_the_actor(turn: Turn) -> QuerySet[Upload]:
    waiting = uploads.waiting_in(turn.game)
    if turn.game.practice and turn.actor.user_id is None:
        return waiting.filter(user__in=turn.game.members.filter(keeper=True).values("user"))
    return waiting.filter(user=turn.mandate.bot_id if turn.mandate else turn.actor.user_id)


def _report_missing(post: Post, missing: set[str]) -> None:
    """Only the author's own text is refused. An amendment must be able to quote a lost picture, to take it out of a rule."""
    body = ACTIONS[post.action].body if post.action in ACTIONS else None
    for field in filter(None, (body, COMMENT)):
        for name in picture_names.names_in(post.input.get(field, "")):
            if name in missing:
                raise Malformed.at(field, message=MISSING.format(name[:8]))
    if not post.sealed:
        post.notes.append("It names a picture that is not in this game.")


@on(PostHiddenOrShown)
def say_where_else_it_shows(turn: Turn, event: PostHiddenOrShown) -> None:
    if not event.post.hidden or event.post.sealed:
        return
    pictures = turn.game.pictures.filter(name__in=event.post.input.get(picture_names.PICTURES, ()))
    if numbers := sorted({number for picture in pictures for number in picture.posts_on_show()}):
        turn.note(f"A picture from it is still shown by {listed([f'post {number}' for number in numbers])}.")


@on(GameCopied)
def leave_withheld_pictures_behind(turn: Turn, _: GameCopied) -> None:
    for picture in turn.game.pictures.all():
        picture.posts = picture.posts_on_show()
        if picture.posts:
            picture.save()
        else:
            picture.delete()
