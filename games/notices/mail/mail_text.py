"""Notices as a mail, in plain text."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.engine.models import Account, Due
from games.engine.text.markup import STAMP
from games.engine.text.words import counted
from games.notices import links
from games.notices.inbox import Item
from games.notices.mail import daily_digests
from games.notices.mail.headers import Mail, safe_subject
from games.notices.models import NoticeKind
from games.pages.excerpts import one_line


def zone_of(user: Account) -> ZoneInfo:
    return ZoneInfo(user.mail_zone)


def message(address: str, subject: str, body: str, identity: str) -> EmailMessage:
    """A second try has the same Message-ID, by which a mailbox can drop it if the first arrived after all."""
    unique = salted_hmac("message", identity, algorithm="sha256").hexdigest()[:32]
    headers = {"Message-ID": f"<{unique}@{urlsplit(settings.SITE_URL).hostname}>", "Auto-Submitted": "auto-generated"}
    return Mail(safe_subject(one_line(subject)), body, to=[address], headers=headers)


def _headline(item: Item) -> str:
    return f"{'Reminder: ' if item.notice.kind == NoticeKind.REMINDER else ''}{item.notice.headline}"


def _by(due: Due | None, zone: ZoneInfo) -> str:
    if due is None or due.until is None:
        return ""
    return "The game is paused." if due.game.paused_at else f"By {_when(due.until, zone)}."


def _when(moment: datetime, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B, %H:%M %Z}"


def _in_zone(text: str, zone: ZoneInfo) -> str:
    """The clerk writes its times in UTC."""

    def shown(match: re.Match[str]) -> str:
        try:
            return _when(datetime.fromisoformat(match["stamp"]).replace(tzinfo=UTC), zone)
        except (ValueError, OverflowError):
            # A player's title can hold what looks like a time and is none.
            return match[0]

    return re.sub(STAMP, shown, text)


def _paragraph(*lines: str) -> str:
    return "\n".join(one_line(line) for line in lines if line)


def _paragraphs_of(item: Item, zone: ZoneInfo) -> list[str]:
    heading = f"{_headline(item)} ({item.notice.game})"
    if item.notice.kind != NoticeKind.AWAY:
        return [
            _paragraph(heading, item.excerpt and f"> {item.excerpt}", _by(item.due, zone), links.absolute(item.url))
        ]
    digest = daily_digests.digest_in(item.notice)
    sections = []
    for title, lines in digest.sections:
        sections.append(_paragraph(f"{title}:", *(f"- {_in_zone(line.text, zone)}" for line in lines)))
    return [_paragraph(heading), *sections, _paragraph(f"In all, {digest.extent}.", links.absolute(item.url))]


def of_notices(user: Account, address: str, items: Sequence[Item], dues: Sequence[Due]) -> EmailMessage:
    """What the reader missed, then the notices from the oldest, and then any of `dues` that they do not tell of."""
    items = sorted(items, key=lambda item: item.notice.kind != NoticeKind.AWAY)
    zone, first = zone_of(user), items[0]
    parts = [paragraph for item in items for paragraph in _paragraphs_of(item, zone)]
    if others := [due for due in dues if due not in [item.due for item in items]]:
        parts.append("Also due from you:")
        parts += [
            _paragraph(f"{due.label} ({due.game})", _by(due, zone), links.absolute(due.game.url(*due.page)))
            for due in others
        ]
    stop = links.absolute(links.unsubscribe(user))
    parts.append(f"-- \nYour inbox: {links.absolute(reverse('inbox'))}\nStop these mails: {stop}\n")
    more = f", and {counted(len(items) - 1, 'more notice')}" if len(items) > 1 else ""
    mail = message(
        address,
        f"[{first.notice.game}] {_headline(first)}{more}",
        "\n\n".join(parts),
        f"notices {first.notice.envelope}",
    )
    mail.extra_headers |= {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return mail
