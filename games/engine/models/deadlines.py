"""What is still to happen: the clerk's deadlines, and what is due from members."""

from django.db import models

from games.engine import limits
from games.engine.models.game import Game
from games.engine.models.members import Member


class Deadline(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="deadlines", db_index=False)
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=limits.LINE_CHARACTERS)
    label = models.TextField()
    at = models.DateTimeField()
    priority = models.SmallIntegerField()
    sequence = models.BigIntegerField(default=0)
    failed_post = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("at", "priority", "sequence", "pk")
        constraints = (models.UniqueConstraint(fields=["game", "kind", "subject"], name="one_deadline_to_a_subject"),)
        indexes = (models.Index(fields=["game", "at"], name="deadlines_in_order"),)

    def __str__(self) -> str:
        return self.label


class Due(models.Model):
    """Something that a member is expected to do. With no member, it is due from all but those in `excused`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="dues", db_index=False)
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=limits.LINE_CHARACTERS)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="dues")
    excused = models.JSONField(default=list)
    joined_before = models.PositiveIntegerField(null=True)
    label = models.TextField()
    # The page to do it on, as a URL name and the parts after the game's slug.
    page = models.JSONField()
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=["game", "kind", "subject"], name="dues_of_a_subject"),
            models.Index(fields=["game", "member"], name="dues_of_a_member"),
        )

    def __str__(self) -> str:
        return self.label
