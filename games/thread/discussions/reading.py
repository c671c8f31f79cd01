"""The posts of one discussion, and which of them a reader has yet to see."""

import functools
import operator
from collections import Counter

from django.db.models import Q, QuerySet

from games.engine import limits
from games.engine.infra.writers import write_in_passing
from games.engine.models import Game
from games.pages.visits import Visit
from games.rulebook.models import Revision, Rule
from games.thread.discussions.topics import Topic
from games.thread.models import DiscussionBookmark, DiscussionPost, Part

EVERY_TOPIC = ""


def _of_a_rule(rule: Rule) -> Q:
    """A rule keeps its discussion when it is renumbered, and another that takes its old number does not inherit it."""
    first_posts: dict[str, int] = {}
    spellings = set()
    for number, post in rule.history.filter(has_wording=True).values_list("number", "post"):
        first_posts.setdefault(number.lower(), post)
        spellings.add(number)
    rivals = Revision.objects.filter(rule__game=rule.game_id, number__in=spellings, has_wording=True).exclude(rule=rule)
    taken = list(rivals.values_list("number", "post"))
    spans = []
    for number, since in first_posts.items():
        span = Q(topic=str(Topic("rule", number)), post__gte=since)
        later = [post for other, post in taken if other.lower() == number and post > since]
        is_its_own_today = rule.in_force and number == rule.number.lower()
        spans.append(span & Q(post__lt=min(later)) if later and not is_its_own_today else span)
    return functools.reduce(operator.or_, spans)


def rows_about(game: Game, topic: Topic, rule: Rule | None = None) -> QuerySet[DiscussionPost]:
    """`rule` tells apart rules that have had the same number. Without it, the latest is meant."""
    if topic.noun == "rule" and (rule := rule or game.rules.numbered(topic.number)):
        return game.discussion_posts.filter(_of_a_rule(rule))
    return game.discussion_posts.filter(topic=str(topic))


def _bookmarks(seat: Visit) -> QuerySet[DiscussionBookmark]:
    return DiscussionBookmark.objects.filter(game=seat.game, user=seat.own.user_id if seat.own else None)


def _joined(seat: Visit) -> int:
    """What was said before a member came is not news to them."""
    return (seat.own and seat.own.joined_post) or 0


def read_up_to(seat: Visit, topic: Topic, number: int) -> int | None:
    """Moves the reader's bookmark in a discussion on, and gives the post that it was at."""
    if seat.own is None or seat.own.user_id is None:
        return None
    marks = dict(_bookmarks(seat).filter(topic__in=(EVERY_TOPIC, str(topic))).values_list("topic", "post"))
    was = max([_joined(seat), *marks.values()])
    if number > was and str(topic) in marks:
        earlier = _bookmarks(seat).filter(topic=str(topic), post__lt=number)
        write_in_passing(lambda: earlier.update(post=number))
    elif number > was:
        mark = DiscussionBookmark(game=seat.game, user_id=seat.own.user_id, topic=str(topic), post=number)
        write_in_passing(mark.save)
    return was


def unread_counts(seat: Visit) -> Counter[str]:
    """By topic, the others' comments since the reader last opened its page."""
    if seat.own is None or seat.own.pk is None:
        return Counter()
    since = max(_joined(seat), seat.game.last_post - limits.UNREAD_POSTS)
    marks = dict(_bookmarks(seat).filter(post__gt=since).values_list("topic", "post"))
    # Every hidden post has been changed, and an index holds the few that have.
    hidden = seat.game.posts.filter(changed_by__gt=since, hidden=True).values("number")
    comments = seat.game.discussion_posts.filter(post__gt=marks.get(EVERY_TOPIC, since), part=Part.COMMENT)
    theirs = comments.exclude(author=seat.own).exclude(post__in=hidden)
    return Counter(topic for topic, post in theirs.values_list("topic", "post") if post > marks.get(topic, 0))
