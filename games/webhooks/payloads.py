"""A delivery as a request: signed as Standard Webhooks specifies, or as a message for Discord."""

import base64
import hmac
from datetime import datetime
from typing import Any

from django.conf import settings
from rest_framework.renderers import JSONRenderer

from games.engine.models import Due, Game, Member, Post
from games.engine.text.post_rendering import as_shown
from games.engine.time.dues import due_from
from games.notices import inbox
from games.notices.api import NoticeSerializer
from games.notices.inbox import Item
from games.notices.models import NoticeKind
from games.rest.game_views import DueSerializer
from games.rest.posts import PostSerializer
from games.webhooks import discord, discord_text
from games.webhooks.discord_text import plain
from games.webhooks.models import SECRET_PREFIX, Delivery, Webhook

DISCORD_CHARACTERS = 2000
FORUM_TITLE_CHARACTERS = 100
NO_EMBEDS = 1 << 2


def address_of(hook: Webhook) -> str:
    return discord.address(hook.url, hook.forum_post) if hook.is_discord else hook.url


def request_for(hook: Webhook, delivery: Delivery, own: Member, now: datetime) -> tuple[dict[str, str], bytes]:
    """The headers and the body."""
    post = hook.game.posts.select_related("author").get(number=delivery.post) if delivery.post else None
    dues = [] if hook.for_game or (hook.is_discord and not delivery.notice) else due_from([own])
    item = inbox.opened([delivery.notice], dues)[0] if delivery.notice else None
    headers = {"Content-Type": "application/json", "User-Agent": "Nomicsite"}
    if hook.is_discord:
        message = _for_discord(hook, post, item, own)
        if delivery.starts_a_forum_post:
            message["thread_name"] = discord_text.cut(hook.game.name, FORUM_TITLE_CHARACTERS)
        return headers | {"User-Agent": discord.user_agent(settings.SITE_URL)}, JSONRenderer().render(message)
    body = JSONRenderer().render(_event(hook, post, item, own, dues, now))
    message_id, sent = delivery.message_id, str(int(now.timestamp()))
    key = base64.b64decode(hook.secret.removeprefix(SECRET_PREFIX))
    signature = base64.b64encode(hmac.digest(key, f"{message_id}.{sent}.".encode() + body, "sha256")).decode()
    return headers | {"webhook-id": message_id, "webhook-timestamp": sent, "webhook-signature": f"v1,{signature}"}, body


def _link(hook: Webhook, post: Post | None, item: Item | None) -> str:
    path = hook.game.url("post", post.number) if post else item.url if item else hook.game.get_absolute_url()
    return f"{settings.SITE_URL}{path}"


def _event(
    hook: Webhook, post: Post | None, item: Item | None, own: Member, dues: list[Due], now: datetime
) -> dict[str, Any]:
    data: dict[str, Any] = {"game": {"slug": hook.game.slug, "name": hook.game.name}, "url": _link(hook, post, item)}
    if not hook.for_game:
        data |= {"member": own.name, "due": DueSerializer(dues, many=True).data}
    if post:
        return {"type": "post.created", "timestamp": post.at, "data": data | {"post": PostSerializer(post).data}}
    if item:
        data["notice"] = NoticeSerializer(item).data
        return {"type": "notice.created", "timestamp": item.notice.at, "data": data}
    return {"type": "webhook.test", "timestamp": now, "data": data}


def _for_discord(hook: Webhook, post: Post | None, item: Item | None, own: Member) -> dict[str, Any]:
    where = f"\n-# {plain(hook.game.name)}{f', post {post.number}' if post else ''}"
    where += f": <{_link(hook, post, item)}>" if settings.SITE_URL else ""
    said = "\n".join(
        post_lines(post) if post else _notice_lines(item, own) if item else ["This is a test, and it has arrived."]
    )
    content = discord_text.cut(said, DISCORD_CHARACTERS - discord_text.length(where)) + where
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": NO_EMBEDS}


def post_lines(post: Post) -> list[str]:
    """The author's words are quoted, so that they cannot pass for the clerk's."""
    post = as_shown(post)
    who = f"**{plain(post.author.name if post.author else 'The clerk')}**"
    head = " ".join(filter(None, [who, post.via and f"(via {plain(post.via)})", plain(post.headline)]))
    words = [] if post.withheld else quoted_lines(post.text, post.game)
    return [head, *words, *(f"- {plain(note)}" for note in post.notes)]


def quoted_lines(markdown: str, game: Game) -> list[str]:
    text = markdown[:DISCORD_CHARACTERS]
    if settings.SITE_URL:
        text = discord_text.with_whole_links(text, f"{settings.SITE_URL}{game.get_absolute_url()}")
    return [f"> {line}" for line in discord_text.without_mentions(text).splitlines()]


def _notice_lines(item: Item, own: Member) -> list[str]:
    head = f"**{'Reminder for' if item.notice.kind == NoticeKind.REMINDER else 'For'} {plain(own.name)}:**"
    until = item.due.until if item.due and not item.due.game.paused_at else None
    # Discord shows this in each reader's own zone.
    by = f", by <t:{int(until.timestamp())}:f>" if until else " (no longer due)" if item.is_past else ""
    return [f"{head} {plain(item.notice.headline)}{by}", *([f"> {plain(item.excerpt)}"] if item.excerpt else [])]
