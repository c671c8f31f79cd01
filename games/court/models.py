import re
from functools import cached_property

from django.db import models

from games.court.settings import CASE_NAME, JUDGE, JudgeChoice
from games.engine.models import Game, Member
from games.engine.settings.definitions import Settings
from games.rulebook.models import Rule

LINKED_NAMES = "cases?|judge?ments?|points? of order"


class Stage(models.TextChoices):
    OPEN = "open"
    RULED = "ruled"
    APPEALED = "appealed"
    CLOSED = "closed"


class Ruling(models.TextChoices):
    TRUE = "true"
    FALSE = "false"
    DISMISSED = "dismissed"


def case_name(settings: Settings) -> str:
    return settings.get(CASE_NAME) or "case"


class Case(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="cases", db_index=False)
    number = models.PositiveIntegerField()
    post = models.PositiveIntegerField()
    brought_at = models.DateTimeField()
    plaintiff = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    defendants = models.JSONField(default=list)
    statement = models.TextField()
    html = models.TextField()
    hidden = models.BooleanField(default=False)
    stored_terms = models.JSONField()

    status = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    judge = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    late_judges = models.JSONField(default=list)
    # When its present stage ends.
    until = models.DateTimeField(null=True)
    # The first judge's, until the case closes on another.
    ruling = models.CharField(max_length=10, choices=Ruling, default="")
    appeal_post = models.PositiveIntegerField(null=True)
    closed_post = models.PositiveIntegerField(null=True)
    # The tracker and amount that its judge was paid, so that a corrected ruling can take that back.
    salary = models.JSONField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_case_to_a_number"),)

    def __str__(self) -> str:
        name = case_name(self.game.settings)
        linked = re.fullmatch(LINKED_NAMES, name, re.IGNORECASE)
        return f"{name} {self.number}" if linked else f"{name} (case {self.number})"

    def get_absolute_url(self) -> str:
        return self.game.url("case", self.number)

    @cached_property
    def terms(self) -> Settings:
        return Settings(self.stored_terms)

    @property
    def is_for_keepers(self) -> bool:
        return self.terms[JUDGE] is JudgeChoice.KEEPER

    @property
    def parties(self) -> list[str]:
        return [self.plaintiff.name, *self.defendants]

    @property
    def first_opinion(self) -> "Opinion | None":
        return next((each for each in self.opinions.all() if not each.on_appeal), None)

    @property
    def panel(self) -> list["Opinion"]:
        return [each for each in self.opinions.all() if each.on_appeal]

    @property
    def yet_to_rule(self) -> list[Member]:
        if self.status == Stage.APPEALED:
            return [seat.judge for seat in self.panel if not seat.ruling]
        return [self.judge] if self.status == Stage.OPEN and self.judge else []


class Opinion(models.Model):
    """A judge's ruling with its reasons. On an appeal it is a seat on the panel too, and empty until they rule."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="opinions")
    judge = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    on_appeal = models.BooleanField(default=False)
    ruling = models.CharField(max_length=10, choices=Ruling, default="")
    post = models.PositiveIntegerField(null=True)
    reason = models.TextField(default="")
    html = models.TextField(default="")
    clarifies = models.ManyToManyField(Rule, related_name="+")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.judge}'s opinion"


def with_opinions(cases: models.QuerySet[Case]) -> models.QuerySet[Case]:
    opinions = Opinion.objects.select_related("judge").prefetch_related("clarifies")
    return cases.select_related("plaintiff", "judge").prefetch_related(models.Prefetch("opinions", opinions))
