from functools import cached_property

from django.conf import settings
from django.db import models

from games.engine import limits
from games.engine.models import Game, Member
from games.engine.settings.definitions import Settings
from games.rulebook.changes.base import ChangeKind, kind_of
from games.rulebook.changes.draft_rulebook import Manners, TargetRule
from games.rulebook.models import Rule
from games.rulebook.text.word_search import Manner


class Status(models.TextChoices):
    WAITING = "waiting"
    OPEN = "open"
    ADOPTED = "adopted"
    REJECTED = "rejected"
    NO_QUORUM = "no_quorum", "No quorum"
    WITHDRAWN = "withdrawn"


UNDECIDED = (Status.WAITING, Status.OPEN)


class Choice(models.TextChoices):
    YES = "yes"
    NO = "no"
    ABSTAIN = "abstain"
    FOLLOW = "follow", "Follow the leader"
    ENDORSE = "endorse", "Endorse a member"


class Hold(models.TextChoices):
    """Why an adopted proposal's changes have not been made, where it depends on others."""

    WAITING = "waiting"
    WAIVED = "waived"


# The proposals whose changes may yet be made.
UNFINISHED = models.Q(status__in=UNDECIDED) | models.Q(hold=Hold.WAITING)
# Far enough apart that the keys which a draft rulebook gives out, downwards from its lowest, never reach the next.
AWAITED_KEYS_APART = 10_000


class Proposal(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="proposals", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)
    author = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    post = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.LINE_CHARACTERS)
    text = models.TextField()
    html = models.TextField()
    hidden = models.BooleanField(default=False)
    # The posts that edited it, each of which holds that revision as its input.
    edit_posts = models.JSONField(default=list)
    active = models.BooleanField(default=True)
    shared_with = models.JSONField(default=list)
    # The values of the fields that the rules give a proposal, by name, as `value_types.to_column` writes them.
    field_values = models.JSONField(default=dict)
    # The numbers of earlier proposals, all of which must be adopted for its changes to be made.
    depends_on = models.JSONField(default=list)
    hold = models.CharField(max_length=10, choices=Hold, default="")

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    opened_at = models.DateTimeField(null=True)
    opened_post = models.PositiveIntegerField(null=True)
    closes_at = models.DateTimeField(null=True)
    # The turn or week whose ballot it is on.
    on_ballot = models.PositiveIntegerField(null=True)
    # The settings with which its vote opened, which it keeps whatever is amended meanwhile.
    stored_terms = models.JSONField(default=list)
    sealed_posts = models.JSONField(default=list)

    final_tally = models.JSONField(null=True)
    # What the count came to, while a keeper has yet to declare the outcome.
    counted_as = models.CharField(max_length=10, choices=Status, default="")
    decided_post = models.PositiveIntegerField(null=True)
    # What it earned whom, as name, tracker and amount, so that a corrected outcome can take that back.
    awards = models.JSONField(default=list)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_proposal_to_a_number"),)
        indexes = (models.Index(fields=["game", "status"], name="proposals_by_status"),)

    def __str__(self) -> str:
        return f"proposal {self.number}"

    def get_absolute_url(self) -> str:
        return self.game.url("proposal", self.number)

    @cached_property
    def terms(self) -> Settings:
        return Settings(self.stored_terms)

    @property
    def revision(self) -> int:
        return len(self.edit_posts) + 1

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    @property
    def is_undecided(self) -> bool:
        return self.status in UNDECIDED

    @property
    def is_unfinished(self) -> bool:
        return self.is_undecided or self.hold == Hold.WAITING

    def is_too_new(self, joined_post: int | None) -> bool:
        """Whether a member who joined in that post came too late to vote on it."""
        barred = self.terms.stored.get("proposals.newcomers_vote") is False
        return barred and (joined_post or 0) > (self.opened_post or 0)

    @property
    def is_secret(self) -> bool:
        return self.is_open and self.terms.stored.get("proposals.secret_ballots") is True


class Ballot(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="ballots", db_index=False)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="ballots")
    choice = models.CharField(max_length=10, choices=Choice)
    endorses = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    post = models.PositiveIntegerField()
    assumed = models.BooleanField(default=False)
    # Its weight at the close, where ballots are weighed.
    millionths = models.BigIntegerField(null=True)

    class Meta:
        ordering = ("post", "pk")
        constraints = (models.UniqueConstraint(fields=["proposal", "member"], name="one_ballot_to_a_member"),)

    def __str__(self) -> str:
        return f"{self.member}'s ballot on {self.proposal}"


class ChangeStatus(models.TextChoices):
    PENDING = "pending"
    APPLIED = "applied"
    NEEDS_KEEPER = "needs_keeper", "Needs a keeper"
    WAIVED = "waived"


