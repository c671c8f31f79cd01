"""The task that sends mail, outside every lock and transaction.

Only the holder of the postbag sends. A mail is marked as sent once the server has taken it, so a worker that is killed
loses none. If it dies between the two, the mail goes again under the same Message-ID.
"""

import contextlib
import logging
import smtplib
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.db import connection
from django.db.models import Min, Q, QuerySet
from django.utils.encoding import force_str

from games.engine.infra import task_queue
from games.engine.models import Account
from games.engine.time import clock
from games.notices import inbox
from games.notices.mail import daily_digests, mail_text, smtp_replies, wake_mailer
from games.notices.mail.mail_lock import HELD, HeldLock, LockLost
from games.notices.models import OF_TALK, Mailbox, MailFrequency, Notice, QueuedMail

logger = logging.getLogger(__name__)

WORK_SECONDS = 10
# The rest of the hold is for marking the mail as sent, and for clocks that differ.
HAND_OVER_SECONDS = HELD.total_seconds() * 2 / 3
# After a mail of mentions or replies, so that a flurry makes one more and not one each.
TALK_GATHERS = timedelta(minutes=1)
GIVEN_UP = timedelta(days=3)
LONGEST_REST = timedelta(minutes=30)
NOTICES_A_MAIL = 100


def confirmed_addresses() -> QuerySet[Any]:
    found: QuerySet[Any] = EmailAddress.objects.filter(verified=True, primary=True, user__is_active=True)
    return found


def address_of(user: Account) -> str | None:
    return confirmed_addresses().filter(user=user).values_list("email", flat=True).first()


def _drop_the_unwanted(now: datetime) -> None:
    wanted = confirmed_addresses().exclude(user__mailbox__mail=MailFrequency.NEVER).values("user")
    Notice.objects.filter(~Q(user__in=wanted), to_mail=True).update(to_mail=False)
    notices = Notice.objects.filter(at__lt=now - GIVEN_UP, to_mail=True).update(to_mail=False)
    account_mails, _ = QueuedMail.objects.filter(at__lt=now - GIVEN_UP).delete()
    if notices or account_mails:
        logger.warning("Mail unsent for %d days was given up: %d in all.", GIVEN_UP.days, notices + account_mails)


def _rest_key(waiting: "QueuedMail | Account") -> str:
    return f"mail-rests:{waiting._meta.model_name}:{waiting.pk}"


def _waiting_since(waiting: "QueuedMail | Account") -> datetime:
    if isinstance(waiting, QueuedMail):
        return waiting.at
    oldest = waiting.notices.filter(to_mail=True).order_by("at").first()
    return oldest.at if oldest else clock.now()


def _rest(waiting: "QueuedMail | Account") -> None:
    """A refused mail rests for a quarter of its age, so that a server whose quota is spent is asked ever less often."""
    rest = min((clock.now() - _waiting_since(waiting)) / 4, LONGEST_REST)
    cache.set(_rest_key(waiting), True, rest.total_seconds())


def _waiting() -> Iterator["QueuedMail | Account"]:
    return (each for each in _unsent() if not cache.get(_rest_key(each)))


def _unsent() -> Iterator["QueuedMail | Account"]:
    """Accounts' letters, and then the readers whose notices should go now."""
    now = clock.now()
    _drop_the_unwanted(now)
    yield from QueuedMail.objects.order_by("pk")
    gathering = Q(kind__in=OF_TALK, user__mailbox__talk_mailed_at__gt=now - TALK_GATHERS)
    # A later time was written by a clock that has since gone back.
    gathering &= Q(user__mailbox__talk_mailed_at__lt=now + timedelta(minutes=1))
    oldest = dict(Notice.objects.filter(~gathering, to_mail=True).values_list("user").annotate(Min("at")))
    daily = set(Mailbox.objects.filter(mail=MailFrequency.DAILY).values_list("user", flat=True))
    for user in sorted(get_user_model().objects.in_bulk(oldest).values(), key=lambda user: oldest[user.pk]):
        if user.pk not in daily or oldest[user.pk] < daily_digests.last_morning(user, now):
            yield user


def _is_final(refusal: smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError) -> bool:
    if isinstance(refusal, smtplib.SMTPDataError):
        return smtp_replies.message_is_bad(refusal.smtp_code, force_str(refusal.smtp_error, errors="replace"))
    [(code, reply)] = refusal.recipients.values()
    return smtp_replies.address_is_bad(code, force_str(reply, errors="replace"))


