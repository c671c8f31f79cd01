"""The record: the posts, and the draws that were made in them."""

from typing import Any

from django.db import models

from games.engine import limits
from games.engine.models.game import Game
from games.engine.models.members import Member
from games.engine.record import hashes

SAY = "say"


class Post(models.Model):
    """Other tables cite a post by its number, so that a turn's posts are written once, hashed, at its end."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    author = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="posts")
    # The name of the bot that acted for the author, or of the service through which they acted.
    via = models.CharField(max_length=limits.NAME_CHARACTERS, null=True)  # noqa: DJ001
    action = models.CharField(max_length=80)
    headline = models.TextField(default="")
    text = models.TextField(default="")
    notes = models.JSONField(default=list)
    input = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    reply_to = models.PositiveIntegerField(null=True)
    commitments = models.JSONField(default=list)
    # What it vouches for in the tables: see `facts`.
    facts = models.JSONField(default=dict)
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    # A post that touches a secret has a seal: see `seals`. Its other words stay public.
    seal_salt = models.CharField(max_length=32, default="")
    sealed_input = models.JSONField(default=dict)
    unsealed = models.BooleanField(default=False)

    html = models.TextField(default="")
    headline_html = models.TextField(default="")
    notes_html = models.TextField(default="")

    # These three change after posting, and are outside the hash. `changed_by` is the post that last changed one.
    badge = models.CharField(max_length=40, default="")
    sealed = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    changed_by = models.PositiveIntegerField(null=True)
    # Where it quotes a post that is now hidden: what readers are shown in place of those columns. No export has it.
    redacted = models.JSONField(null=True)

    # These are worked out from the thread, so no hash covers them and no export has them.
    about = models.CharField(max_length=limits.TOPIC_CHARACTERS, default="")
    # For an edit, the talk that it edits.
    edits = models.PositiveIntegerField(null=True)
    # The edit whose words pages show in place of this post's own.
    edited_by = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_post_to_a_number"),)
        indexes = (
            models.Index(fields=["game", "at", "number"], name="posts_by_time"),
            models.Index(
                fields=["game", "changed_by"], name="changed_posts", condition=models.Q(changed_by__isnull=False)
            ),
            models.Index(fields=["game", "edits"], name="edits_of_a_post", condition=models.Q(edits__isnull=False)),
            models.Index(fields=["game", "action", "number"], name="posts_by_action"),
            models.Index(fields=["game", "number"], name="redacted_posts", condition=models.Q(redacted__isnull=False)),
        )

    def __str__(self) -> str:
        return f"post {self.number}"

    @property
    def withheld(self) -> bool:
        """Whether its text, input and salt are kept from every reader."""
        return self.sealed or self.hidden

    @property
    def is_talk(self) -> bool:
        """Talk in which a move was typed has that move's headline, and is a move."""
        return self.action == SAY and not self.headline

    @property
    def opened_input(self) -> dict[str, Any]:
        """What readers may see of the input under its seal."""
        return self.sealed_input if self.unsealed and not self.withheld else {}


class Draw(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="draws", db_index=False)
    number = models.PositiveIntegerField()
    post = models.PositiveIntegerField()
    purpose = models.TextField()
    options = models.JSONField()
    picked = models.JSONField()
    loaded = models.BooleanField(default=False)
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    # A draw that was made sealed is hashed by its digest, even once it has been unsealed.
    digest = models.CharField(max_length=64, default="")
    sealed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_draw_to_a_number"),)
        indexes = (models.Index(fields=["game", "post"], name="draws_of_a_post"),)

    def __str__(self) -> str:
        return f"draw {self.number}"

    def record(self) -> dict[str, Any]:
        return hashes.draw_record(vars(self))

    @property
    def outcome(self) -> list[str]:
        return [self.options[position] for position in self.picked]
