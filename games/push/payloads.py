"""What a device is told. It shows on a locked screen, so it has the clerk's headline and none of a post's words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse

from games.engine.models import Account
from games.engine.text.words import counted
from games.notices import inbox
from games.notices.inbox import Item
from games.notices.models import OF_DUES, NoticeKind
from games.push.models import Push

KEPT = timedelta(days=1)
# With these, a message in any alphabet is within the 3,993 bytes that every push service takes.
TITLE_CHARACTERS = 100
HEADLINE_CHARACTERS = 300


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    url: str
    # A message replaces an earlier one with the same tag, so one that is sent twice shows once.
    tag: str
    # The device writes this in its own time zone.
    until: datetime | None = None
    is_urgent: bool = False

    def as_json(self) -> bytes:
        said = {"title": self.title, "body": self.body, "url": self.url, "tag": self.tag}
        return json.dumps(said | {"until": self.until and self.until.isoformat()}, ensure_ascii=False).encode()

    def headers(self, now: datetime) -> dict[str, str]:
        """A device that is off until the deadline has passed is not told."""
        lasts = min(KEPT, self.until - now) if self.until else KEPT
        return {"TTL": str(max(0, int(lasts.total_seconds()))), "Urgency": "high" if self.is_urgent else "normal"}


def message_for(user: Account, pushes: Sequence[Push]) -> Message | None:
    """One for all that is waiting. There is none if they have since read it, done it, or lost the right to see it."""
    unread = inbox.notices_of(user).filter(pk__in=[push.notice_id for push in pushes], read=False)
    notices = list(unread)
    dues = inbox.dues_of(user) if any(notice.kind in OF_DUES for notice in notices) else []
    if items := [item for item in inbox.opened(notices, dues) if not item.is_past]:
        return _of_notices(items)
    if any(push.notice_id is None for push in pushes):
        return Message("Nomicsite", "This is a test, and it has arrived.", reverse("devices"), f"test-{pushes[0].pk}")
    return None


def _is_a_reminder(item: Item) -> bool:
    return item.notice.kind == NoticeKind.REMINDER


def _of_notices(items: Sequence[Item]) -> Message:
    """It leads with a reminder if there is one, and otherwise with the newest."""
    first = max(items, key=_is_a_reminder)
    title = first.notice.game.name[:TITLE_CHARACTERS]
    headline = first.notice.headline[:HEADLINE_CHARACTERS]
    tag, is_urgent = f"notice-{first.notice.pk}", _is_a_reminder(first)
    if is_urgent:
        headline = f"Reminder: {headline}"
    if len(items) > 1:
        body = f"{headline}, and {counted(len(items) - 1, 'more notice')}"
        return Message(title, body, reverse("inbox"), tag, is_urgent=is_urgent)
    until = first.due.until if first.due and not first.due.game.paused_at else None
    return Message(title, headline, first.url, tag, until, is_urgent)