@dataclass
class Run:
    """One connection to the mail server. Its methods raise OSError if the server as a whole is failing."""

    hold: HeldLock
    server: Any = field(default_factory=get_connection)

    def send(self, waiting: "QueuedMail | Account") -> bool:
        """False if this one must be tried again later."""
        self.server.open()
        try:
            return self.send_letter(waiting) if isinstance(waiting, QueuedMail) else self.send_notices(waiting)
        except (OSError, LockLost):
            raise
        except Exception:
            # It must not hold up everyone else's.
            logger.exception("A mail could not be written")
            return False

    def hand_over(self, mail: EmailMessage) -> bool:
        """Whether the mail is done with: the server took it, or no server ever could."""
        self.hold.renew()
        # A socket's own timeout starts again with each byte, and the mail must be over before the hold is.
        limit = threading.Timer(HAND_OVER_SECONDS, self.cut)
        limit.start()
        try:
            self.server.send_messages([mail])
        except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
            final = _is_final(error)
            logger.warning("The mail server refused a mail, which is %s: %s", "dropped" if final else "kept", error)
            return final
        finally:
            limit.cancel()
        return True

    def cut(self) -> None:
        if line := self.server.connection and self.server.connection.sock:
            with contextlib.suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

    def send_letter(self, letter: QueuedMail) -> bool:
        # A restored site counts its keys again from the backup's.
        identity = f"letter {letter.pk} {letter.at.timestamp()}"
        if done := self.hand_over(mail_text.message(letter.address, letter.subject, letter.body, identity)):
            letter.delete()
        return done

    def send_notices(self, user: Account) -> bool:
        dues, mailbox, address = inbox.dues_of(user), Mailbox.of(user), address_of(user)
        if mailbox.mail == MailFrequency.DAILY:
            # The sweep may not have come to this reader yet, and they should get one mail and not two.
            daily_digests.queue(mailbox)
        unsent = user.notices.filter(to_mail=True)
        # What came after a try that failed gets a mail of its own, or it would be dropped with the repeat.
        if not unsent.exclude(envelope=None).exists():
            unsent.filter(envelope=None).update(envelope=uuid.uuid4())
        taken = unsent.filter(envelope__in=list(unsent.exclude(envelope=None).values_list("envelope", flat=True)[:1]))
        notices = (inbox.notices_of(user) & taken)[:NOTICES_A_MAIL]
        items = [item for item in inbox.opened(list(notices)[::-1], dues) if not item.is_past]
        also = dues if mailbox.mail == MailFrequency.DAILY else []
        if items and address and not self.hand_over(mail_text.of_notices(user, address, items, also)):
            return False
        taken.update(to_mail=False)
        if any(item.notice.kind in OF_TALK for item in items):
            Mailbox.objects.filter(user=user).update(talk_mailed_at=clock.now())
        return True

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.server.close()


def send() -> None:
    hold = HeldLock.taken() if settings.SENDS_MAIL and any(_waiting()) else None
    if hold is None:
        return
    stops, put_off = time.monotonic() + WORK_SECONDS, []
    try:
        with contextlib.closing(Run(hold)) as run:
            for each in _waiting():
                if not run.send(each):
                    put_off.append(each)
                    _rest(each)
                if time.monotonic() > stops or not threading.main_thread().is_alive():
                    break
    except OSError as error:
        # The hold is left to run out, which gives the server a rest.
        logger.warning("The mail server failed, and will be tried again: %r", error)
        return
    except LockLost:
        return
    hold.release()
    # Tasks that found the bag held have gone, so what came meanwhile needs another.
    if any(each not in put_off for each in _waiting()):
        wake_mailer.send_soon()


@task_queue.waits_out_outages
def start() -> None:
    """The task. A thread waits for the mail server, so that django-q2's few workers stay free for deadlines."""
    if (QueuedMail.objects.exists() or Notice.objects.filter(to_mail=True).exists()) and not HeldLock.is_taken():
        # No daemon: a worker that is told to stop first finishes the mail in hand.
        threading.Thread(target=_see_through, name="mail", daemon=False).start()


def _see_through() -> None:
    try:
        send()
    except Exception:
        logger.exception("The mail was interrupted, and will be tried again")
    finally:
        connection.close()
