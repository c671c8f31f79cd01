"""What the pages of lower packages use to show a discussion, and what is unread in one."""

from collections import Counter
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rulebook.models import Rule
from games.state.pages.board import Board
from games.state.pages.squares import Square
from games.thread.discussions.reading import unread_counts
from games.thread.discussions.topics import KINDS, Topic
from games.thread.discussions.views import discussion_of

register = template.Library()

MARK = '<a class="badge is-unread" href="{}#discussion">{} new<span class="unseen"> in the discussion of {}</span></a>'


@register.inclusion_tag("thread/discussion.html", takes_context=True)
def discussion(context: Context, noun: str, subject: Any) -> dict[str, Any]:
    topic = Topic(noun, str(subject.number).lower())
    rule = subject if isinstance(subject, Rule) else None
    page = {name: context[name] for name in ("request", "seat", "game")}
    return page | discussion_of(page["request"], page["seat"], topic, rule)


@register.simple_tag(takes_context=True)
def unread(context: Context, noun: str, number: object) -> SafeString:
    request, seat = context["request"], context["seat"]
    topic = Topic(noun, str(number).lower())
    if noun not in KINDS or (request.path == seat.game.url(*topic.page) and "For-Panel" not in request.headers):
        return SafeString()
    if count := _counts(context)[str(topic)]:
        return format_html(MARK, seat.game.url(*topic.page), count, topic)
    return SafeString()


@register.simple_tag(takes_context=True)
def squares_with_unread(context: Context, board: Board) -> list[Square]:
    counts = {Topic.parse(topic): count for topic, count in _counts(context).items()}
    return board.squares({int(topic.number): count for topic, count in counts.items() if topic.noun == "thing"})


def _counts(context: Context) -> Counter[str]:
    """The first mark on a page counts for them all."""
    request = context["request"]
    if not hasattr(request, "unread_counts"):
        request.unread_counts = unread_counts(context["seat"])
    counts: Counter[str] = request.unread_counts
    return counts
