import base64
import secrets
import uuid
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models

from games.engine import limits
from games.engine.models import Game
from games.notices.models import Notice

SECRET_PREFIX = "whsec_"  # noqa: S105


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


class PayloadFormat(models.TextChoices):
    STANDARD = "standard", "Signed JSON, for a program"
    DISCORD = "discord", "A message in a Discord channel"


class Subscription(models.TextChoices):
    BOTH = "both", "Each post, and my notices"
    POSTS = "posts", "Each post"
    NOTICES = "notices", "Only my notices"


class Webhook(models.Model):
    """It sends only what `user` may read. One that is `for_game` is looked after by every keeper."""

    private = True

    game = models.ForeignKey(Game, models.CASCADE, related_name="webhooks")
    # None for a game's own that was stopped when its account was deleted. Whoever starts it again takes it over.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    for_game = models.BooleanField(default=False)
    url = models.CharField(max_length=limits.URL_CHARACTERS)
    format = models.CharField(max_length=10, choices=PayloadFormat, default=PayloadFormat.STANDARD)
    sends = models.CharField(max_length=10, choices=Subscription, default=Subscription.POSTS)
    secret = models.CharField(max_length=64, default=new_secret)
    # Discord's id of the post that it has started, if its channel is a forum.
    forum_post = models.CharField(max_length=20, default="")
    # The name of the `Carrier` that makes its requests, if they do not simply go to its address.
    carrier = models.CharField(max_length=20, default="")
    # Why, if it has.
    stopped = models.TextField(default="")
    # The time of its one queued task. During a try, the time at which that is taken for lost.
    next_try_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.host

    def get_absolute_url(self) -> str:
        return self.game.url("webhook", self.pk)

    @property
    def host(self) -> str:
        """All of the address that is ever shown: the rest may be a password, as Discord's is."""
        return urlsplit(self.url).netloc

    @property
    def is_discord(self) -> bool:
        return self.format == PayloadFormat.DISCORD


class DeliveryStatus(models.TextChoices):
    WAITING = "waiting"
    DELIVERED = "delivered"
    FAILED = "failed"


class Delivery(models.Model):
    """It holds no words. Those are read at each try, so a post that has been hidden meanwhile goes without them."""

    private = True

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    uid = models.UUIDField(default=uuid.uuid4)
    # A test has neither.
    post = models.PositiveIntegerField(null=True)
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="deliveries")
    progress = models.CharField(max_length=10, choices=DeliveryStatus, default=DeliveryStatus.WAITING)
    tries = models.PositiveIntegerField(default=0)
    first_tried_at = models.DateTimeField(null=True)
    last_tried_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    fault = models.TextField(default="")
    # Discord refuses a title for any channel but a forum, so one is sent only once Discord has asked for it.
    starts_a_forum_post = models.BooleanField(default=False)

    class Meta:
        indexes = (models.Index(fields=["webhook", "progress", "id"], name="deliveries_in_order"),)

    def __str__(self) -> str:
        return f"post {self.post}" if self.post else "a notice" if self.notice_id else "a test"

    @property
    def message_id(self) -> str:
        return f"msg_{self.uid.hex}"
