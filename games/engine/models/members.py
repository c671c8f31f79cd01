"""Those who take part in a game, and the bots that may act for them."""

from typing import TYPE_CHECKING, Any, TypeAlias

from django.conf import settings as site
from django.db import models

from games.engine import limits, player_names
from games.engine.models.game import Game

if TYPE_CHECKING:
    from nomicsite.accounts.models import User

Account: TypeAlias = "User"


class Standing(models.TextChoices):
    VISITOR = "visitor"
    ASKING = "asking"
    MEMBER = "member"
    LEFT = "left"


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        """In the order of joining, which is the same on every database, as a draw needs."""
        return self.filter(standing=Standing.MEMBER).order_by("joined_post", "pk")

    def available(self) -> "MemberQuerySet":
        return self.current().filter(holiday_post=None, inactive=False)

    def named(self, name: str) -> "MemberQuerySet":
        return self.filter(folded_name=player_names.folded(name))


class Member(models.Model):
    """Anyone who posts in a game. One with no account is a puppet, an unclaimed seat or a deleted account."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="members")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    folded_name = models.TextField()
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.VISITOR)
    keeper = models.BooleanField(default=False)
    invited = models.BooleanField(default=False)
    # A seat that came from elsewhere, and waits for its player.
    claimable = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    joined_at = models.DateTimeField(null=True)
    joined_post = models.PositiveIntegerField(null=True)
    holiday_post = models.PositiveIntegerField(null=True)
    inactive = models.BooleanField(default=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "folded_name"], name="one_member_to_a_name"),
            models.UniqueConstraint(fields=["game", "user"], name="one_member_to_an_account"),
        )

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = player_names.folded(self.name)
        super().save(*args, **kwargs)

    @property
    def is_member(self) -> bool:
        return self.standing == Standing.MEMBER

    @property
    def on_holiday(self) -> bool:
        return self.holiday_post is not None

    @property
    def is_available(self) -> bool:
        return self.status == "active"

    @property
    def status(self) -> str:
        if not self.is_member:
            return self.standing
        if self.on_holiday:
            return "on_holiday"
        if self.inactive:
            return "inactive"
        return "active"


class Mandate(models.Model):
    """A member's leave for a bot's account to act for them. It names an account of this site, so it stays here."""

    private = True

    member = models.ForeignKey(Member, models.CASCADE, related_name="mandates", db_index=False)
    bot = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    as_keeper = models.BooleanField(default=False)
    post = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "bot"], name="one_mandate_to_a_bot"),)

    def __str__(self) -> str:
        return f"{self.bot} for {self.member}"
