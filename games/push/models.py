"""Both of these are a reader's own, and no part of any game."""

from django.conf import settings
from django.db import models

from games.engine import limits
from games.engine.models import new_seed
from games.notices.models import OF_TALK, Notice, NoticeKind

OF_RESULTS = (NoticeKind.VERDICT, NoticeKind.OUTCOME, NoticeKind.CASE, NoticeKind.WIN)


class PushKind(models.TextChoices):
    """The kinds of notice, in groups that are few enough to choose among."""

    DUE = "due", "What falls due from me"
    REMINDER = "reminder", "My time running out"
    RESULT = "result", "My verdicts, results and wins"
    TALK = "talk", "Replies and mentions"
    OTHER = "other", "Anything else, such as a new role"

    @classmethod
    def of(cls, kind: str) -> "PushKind | None":
        if kind == NoticeKind.AWAY:
            # It is only the inbox's copy of a daily mail.
            return None
        if kind in (NoticeKind.DUE, NoticeKind.REMINDER):
            return cls(kind)
        if kind in OF_RESULTS:
            return cls.RESULT
        if kind in OF_TALK:
            return cls.TALK
        return cls.OTHER


class Device(models.Model):
    """One browser's subscription to its maker's push service."""

    private = True

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    kinds = models.JSONField()
    added_at = models.DateTimeField()

    endpoint = models.TextField()
    p256dh = models.BinaryField()
    auth = models.BinaryField()
    # The host at which the player reached us, by which a site with no public address names itself to the push service.
    site_host = models.TextField()
    # The browser keeps this, so that signing out there can find the device even in a later session.
    cookie = models.CharField(max_length=64, unique=True, default=new_seed)
    # As a session has. It stops matching when the password or the site's secret key changes.
    session_hash = models.CharField(max_length=128)

    # Ahead while a message is on its way, and after one has failed.
    next_try_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=0)
    fault = models.TextField(default="")
    reached_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Push(models.Model):
    """A notice that is to go to a device, or with no notice, a test."""

    private = True

    # With no constraints, a post cannot fail because a device is removed meanwhile. The sweep takes what is left behind.
    device = models.ForeignKey(Device, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="pushes")
    notice = models.ForeignKey(
        Notice, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    at = models.DateTimeField()
    waiting = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["device", "notice"], name="pushed_only_once"),)
        indexes = (models.Index(fields=["device"], condition=models.Q(waiting=True), name="pushes_waiting"),)

    def __str__(self) -> str:
        return f"push {self.pk}"
