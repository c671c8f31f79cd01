from functools import cached_property

from django.db import models

from games.sdk import Game, Member, Post
from mornington.play import notation
from mornington.play.document import Document
from mornington.tube.spelling import Slip


class Status(models.TextChoices):
    ENTERING = "entering"
    PLAYING = "playing"
    WON = "won"
    LAPSED = "lapsed"


class Match(models.Model):
    """One game of Mornington Crescent, of the many that a nomic may see."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mornington_matches", db_index=False)
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.ENTERING)
    # Players go by their names, which never change.
    document = models.JSONField()
    turns_played = models.PositiveIntegerField(default=0)
    changed_post = models.PositiveIntegerField()

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_match_to_a_number"),)
        verbose_name = "game of Mornington Crescent"
        verbose_name_plural = "games of Mornington Crescent"

    def __str__(self) -> str:
        return f"game {self.number} of Mornington Crescent"

    @cached_property
    def state(self) -> Document:
        return Document.read(self.document)

    @property
    def is_over(self) -> bool:
        return self.status in (Status.WON, Status.LAPSED)

    def turns_to_show(self) -> "models.QuerySet[PlayedTurn]":
        """Each with its player, and with its post's input unless a keeper has hidden that."""
        post = Post.objects.filter(game=self.game_id, number=models.OuterRef("post"), hidden=False)
        return self.turns.select_related("player").annotate(post_input=models.Subquery(post.values("input")))


class PlayedTurn(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    post = models.PositiveIntegerField()
    player = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    time = models.CharField(max_length=20, default="")
    forced = models.BooleanField(default=False)
    # A Pass has no line and no stations.
    line = models.CharField(max_length=2, default="")
    stations = models.JSONField(default=list)
    actions = models.JSONField(default=list)
    account = models.JSONField(default=list)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["match", "number"], name="one_turn_to_a_number"),)

    def __str__(self) -> str:
        return f"turn {self.number}"

    @property
    def move(self) -> str:
        return f"{self.stations[-1]} ({self.line})" if self.stations else "Forced Pass" if self.forced else "Pass"

    @property
    def actions_in_full(self) -> list[str]:
        """The place of a visit is the player's own words, so it is kept only in the post, where it can be hidden."""
        # `Match.turns_to_show` supplies the input.
        given = getattr(self, "post_input", None) or {}
        if not (given and self.actions):
            return list(self.actions)
        try:
            typed = notation.read(given.get("turn") or given.get("text", "")).actions
        except Slip:
            typed = ()
        in_full = {action.on_record: str(action) for action in typed}
        return [in_full.get(action, action) for action in self.actions]


def latest_match(game: Game) -> Match | None:
    return game.mornington_matches.last()
