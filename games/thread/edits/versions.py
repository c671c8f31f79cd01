"""Which version of a post stands: its latest edit that is not hidden, or else the post itself."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game, Post
from games.engine.record.export_sections import after_import
from games.engine.text.words import listed
from games.members import moderation
from games.members.events import PostHiddenOrShown
from games.thread.discussions.filing import edited_in


def standing_html() -> Coalesce:
    """For annotating posts with the HTML of the version that stands."""
    edit = Post.objects.filter(game=OuterRef("game"), number=OuterRef("edited_by"))
    return Coalesce(Subquery(edit.values("html")), "html")


def edits_of(talk: Post) -> QuerySet[Post]:
    """Oldest first."""
    return talk.game.posts.filter(edits=talk.number).order_by("number")


def standing_version(talk: Post) -> Post:
    return talk.game.posts.get(number=talk.edited_by) if talk.edited_by else talk


def show_in_place(talk: Post, edit: int | None) -> None:
    """Points the post and its earlier edits to the edit that stands. With None, the post's own words do."""
    talk.game.posts.filter(pk=talk.pk).update(edited_by=edit)
    edits_of(talk).update(edited_by=None)
    if edit:
        edits_of(talk).filter(number__lt=edit).update(edited_by=edit)


def _show_the_latest(talk: Post) -> None:
    """A hidden post shows no version, and still says that it was edited."""
    edits = edits_of(talk) if talk.hidden else edits_of(talk).filter(hidden=False)
    show_in_place(talk, edits.values_list("number", flat=True).last())


def _hidden_by_themselves(talk: Post) -> set[int]:
    """The posts since this one that a keeper has hidden by their own numbers."""
    acts = talk.game.posts.filter(number__gt=talk.number, action__in=(moderation.hide.name, moderation.unhide.name))
    latest = {given.get("post"): name for name, given in acts.order_by("number").values_list("action", "input")}
    return {number for number, name in latest.items() if name == moderation.hide.name}


@on(PostHiddenOrShown)
def hide_or_show_its_edits(turn: Turn, event: PostHiddenOrShown) -> None:
    post = event.post
    if post.edits:
        talk = turn.game.posts.get(number=post.edits)
        if talk.hidden:
            raise turn.refusal(None, f"This is an edit of {talk}, which is hidden. Show that post instead.", "hidden")
        _show_the_latest(talk)
        turn.game.posts.filter(pk=talk.pk).update(changed_by=turn.post.number)
    elif post.is_talk:
        edits = list(edits_of(post).exclude(hidden=post.hidden))
        if not post.hidden:
            # One with no salt came without its words, when the game was copied.
            kept_hidden = _hidden_by_themselves(post)
            edits = [edit for edit in edits if edit.salt and edit.number not in kept_hidden]
        for edit in edits:
            moderation.set_hidden(turn, edit, hidden=post.hidden)
        if edits:
            turn.note(f"The same goes for what it was edited to say, in {listed(edits)}.")
        _show_the_latest(post)


@after_import(Post)
def link_the_edits(game: Game, posts: list[Post]) -> None:
    edited = set()
    for edit in posts:
        if number := edited_in(edit):
            edited.add(number)
            game.posts.filter(pk=edit.pk).update(edits=number)
    for number in edited:
        if talk := game.posts.filter(number=number).first():
            _show_the_latest(talk)
