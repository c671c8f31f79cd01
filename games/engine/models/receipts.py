from django.conf import settings as site
from django.db import models

from games.engine import limits
from games.engine.models.game import Game


class Receipt(models.Model):
    """Remembers a request that succeeded, so that repeating it with its idempotency key acts once."""

    private = True

    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    key = models.CharField(max_length=limits.KEY_CHARACTERS)
    fingerprint = models.CharField(max_length=64)
    game = models.ForeignKey(Game, models.CASCADE)
    post = models.PositiveIntegerField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "key"], name="one_request_to_a_key"),)

    def __str__(self) -> str:
        return self.key
