"""All of these are a reader's own or the site's, and no part of any game."""

from django.conf import settings
from django.db import models

from games.engine import limits
from games.engine.models import Account, Due, Game, new_seed


class NoticeKind(models.TextChoices):
    DUE = "due"
    REMINDER = "reminder"
    VERDICT = "verdict"
    OUTCOME = "outcome"
    CASE = "case"
    MENTION = "mention"
    REPLY = "reply"
    ADMITTED = "admitted"
    DECLINED = "declined"
    WIN = "win"
    ROLE = "role"
    ROUND = "round"
    WEBHOOK = "webhook"
    FAULT = "fault"
    AWAY = "away"


OF_DUES = (NoticeKind.DUE, NoticeKind.REMINDER)
OF_TALK = (NoticeKind.MENTION, NoticeKind.REPLY)
# The answer to a request to join reaches even someone who cannot read the game.
OF_APPLICANTS = (NoticeKind.ADMITTED, NoticeKind.DECLINED)


class Notice(models.Model):
    """It keeps none of a player's prose. That is read from its post each time, which may since have been hidden."""

    private = True

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=NoticeKind)
    # What it is about and which time, so that nobody is told one thing twice.
    subject = models.CharField(max_length=2 * limits.LINE_CHARACTERS)
    edition = models.CharField(max_length=40)
    headline = models.TextField()
    page = models.JSONField()
    post = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(db_index=True)
    read = models.BooleanField(default=False)
    to_mail = models.BooleanField(default=False)
    # The mail that it went into. A second try sends the same notices under the same Message-ID.
    envelope = models.UUIDField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "kind", "subject", "edition", "user"], name="told_only_once"),
        )
        indexes = (
            models.Index(fields=["user"], condition=models.Q(read=False), name="unread_notices"),
            models.Index(fields=["user"], condition=models.Q(to_mail=True), name="notices_to_mail"),
        )

    def __str__(self) -> str:
        return self.headline


class NotifiedDue(models.Model):
    """A due of which notice has been given."""

    private = True

    # With no cascade, clearing a due stays one query. The sweep removes what is left behind.
    due = models.OneToOneField(Due, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="watch")
    # Its `until` when the reminder went, so that a deadline that is moved gets another.
    reminded_of = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"the watch on due {self.pk}"


class MailFrequency(models.TextChoices):
    AT_ONCE = "at_once", "At once"
    DAILY = "daily", "Once a day, in the morning"
    NEVER = "never", "Never"


class Mailbox(models.Model):
    private = True

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="mailbox")
    mail = models.CharField(max_length=10, choices=MailFrequency, default=MailFrequency.AT_ONCE)
    # The keys in the reader's feed links derive from it.
    secret = models.CharField(max_length=64, default=new_seed)
    talk_mailed_at = models.DateTimeField(null=True)
    # For daily mail, the morning on which it is next worked out what the reader has missed.
    next_summary_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.user}'s mailbox"

    @classmethod
    def of(cls, user: Account) -> "Mailbox":
        return cls.objects.get_or_create(user=user)[0]

    def choose(self, often: str) -> None:
        self.mail = often
        if often != MailFrequency.DAILY:
            self.next_summary_at = None
        self.save(update_fields=["mail", "next_summary_at"])

    def renew_secret(self) -> None:
        self.secret = new_seed()
        self.save(update_fields=["secret"])


class QueuedMail(models.Model):
    """An account's mail, such as a link to confirm an address, until the worker has sent it."""

    private = True

    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.subject


class MailLock(models.Model):
    """The one row that a worker holds while it sends, so that no two send the same mail."""

    private = True

    holder = models.UUIDField(null=True)
    held_until = models.DateTimeField()

    def __str__(self) -> str:
        return "the postbag"
