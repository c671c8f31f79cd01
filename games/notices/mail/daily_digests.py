"""What each reader of daily mail has missed. It goes out as a notice does, so it is tried again as one is."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q

from games.engine.actions.seats import Seat
from games.engine.models import Account, Member, Standing
from games.engine.time import clock
from games.notices import inbox
from games.notices.models import Mailbox, MailFrequency, Notice, NoticeKind
from games.thread import bookmarks
from games.thread.away.digest import Digest, digest

MORNING = 7
# One sweep's share. The rest wait a minute for the next.
READERS_AT_ONCE = 50


def last_morning(user: Account, now: datetime) -> datetime:
    local = now.astimezone(ZoneInfo(user.mail_zone))
    morning = local.replace(hour=MORNING, minute=0, second=0, microsecond=0)
    return morning if morning <= local else morning - timedelta(days=1)


def _seat(member: Member) -> Seat:
    return Seat(member.game, member.game.now(), member)


def _queue_for(member: Member, user: Account, morning: datetime) -> None:
    last = user.notices.filter(game=member.game, kind=NoticeKind.AWAY).order_by("pk").last()
    after = max(bookmarks.last_read(member), int(last.edition) if last else 0)
    if after >= member.game.last_post or not digest(_seat(member), after).sections:
        return
    notice = Notice(
        user=user,
        game=member.game,
        kind=NoticeKind.AWAY,
        subject=str(after),
        edition=str(member.game.last_post),
        headline="While you were away",
        page=["away", after],
        # A daily mail takes only what came before the morning.
        at=morning - timedelta(microseconds=1),
        read=True,
        to_mail=True,
    )
    Notice.objects.bulk_create([notice], ignore_conflicts=True)


def queue(mailbox: Mailbox) -> None:
    """Once for each morning."""
    now = clock.now()
    if mailbox.next_summary_at and now < mailbox.next_summary_at:
        return
    morning = last_morning(mailbox.user, now)
    # One who has only just chosen daily mail is sent their first on the next morning.
    is_new = mailbox.next_summary_at is None
    # It is saved first, so that a fault in one reader's digest is not met again at every sweep.
    mailbox.next_summary_at = morning + timedelta(days=1)
    mailbox.save(update_fields=["next_summary_at"])
    if is_new:
        return
    for member in inbox.seats_of(mailbox.user).filter(standing=Standing.MEMBER).select_related("game"):
        _queue_for(member, mailbox.user, morning)


def queue_all() -> None:
    is_due = Q(next_summary_at=None) | Q(next_summary_at__lte=clock.now())
    for mailbox in Mailbox.objects.filter(is_due, mail=MailFrequency.DAILY).select_related("user")[:READERS_AT_ONCE]:
        queue(mailbox)


def digest_in(notice: Notice) -> Digest:
    """As things stand now, since a post may have been hidden meanwhile."""
    return digest(_seat(notice.game.members.get(user=notice.user_id)), int(notice.subject))
