from django.db import models

from games.engine import limits
from games.engine.models import Game, Member
from games.proposals.models import Proposal


class Verdict(models.TextChoices):
    VALID = "valid"
    CONTRADICTORY = "contradictory"
    INCONSISTENT = "inconsistent"
    ILLEGAL = "illegal"
    UNREASONABLE = "unreasonable"
    IRRELEVANT = "irrelevant"


MEANINGS = {
    Verdict.VALID: "It has none of the five faults.",
    Verdict.CONTRADICTORY: "It contradicts itself, or asserts the impossible.",
    Verdict.INCONSISTENT: "It conflicts with an earlier valid fantasy rule.",
    Verdict.ILLEGAL: "It conflicts with the regular rules.",
    Verdict.UNREASONABLE: "It would be the round's last valid rule, yet asserts something of later ones.",
    Verdict.IRRELEVANT: "It was posted for a round that is over.",
}


class RoundQuerySet(models.QuerySet["Round"]):
    def latest_round(self) -> "Round | None":
        return self.select_related("judge", "stand_in", "winner", "next_judge").order_by("-number").first()


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    started_post = models.PositiveIntegerField()
    opening_period = models.DurationField()
    theme = models.CharField(max_length=limits.LINE_CHARACTERS, default="")

    judge = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    judge_resigned = models.BooleanField(default=False)
    # Remembered when their service ends, since they are the first choice for the Judge's next holiday.
    stand_in = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    stand_in_serves = models.BooleanField(default=False)

    ended_at = models.DateTimeField(null=True)
    declared_post = models.PositiveIntegerField(null=True)
    winner = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    tied = models.JSONField(default=list)
    next_judge = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_round_to_a_number"),)

    def __str__(self) -> str:
        return f"round {self.number}"

    def get_absolute_url(self) -> str:
        return self.game.url("round", self.number)

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def serving_stand_in(self) -> Member | None:
        return self.stand_in if self.stand_in_serves else None

    def rules(self) -> list["FantasyRule"]:
        return list(self.fantasy_rules.select_related("author", "judge"))


class Eligibility(models.Model):
    """One for each member who was ever eligible in the round. One who rejoins in the opening period starts afresh."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="eligibility", db_index=False)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    since = models.DateTimeField()
    since_post = models.PositiveIntegerField()
    resigned_at = models.DateTimeField(null=True)
    resigned_post = models.PositiveIntegerField(null=True)
    until = models.DateTimeField()
    # By a keeper's correction: what stands for the opening period, for this member alone.
    granted = models.DurationField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["round", "member"], name="one_eligibility_to_a_member"),)

    def __str__(self) -> str:
        return f"{self.member} in {self.round}"


class FantasyRule(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="fantasy_rules", db_index=False)
    position = models.PositiveIntegerField()
    author = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    post = models.PositiveIntegerField()
    posted_at = models.DateTimeField()
    text = models.TextField()
    html = models.TextField()
    began_the_round = models.BooleanField(default=False)

    # As they were at its posting, since a change of settings is never retroactive.
    extension = models.DurationField()
    penalty = models.DurationField()
    judging_period = models.DurationField()

    judge = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    judging_ends_at = models.DateTimeField()
    # `too_late` masks it for as long as the round's end stands before the posting.
    verdict_given = models.CharField(max_length=20, choices=Verdict, default="")
    too_late = models.BooleanField(default=False)
    by_default = models.BooleanField(default=False)
    overruled = models.BooleanField(default=False)
    verdict_post = models.PositiveIntegerField(null=True)
    reason = models.TextField(default="")
    reason_html = models.TextField(default="")
    conflicts_with = models.ManyToManyField("self", symmetrical=False, related_name="cited_by")
    style = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=["round", "position"], name="one_fantasy_rule_to_a_number"),)

    def __str__(self) -> str:
        return f"FR {self.number}"

    def get_absolute_url(self) -> str:
        return self.round.game.url("fantasy-rule", self.number)

    @property
    def number(self) -> str:
        return f"{self.round.number}.{self.position}"

    @property
    def verdict(self) -> Verdict | None:
        return Verdict.IRRELEVANT if self.too_late else Verdict(self.verdict_given) if self.verdict_given else None

    @property
    def is_valid(self) -> bool:
        return self.verdict is Verdict.VALID

    @property
    def awaits_judgment(self) -> bool:
        return self.verdict is None

    @property
    def repealed(self) -> bool:
        return self.is_valid and self.round.is_over


def last_valid(rules: list[FantasyRule]) -> FantasyRule | None:
    return next((rule for rule in reversed(rules) if rule.is_valid), None)


class Overrule(models.Model):
    proposal = models.OneToOneField(Proposal, models.CASCADE, related_name="overrule")
    fantasy_rule = models.ForeignKey(FantasyRule, models.CASCADE, related_name="overrules")
    verdict = models.CharField(max_length=20, choices=Verdict)

    def __str__(self) -> str:
        return f"an overrule of {self.fantasy_rule}"


class Digest(models.Model):
    """A judge's own running notes on a round. They are private, and no part of the game."""

    private = True

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    judge = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["round", "judge"], name="one_digest_to_a_judge"),)

    def __str__(self) -> str:
        return f"{self.judge}'s digest of {self.round}"
