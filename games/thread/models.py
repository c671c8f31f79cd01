from django.conf import settings
from django.db import models

from games.engine import limits
from games.engine.models import Game, Member


class Bookmark(models.Model):
    """How far an account has read. It is the reader's own, and no part of the game."""

    private = True

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    post = models.PositiveIntegerField()
    # Where it stood when the reader came back from an absence, and until when the thread tells them what they missed.
    away_after = models.PositiveIntegerField(null=True)
    away_until = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "game"], name="one_bookmark_to_a_game"),)

    def __str__(self) -> str:
        return f"read up to post {self.post}"


class Part(models.TextChoices):
    """What a post is to a discussion."""

    OPENING = "opening"
    COMMENT = "comment"
    MOVE = "move"
    EDIT = "edit"


class DiscussionPost(models.Model):
    """A post's place in one topic's discussion. It is worked out from the thread, so no export has it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="discussion_posts", db_index=False)
    post = models.PositiveIntegerField()
    topic = models.CharField(max_length=limits.TOPIC_CHARACTERS)
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    part = models.CharField(max_length=10, choices=Part)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "topic", "post"], name="once_in_a_discussion"),)
        indexes = (models.Index(fields=["game", "post"], name="discussions_of_a_post"),)

    def __str__(self) -> str:
        return f"post {self.post}, about {self.topic}"


class DiscussionBookmark(models.Model):
    """How far an account has read one discussion. One with no topic stands for all the game's discussions."""

    private = True

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=limits.TOPIC_CHARACTERS)
    post = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "game", "topic"], name="one_bookmark_to_a_topic"),)

    def __str__(self) -> str:
        return f"read {self.topic} up to post {self.post}"
