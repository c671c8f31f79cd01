"""Working out what each post is about.

It goes by the clerk's own words, which every reader can see, so a discussion tells nothing that the thread does not.
A migration runs this too, so it uses the tables' columns and none of the models' methods.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from games.engine.actions.definitions import COMMENT
from games.engine.actions.turn import SCRIPT, Turn
from games.engine.events import PostsComplete
from games.engine.infra.writers import transaction_in_turn
from games.engine.listeners import on
from games.engine.models import SAY, Game, Post
from games.engine.record.export_sections import after_import
from games.engine.record.staged_games import BATCH
from games.engine.text import markup
from games.thread.discussions.topics import KINDS, Topic
from games.thread.models import DiscussionPost, Part

# Talk states its topic as this fact, which stays in a download even if the post is hidden.
ABOUT = "about"
EDIT_POST = "edit-post"
EDITED = re.compile(r"edited post ([0-9]{1,9})")
NOUNS = {kind.page: kind.noun for kind in KINDS.values()}
# The title of a house action, and the rule that only gives the right to act.
BESIDE_THE_POINT = re.compile(r'^used ".*"|(?:under|as) rule \S+')
# Their posts bring a topic into being, and its page has their words already.
OPENERS = ("propose", "propose-overrule", "propose-keeper", "post-fantasy-rule", "call-for-judgment", "open-poll")
# By action, the kind of topic that its notes name. Any post's notes can name a motion.
NAMED_IN_NOTES = {"vote-on-ballot": "proposal", "correct-rules": "rule", "vote-closes": "fantasy rule"}


def _cited(text: str, *nouns: str) -> Iterator[str]:
    for page, number in markup.cited(BESIDE_THE_POINT.sub("", text)):
        if NOUNS.get(page) in nouns:
            yield str(Topic(NOUNS[page], number))


def _acted_on(post: Post) -> Iterator[str]:
    if post.author_id:
        yield from _cited(post.headline, *KINDS)
    elif post.badge == "results":
        yield from _cited(post.text, "proposal")
    elif post.action != SCRIPT:
        yield from _cited(post.text.partition("\n")[0], "proposal", "fantasy rule", "case", "poll")
    yield from _cited("\n".join(post.notes), "motion", NAMED_IN_NOTES.get(post.action, "motion"))
    if post.action == "vote-on-ballot" and isinstance(votes := post.input.get("votes"), dict):
        # A secret ballot has no notes. Each proposal's page says who has cast one.
        for number in votes:
            yield from _cited(f"proposal {number}", "proposal")


def edited_in(post: Post) -> int | None:
    """For an edit, the number of the talk that it edits."""
    found = EDITED.fullmatch(post.headline) if post.action == EDIT_POST else None
    return int(found[1]) if found else None


def _stated(post: Post) -> list[str]:
    return list(_cited(post.facts.get(ABOUT, ""), *KINDS)) if ABOUT in post.facts else []


def _part(post: Post, place: int) -> Part:
    if post.action == EDIT_POST:
        return Part.EDIT
    if post.action in OPENERS and place == 0:
        return Part.OPENING
    is_a_comment = post.action == SAY or COMMENT in post.input
    return Part.COMMENT if is_a_comment else Part.MOVE


def _file(post: Post, filed: Callable[[int], list[Any]], table: Any) -> list[Any]:
    """Sets the post's `about`, and gives its unsaved rows. `filed` gives the rows of an earlier post."""
    topics = _stated(post)
    if not topics and (earlier := post.reply_to or edited_in(post)):
        rows = filed(earlier)
        inherited = [row.topic for row in rows]
        # A reply to a whole ballot's results belongs under none of its proposals.
        if _main(inherited) or any(row.author_id for row in rows):
            topics = inherited
    topics = list(dict.fromkeys([*topics, *_acted_on(post)]))
    post.about = _main(topics)
    return [
        table(game_id=post.game_id, post=post.number, topic=topic, author_id=post.author_id, part=_part(post, place))
        for place, topic in enumerate(topics)
    ]


def _main(topics: list[str]) -> str:
    """The first, unless it is only one of several of its kind."""
    nouns = [Topic.parse(topic).noun for topic in topics]
    return topics[0] if nouns and nouns.count(nouns[0]) == 1 else ""


@on(PostsComplete)
def file_new_posts(turn: Turn, _: PostsComplete) -> None:
    rows: dict[int, list[DiscussionPost]] = {}

    def filed(number: int) -> list[DiscussionPost]:
        if number in rows:
            return rows[number]
        return list(turn.game.discussion_posts.filter(post=number).order_by("pk"))

    for post in turn.posts:
        rows[post.number] = _file(post, filed, DiscussionPost)
    DiscussionPost.objects.bulk_create(row for each in rows.values() for row in each)


def file_all_posts(game: Game, table: Any = DiscussionPost) -> None:
    """For a game that has no discussions yet."""
    unfiled = game.posts.defer("html", "headline_html", "notes_html").order_by("number")
    last = 0
    while posts := list(unfiled.filter(number__gt=last)[:BATCH]):
        _file_a_batch(game, posts, table)
        last = posts[-1].number


@after_import(Post)
def file_imported_posts(game: Game, posts: list[Post]) -> None:
    _file_a_batch(game, posts, DiscussionPost)


def _file_a_batch(game: Game, posts: list[Post], table: Any) -> None:
    filed = table.objects.filter(game_id=game.pk)
    rows = defaultdict(list)
    answered = {post.reply_to or edited_in(post) for post in posts} - {None}
    for row in filed.filter(post__in=answered, post__lt=posts[0].number).order_by("pk"):
        rows[row.post].append(row)
    by_topic = defaultdict(list)
    for post in posts:
        rows[post.number] = _file(post, rows.__getitem__, table)
        if post.about:
            by_topic[post.about].append(post.number)
    with transaction_in_turn():
        filed.filter(post__range=(posts[0].number, posts[-1].number)).delete()
        table.objects.bulk_create(row for post in posts for row in rows[post.number])
        for topic, numbers in by_topic.items():
            game.posts.filter(number__in=numbers).update(about=topic)