def awaited_key(proposal: int, position: int) -> int:
    """In a draft rulebook, the key of the rule that this change of this proposal would enact."""
    return -(proposal * (limits.CHANGES + 1) + position) * AWAITED_KEYS_APART


def maker_of(key: int) -> list[int] | None:
    """The proposal and position, if the key is an `awaited_key`."""
    if key >= 0 or key % AWAITED_KEYS_APART:
        return None
    return list(divmod(-key // AWAITED_KEYS_APART, limits.CHANGES + 1))


class Change(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="changes", db_index=False)
    position = models.PositiveIntegerField()
    asked = models.JSONField()
    # The rule that it was written for, which it follows through a renumbering, and that rule's text then.
    rule = models.ForeignKey(Rule, models.RESTRICT, null=True, related_name="+")
    rule_text = models.TextField(default="")
    # If a proposal that its own depends on is to enact that rule: that proposal's number, and the change's position.
    rule_made_by = models.JSONField(null=True)
    # The manner in which each of its edits matched that text. Null in a change that release 0.1.0 stored.
    manners = models.JSONField(null=True)
    # By key, the values that its author saw of the settings that it gives. If null, its own values replace them.
    settings_seen = models.JSONField(null=True)
    status = models.CharField(max_length=15, choices=ChangeStatus, default=ChangeStatus.PENDING)
    problem = models.TextField(default="")
    # Once its proposal is decided: each rule before and after, as it was or would have been. It stays null while
    # the whole change waits because its settings could not be merged.
    effects = models.JSONField(null=True)
    settled_post = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=["proposal", "position"], name="one_change_to_a_position"),)
        indexes = (
            models.Index(fields=["proposal"], condition=models.Q(status="needs_keeper"), name="changes_for_keepers"),
        )

    def __str__(self) -> str:
        return f"change {self.position} of {self.proposal}"

    @property
    def kind(self) -> ChangeKind:
        return kind_of(self.asked, self.settings_seen)

    @property
    def target(self) -> TargetRule | None:
        if self.rule_id:
            return TargetRule(self.rule_id, self.rule_text)
        if self.rule_made_by:
            return TargetRule(awaited_key(*self.rule_made_by), self.rule_text)
        return None

    @property
    def matched_in(self) -> Manners | None:
        if self.manners is None:
            return None
        return [Manner(each) if each else None for each in self.manners]


class ScheduleState(models.Model):
    """Where a game stands in its schedule."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    # Empty until play starts, and while no rule provides for proposals.
    schedule = models.CharField(max_length=10, default="")
    turn = models.PositiveIntegerField(default=0)
    voting = models.BooleanField(default=False)
    ends_at = models.DateTimeField(null=True)
    circuit = models.PositiveIntegerField(default=1)
    mover = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # The mover's place in the order, which outlasts their leaving.
    mover_joined = models.PositiveIntegerField(default=0)
    # The number of the proposal that the mover has made in this turn, while it is inactive.
    held_back = models.PositiveIntegerField(null=True)
    last_winner = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{'week' if self.schedule == 'weekly' else 'turn'} {self.turn}"

    @classmethod
    def of(cls, game: Game) -> "ScheduleState":
        state = cls.objects.select_related("mover", "last_winner").filter(game=game).first() or cls()
        state.game = game
        return state

    @property
    def leader(self) -> Member | None:
        """The latest winner, or failing them, the member of longest standing."""
        if self.last_winner and self.last_winner.is_member:
            return self.last_winner
        return self.game.members.current().first()


class ClosedBallot(models.Model):
    """A ballot that has closed, with how each proposal on it came out."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="closed_ballots", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=40)
    post = models.PositiveIntegerField()
    closed_at = models.DateTimeField()
    results = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_sitting_to_a_number"),)

    def __str__(self) -> str:
        return self.name


class KeeperVote(models.Model):
    proposal = models.OneToOneField(Proposal, models.CASCADE, related_name="keeper_vote")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    to_keep = models.BooleanField()

    def __str__(self) -> str:
        return f"a vote on {self.member} as keeper"


class KeeperVoteTerms(models.Model):
    """The terms of a vote on a keeper as they were founded or last voted, whatever a keeper has corrected since."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    stored_terms = models.JSONField(default=list)

    def __str__(self) -> str:
        return "the terms of a vote on a keeper"


class Draft(models.Model):
    """An unposted proposal. It is its writer's own, and no part of the game."""

    private = True

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # As `propose` takes it, though it may be unfinished.
    content = models.JSONField()
    # By number, the settings that the rules which it amends had when it was saved.
    settings_seen = models.JSONField(default=dict)
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.content.get("title") or "Untitled")


def with_their_votes(game: Game) -> models.QuerySet[Proposal]:
    return game.proposals.select_related("author").prefetch_related(
        models.Prefetch("ballots", Ballot.objects.select_related("member", "endorses")), "changes"
    )
