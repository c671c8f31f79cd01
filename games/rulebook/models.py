import datetime
from typing import Any

from django.db import models
from django.db.models.functions import Lower
from django.db.models.lookups import In

from games.engine import limits
from games.engine.models import Game
from games.rulebook import numbers


def has_number(*wanted: str) -> models.Q:
    """Matches any of these numbers, in any case."""
    folded = [number.lower() for number in wanted]
    # A plain number is stored in small letters, so the index can find it.
    if all(map(numbers.is_plain, folded)):
        return models.Q(number__in=folded)
    return models.Q(In(Lower("number"), folded))


class Wording(models.Model):
    """All that a rule says at one time."""

    number = models.CharField(max_length=80)
    title = models.CharField(max_length=limits.LINE_CHARACTERS)
    text = models.TextField()
    category = models.CharField(max_length=limits.LINE_CHARACTERS, default="")
    mutable = models.BooleanField(default=True)
    precedence = models.BooleanField(default=False)
    settings = models.JSONField(default=dict)
    in_force = models.BooleanField(default=True)
    revision = models.PositiveIntegerField(default=0)
    html = models.TextField(default="")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"rule {self.number}"

    @property
    def heading(self) -> str:
        return f"Rule {self.number}/{self.revision}({'m' if self.mutable else 'i'}) : {self.title}"

    @property
    def order(self) -> list[numbers.Part]:
        return numbers.order(self.number)

    def wording(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in Wording._meta.fields}


class RuleQuerySet(models.QuerySet["Rule"]):
    def standing(self) -> list["Rule"]:
        """Those in force, in the book's order."""
        return sorted(self.filter(in_force=True), key=lambda rule: rule.order)

    def headings(self) -> list[Any]:
        """As `standing`, with only the `number`, `title` and `mutable` of each."""
        rows = self.filter(in_force=True).values_list("number", "title", "mutable", named=True)
        return sorted(rows, key=lambda row: numbers.order(row.number))

    def highest(self) -> int:
        return self.aggregate(highest=models.Max("whole_number"))["highest"] or 0

    def numbered(self, number: str) -> "Rule | None":
        """The one in force, or else the last to have been repealed with that number."""
        return self.filter(has_number(number)).order_by("-in_force", "-pk").first()


class Rule(Wording):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rules", db_index=False)
    unconfirmed = models.BooleanField(default=False)
    has_settings = models.BooleanField(default=False)
    # What its number begins with, such as the 7 of 7a.
    whole_number = models.PositiveIntegerField(default=0)

    objects = RuleQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["game", "number"], condition=models.Q(in_force=True), name="one_rule_to_a_number"
            ),
        )
        indexes = (
            models.Index(fields=["game", "number"], name="rules_by_number"),
            models.Index(fields=["game", "whole_number"], name="rules_by_whole_number"),
            models.Index(fields=["game"], condition=models.Q(has_settings=True), name="rules_with_settings"),
            models.Index(fields=["game"], condition=models.Q(unconfirmed=True), name="unconfirmed_rules"),
        )

    def get_absolute_url(self) -> str:
        return self.game.url("rule", self.number)


class Revision(Wording):
    """A line of a rule's history, with the rule as it then stood. A line brought from another site has no wording."""

    rule = models.ForeignKey(Rule, models.CASCADE, related_name="history")
    post = models.PositiveIntegerField()
    event = models.TextField()
    date = models.DateField(null=True)
    has_wording = models.BooleanField(default=True)

    class Meta:
        ordering = ("pk",)
        indexes = (models.Index(fields=["number"], name="revisions_by_number"),)

    @property
    def line(self) -> str:
        return line_of_history(self.revision, self.event, self.date)


def line_of_history(revision: int, event: str, day: datetime.date | None) -> str:
    return f"{revision}. {event}" + (f", {day.day} {day:%B %Y}" if day else "")
