from django.db import models

from games.webhooks.models import Webhook


class DiscordChannel(models.Model):
    """A channel that is tied to a game. Its webhook queues the posts for it, and removing that unties it."""

    private = True

    webhook = models.OneToOneField(Webhook, models.CASCADE, primary_key=True, related_name="channel")
    discord_id = models.CharField(max_length=20, unique=True)
    # As it was when it was tied.
    name = models.CharField(max_length=100)
    # Whether the keepers have been told that it shows a private game's posts.
    warned = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"#{self.name}"


class DiscordMessage(models.Model):
    """The bot's message for one post, kept so that it can be edited."""

    private = True

    channel = models.ForeignKey(DiscordChannel, models.CASCADE, related_name="messages", db_index=False)
    post = models.PositiveIntegerField()
    # Empty until Discord has taken it.
    discord_id = models.CharField(max_length=20, default="")
    # The proposals and motions that it has buttons for, with commas between.
    questions = models.TextField(default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["channel", "post"], name="one_message_to_a_post"),)
        indexes = (models.Index(fields=["channel"], name="messages_with_buttons", condition=~models.Q(questions="")),)

    def __str__(self) -> str:
        return f"the message for post {self.post}"
