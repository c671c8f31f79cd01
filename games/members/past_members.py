"""Who was a member just after some post.

A member's row has only their latest joining. The rest is read from the clerk's headlines and notes, which are hashed
and never hidden, and which games from every release have.
"""

from collections.abc import Iterator

from django.db.models import Q

from games.engine.models import Game, Member, Post
from games.members.admission.abandoned_seats import NO_FURTHER_PART, note_of_release

ACTIONS = ("join", "ask-to-join", "accept-invitation", "admit", "import-players", "resign", "ban")


def members_as_of(game: Game, post: int) -> list[Member]:
    """In the order in which they had joined."""
    everyone = list(game.members.exclude(joined_post=None).order_by("joined_post", "pk"))
    if all(member.is_member and (member.joined_post or 0) <= post for member in everyone):
        return everyone
    by_name = {member.name: member for member in everyone}
    telling = Q(action__in=ACTIONS) | Q(notes__icontains=NO_FURTHER_PART)
    posts = game.posts.filter(telling, number__lte=post).select_related("author").order_by("number")
    members: dict[str, None] = {}
    for each in posts:
        members |= dict.fromkeys(_joined_in(each))
        for name in _left_in(each, list(members)):
            members.pop(name, None)
    return [by_name[name] for name in members if name in by_name]


def _joined_in(post: Post) -> list[str]:
    match post.action:
        case "join" | "ask-to-join" | "accept-invitation" if post.headline.startswith("joined the game"):
            return [str(post.author)]
        case "admit" if post.author:
            return [post.headline.removeprefix("admitted ")]
        case "import-players":
            return list(post.result.get("seats", ()))
    return []


def _left_in(post: Post, members: list[str]) -> Iterator[str]:
    if post.action == "resign" and post.author:
        yield post.author.name
    if post.action == "ban":
        yield post.headline.removeprefix("banned ")
    for name in members:
        if note_of_release(name) in post.notes:
            yield name
