from fractions import Fraction
from typing import ClassVar, Self, TypeVar

from django.db import models

from games.engine.models import Game, Member
from games.ledger import amounts
from games.ledger.declarations.value_types import Stored, from_column, to_column

Row = TypeVar("Row", bound=models.Model)


class UpToDateManager(models.Manager[Row]):
    """Makes `game.holdings` and `game.entries` include the changes that a turn in progress has not written yet."""

    def get_queryset(self) -> models.QuerySet[Row]:
        # Django builds a relation's manager on this class, and gives it the object that it was reached from.
        game = getattr(self, "instance", None)
        if isinstance(game, Game) and game.write_stores:
            game.write_stores()
        return super().get_queryset()


class Valued(models.Model):
    """With no member, the value is the game's own."""

    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", db_index=False)
    tracker = models.CharField(max_length=40)
    # A number is in `millionths`, and `words` is then null. Any other value is in `words`, as `to_column` writes it.
    millionths = models.BigIntegerField(default=0)
    words = models.JSONField(null=True)

    objects: ClassVar[UpToDateManager[Self]] = UpToDateManager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.member or 'the game'}'s {self.tracker}"

    @property
    def value(self) -> Stored:
        """As it is stored. `quotes.QuoteReader` gives it as readers may see it."""
        return amounts.unscaled(self.millionths) if self.words is None else from_column(self.words)

    @value.setter
    def value(self, value: Stored) -> None:
        if isinstance(value, Fraction):
            self.millionths = amounts.scaled(value)
            self.words = None
        else:
            self.millionths = 0
            self.words = to_column(value)


class Holding(Valued):
    """It outlasts its member's leaving and its tracker's repeal, so that neither mints a second starting value."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="holdings")
    # The part of the number that is set each turn, not added to.
    turn_part = models.BigIntegerField(default=0)
    # Set for a former member by a win, after which they would come back as a newcomer.
    lapsed = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["member", "tracker"], name="one_holding_to_a_member"),
            models.UniqueConstraint(
                fields=["game", "tracker"], condition=models.Q(member=None), name="one_holding_to_a_game"
            ),
        )


class Entry(Valued):
    """One change, with the value after it. A number is the sum of its entries' changes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    post = models.PositiveIntegerField()
    at = models.DateTimeField()
    rule = models.CharField(max_length=80, default="")
    reason = models.TextField()
    change_millionths = models.BigIntegerField(default=0)

    class Meta:
        ordering = ("pk",)
        indexes = (
            models.Index(fields=["game", "id"], name="entries_of_a_game"),
            models.Index(fields=["game", "tracker", "id"], name="entries_of_a_tracker"),
            models.Index(fields=["member", "tracker", "id"], name="entries_of_a_holding"),
        )

    @property
    def change(self) -> Fraction:
        return amounts.unscaled(self.change_millionths)


class Win(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="wins")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()
    at = models.DateTimeField()
    # While the winner still meets the condition that they won by, they do not win again.
    still_met = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.member}'s win"
