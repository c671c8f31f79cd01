import secrets

from django.db import models
from django.urls import reverse

from games.engine.models import Game, Member


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """A link that lets its holder in. Only keepers see the token."""

    private = True

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    post = models.PositiveIntegerField()
    # The seat that it lets its holder claim, once.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"the invitation of post {self.post}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])


class JoinLinkRenewal(models.Model):
    """A game's link for asking to join derives from its seed, and from this once a keeper has replaced the link."""

    private = True

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    post = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"the join link of post {self.post}"
