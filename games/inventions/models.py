"""The tables of house actions, offices, polls, sealed boxes and pages.

None holds a secret or hidden words. What is sealed stays in its post, and the copy of a hidden post is blanked.
"""

from typing import Any, ClassVar

from django.db import models

from games.engine import limits
from games.engine.models import Game, Member, Post


class ActionUse(models.Model):
    """When a member last used a house action."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="action_uses")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    # The action's, or that of a group of actions which share a wait.
    name = models.CharField(max_length=50)
    at = models.DateTimeField()
    # That use and those just before it, for an action that can be used several times. See `waits.Use`.
    recent = models.JSONField(default=list)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "name"], name="one_last_use_to_a_member"),)

    def __str__(self) -> str:
        return f"{self.member}'s last use of {self.name}"


class ScheduledAction(models.Model):
    """A house action of the clerk's that is running, with the work that it has made since anyone last posted."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="scheduled_actions", db_index=False)
    name = models.CharField(max_length=40)
    steps = models.PositiveIntegerField(default=0)
    resting = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "name"], name="one_chore_to_a_name"),)

    def __str__(self) -> str:
        return self.name


class Tenure(models.Model):
    """One member's time in an office."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="tenures")
    office = models.CharField(max_length=40)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()
    began_at = models.DateTimeField()
    # While it is held, the end of its term, if it has one.
    ends_at = models.DateTimeField(null=True)
    held = models.BooleanField(default=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["game", "office"], condition=models.Q(held=True), name="one_holder_to_an_office"
            ),
        )

    def __str__(self) -> str:
        return f"{self.member} as {self.office}"


class Stage(models.TextChoices):
    """The status of an election."""

    STANDING = "standing"
    VOTING = "voting"
    DECIDED = "decided"
    LAPSED = "lapsed"
    CANCELLED = "cancelled"


RUNNING = (Stage.STANDING, Stage.VOTING)


class Election(models.Model):
    noun = "election"

    game = models.ForeignKey(Game, models.CASCADE, related_name="elections", db_index=False)
    number = models.PositiveIntegerField()
    office = models.CharField(max_length=40)
    title = models.CharField(max_length=limits.NAME_CHARACTERS)
    post = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Stage, default=Stage.STANDING)
    # The length of each stage, as the rules had it at the opening.
    period_seconds = models.PositiveIntegerField()
    closes_at = models.DateTimeField()
    winner = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_election_to_a_number"),)

    def __str__(self) -> str:
        return f"election {self.number}"

    def get_absolute_url(self) -> str:
        return self.game.url("election", self.number)

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    @property
    def answers(self) -> "models.QuerySet[ElectionVote]":
        """Its votes, under the name that the life cycle of polls and boxes knows them by."""
        return ElectionVote.objects.filter(candidate__election=self)

    @property
    def voters(self) -> dict[Member, list[str]]:
        """The names of those who voted for each candidate. The candidates are in the order in which they stood."""
        voters = {}
        for candidate in self.candidates.all():
            voters[candidate.member] = [vote.member.name for vote in candidate.votes.all()]
        return voters


class Candidate(models.Model):
    election = models.ForeignKey(Election, models.CASCADE, related_name="candidates", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()

    class Meta:
        ordering = ("post",)
        constraints = (models.UniqueConstraint(fields=["election", "member"], name="one_candidacy_to_a_member"),)

    def __str__(self) -> str:
        return self.member.name


class ElectionVote(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="votes")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()

    class Meta:
        ordering = ("post",)

    def __str__(self) -> str:
        return f"{self.member}'s vote"


def with_votes(elections: models.QuerySet[Election]) -> models.QuerySet[Election]:
    return elections.select_related("winner").prefetch_related(
        models.Prefetch("candidates", Candidate.objects.select_related("member")),
        models.Prefetch("candidates__votes", ElectionVote.objects.select_related("member")),
    )


class Openness(models.TextChoices):
    """The status of a poll or a box."""

    OPEN = "open"
    CLOSED = "closed"
    CANCELLED = "cancelled"


class Question(models.Model):
    """A poll or a box: one member asks, and each may answer once before the close."""

    noun: ClassVar[str]
    game: "models.ForeignKey[Game, Game]"
    answers: "models.Manager[Any]"

    number = models.PositiveIntegerField()
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.LINE_CHARACTERS)
    status = models.CharField(max_length=10, choices=Openness, default=Openness.OPEN)
    closes_at = models.DateTimeField()

    class Meta:
        abstract = True
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_%(class)s_to_a_number"),)

    def __str__(self) -> str:
        return f"{self.noun} {self.number}"

    def get_absolute_url(self) -> str:
        return self.game.url(self.noun, self.number)

    @property
    def is_open(self) -> bool:
        return self.status == Openness.OPEN

    @property
    def is_closed(self) -> bool:
        return self.status == Openness.CLOSED

    @property
    def answered_by(self) -> list[str]:
        return sorted(answer.member.name for answer in self.answers.all())


class Answer(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()

    class Meta:
        abstract = True
        ordering = ("post",)
        constraints = (models.UniqueConstraint(fields=["question", "member"], name="one_%(class)s_to_a_member"),)

    def __str__(self) -> str:
        return f"{self.member}'s answer"


class Poll(Question):
    noun = "poll"

    game = models.ForeignKey(Game, models.CASCADE, related_name="polls", db_index=False)
    options = models.JSONField()
    secret = models.BooleanField(default=False)

    @property
    def voters(self) -> dict[str, list[str]] | None:
        """The names of those who voted for each option, or None while that is secret."""
        if self.secret and not self.is_closed:
            return None
        votes = self.answers.all()
        voters = {}
        for place, option in enumerate(self.options, 1):
            voters[option] = [vote.member.name for vote in votes if vote.option == place]
        return voters


class PollVote(Answer):
    question = models.ForeignKey(Poll, models.CASCADE, related_name="answers", db_index=False)
    # Counted from 1. Null while it is secret.
    option = models.PositiveSmallIntegerField(null=True)


class Box(Question):
    noun = "box"

    game = models.ForeignKey(Game, models.CASCADE, related_name="boxes", db_index=False)

    class Meta(Question.Meta):
        verbose_name_plural = "boxes"

    @property
    def revealed(self) -> list[Post] | None:
        """The posts that hold its entries, once it has closed."""
        if not self.is_closed:
            return None
        numbers = [entry.post for entry in self.answers.all()]
        return list(self.game.posts.filter(number__in=numbers).select_related("author").order_by("number"))


class SealedEntry(Answer):
    question = models.ForeignKey(Box, models.CASCADE, related_name="answers", db_index=False)


class Page(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField(default=0)
    # These three are copies from the edit on show, for lists and the search.
    title = models.CharField(max_length=limits.LINE_CHARACTERS)
    text = models.TextField()
    html = models.TextField()
    edited_at = models.DateTimeField()
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_page_to_a_number"),)

    def __str__(self) -> str:
        return f"page {self.number}"

    def get_absolute_url(self) -> str:
        return self.game.url("page", self.number)

    @property
    def on_show(self) -> "PageEdit | None":
        """The latest edit that no keeper has hidden."""
        return self.edits.filter(hidden=False).select_related("author").order_by("revision").last()


class PageEdit(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="edits", db_index=False)
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    post = models.PositiveIntegerField()
    at = models.DateTimeField()
    title = models.CharField(max_length=limits.LINE_CHARACTERS)
    summary = models.CharField(max_length=limits.LINE_CHARACTERS)
    text = models.TextField()
    html = models.TextField()
    hidden = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["page", "revision"], name="one_edit_to_a_revision"),)

    def __str__(self) -> str:
        return f"revision {self.revision}"
