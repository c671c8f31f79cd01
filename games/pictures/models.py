from django.conf import settings
from django.db import models

from games.engine.models import Game

NAME_CHARACTERS = 50


class PictureFile(models.Model):
    """It is in the database, so every backup and every machine has it. A game and its practice copies share one."""

    name = models.CharField(max_length=NAME_CHARACTERS, primary_key=True)
    stored_at = models.DateTimeField()
    small = models.BinaryField()
    whole = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """A picture that an account has sent to a game. It counts towards the account's total."""

    private = True

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS, db_index=True)
    size_in_bytes = models.PositiveIntegerField()
    # Until then, its sender can see it and post it. Posting it ends the wait.
    waits_until = models.DateTimeField(null=True)
    posted = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "game", "name"], name="one_upload_to_a_picture"),)

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """One that has been posted in a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="pictures", db_index=False)
    name = models.CharField(max_length=NAME_CHARACTERS, db_index=True)
    # The numbers of the posts that show it.
    posts = models.JSONField(default=list)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "name"], name="one_picture_to_a_name"),)

    def __str__(self) -> str:
        return self.name

    def posts_on_show(self) -> list[int]:
        """Readers can see the picture for as long as there are any."""
        readable = self.game.posts.filter(number__in=self.posts, hidden=False, sealed=False)
        return list(readable.order_by("number").values_list("number", flat=True))
