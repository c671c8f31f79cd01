from django.db import models

from games.engine.models import Game, Member


class Timer(models.Model):
    """A function that is to run once. Its time is that of its deadline."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="timers", db_index=False)
    number = models.PositiveIntegerField()
    function = models.CharField(max_length=40)
    # As `stored_values.to_json` writes them.
    values = models.JSONField(null=True)
    # Its values may be secrets, so a download or a practice copy has None in their place.
    is_sealed = models.BooleanField(default=False)
    post = models.PositiveIntegerField()

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_timer_to_a_number"),)

    def __str__(self) -> str:
        return f"timer {self.number}"


class MotionStatus(models.TextChoices):
    OPEN = "open"
    CARRIED = "carried"
    FAILED = "failed"
    WITHDRAWN = "withdrawn"


class CarriesBy(models.TextChoices):
    ALL = "all"
    SUPPORT = "support"
    OBJECTIONS = "objections"
    MAJORITY = "majority"


class Motion(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="motions", db_index=False)
    number = models.PositiveIntegerField()
    post = models.PositiveIntegerField()
    rule = models.CharField(max_length=80, default="")
    asker = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # The script's own words, or a quote of the post that has them.
    question = models.JSONField()
    among = models.JSONField()
    # By name. A leaver's is dropped.
    answers = models.JSONField(default=dict)
    carries_by = models.CharField(max_length=10, choices=CarriesBy, default=CarriesBy.ALL)
    # How many yeses carry it, or how many noes defeat it.
    needed = models.PositiveIntegerField(default=0)
    function = models.CharField(max_length=40)
    otherwise = models.CharField(max_length=40, default="")
    # These two are as a timer's are.
    values = models.JSONField(null=True)
    is_sealed = models.BooleanField(default=False)
    closes_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=MotionStatus, default=MotionStatus.OPEN)
    decided_post = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_motion_to_a_number"),)
        indexes = (models.Index(fields=["game", "status"], name="motions_by_status"),)

    def __str__(self) -> str:
        return f"motion {self.number}"

    def get_absolute_url(self) -> str:
        return self.game.url("motion", self.number)

    @property
    def is_open(self) -> bool:
        return self.status == MotionStatus.OPEN


class Repetition(models.Model):
    """A script put some words of one post into another, so hiding the first hides the second."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="repetitions", db_index=False)
    source = models.PositiveIntegerField()
    post = models.PositiveIntegerField()
    # It could tell which secret went where, so a download or a practice copy leaves it out.
    is_sealed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "source", "post"], name="one_repetition_to_a_post"),)

    def __str__(self) -> str:
        return f"post {self.post} repeats post {self.source}"


class UnwatchedWork(models.Model):
    """What scripts have done since a member last posted."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    since_post = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    resting = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"scripts' work since post {self.since_post}"
