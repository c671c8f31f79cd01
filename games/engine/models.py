import secrets
from collections.abc import Callable
from datetime import datetime
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from django.conf import settings as site
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import limits, player_names
from games.engine.record import hashes, verifiable_draws
from games.engine.settings.definitions import Settings
from games.engine.time import clock
from games.engine.time.pauses import Pauses

if TYPE_CHECKING:
    from nomicsite.accounts.models import User

Account: TypeAlias = "User"
SAY = "say"


@lru_cache(maxsize=16_384)
def address_of(page: str, *parts: str) -> str:
    """A page has dozens of links, and the site is always at its host's root, so each is worked out once."""
    return reverse(page, args=parts)


def new_seed() -> str:
    return secrets.token_hex(32)


class Visibility(models.TextChoices):
    PUBLIC = "public", "Public: listed on the front page"
    UNLISTED = "unlisted", "Unlisted: anyone with the link can read it"
    PRIVATE = "private", "Private: members and the invited only"


class LivingGames(models.Manager["Game"]):
    def get_queryset(self) -> models.QuerySet["Game"]:
        return super().get_queryset().filter(deleted_at=None)


class Game(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=limits.LINE_CHARACTERS)
    preset = models.CharField(max_length=80)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    practice = models.BooleanField(default=False)
    founded_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    started_post = models.PositiveIntegerField(null=True)
    paused_at = models.DateTimeField(null=True)
    past_pauses = models.JSONField(default=list)
    archived = models.BooleanField(default=False)

    # A practice game's present. In a real one, the latest time yet used, so that time never runs backwards.
    clock = models.DateTimeField()
    next_deadline_at = models.DateTimeField(null=True, db_index=True)
    next_deadline = models.TextField(default="")
    wake_at = models.DateTimeField(null=True)

    last_post = models.PositiveIntegerField(default=0)
    last_hash = models.CharField(max_length=64, default="")
    seed = models.CharField(max_length=64, default=new_seed)
    seed_published = models.BooleanField(default=False)
    # How many draws ahead its commitments run.
    lookahead = models.PositiveSmallIntegerField(default=verifiable_draws.LOOKAHEAD)
    draws_made = models.PositiveIntegerField(default=0)
    loaded_dice = models.JSONField(default=list)

    settings_in_force = models.JSONField(default=list)
    summaries = models.JSONField(default=dict)
    # What a turn that takes several transactions holds between them: see `suspension`.
    suspended_turn = models.JSONField(null=True)

    # When a practice game last had a post, by the real clock. It expires from then.
    practised_at = models.DateTimeField(default=timezone.now)
    # The seconds that its changes took, by date.
    work_by_day = models.JSONField(default=dict)
    # A deleted game's row stays until all its others have been erased.
    deleted_at = models.DateTimeField(null=True)

    objects = LivingGames()
    with_deleted = models.Manager()
    # By table, the start of the digest that a post last stated. The next post states any table that is missing.
    tables_stated = models.JSONField(default=dict)

    # This is no column. A turn that has stores sets it, so that a query of their tables can have them written first.
    write_stores: Callable[[], None] | None = None
    # Nor is this. While an overdue deadline is being settled, it is that deadline's time.
    settling_at: datetime | None = None
    # Nor this. The turn that holds this object will be rolled back, and its posts shown as a preview.
    is_rehearsing = False
    # Nor this. The steps that formulas have taken in reading the game through this object.
    formula_steps = 0
    # Nor this. The vouched tables that have been written since the last turn ended.
    tables_written: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("thread")

    def url(self, page: str, *parts: object) -> str:
        return address_of(page, self.slug, *map(str, parts))

    @property
    def feed_url(self) -> str:
        return self.url("feed")

    @property
    def search_url(self) -> str:
        return self.url("search")

    @cached_property
    def settings(self) -> Settings:
        return Settings(self.settings_in_force)

    @cached_property
    def formula_faults(self) -> dict[str, str | None]:
        """Those met through this object, each with its rule. A turn reports them as it finishes, and a page does not."""
        return {}

    @property
    def pauses(self) -> Pauses:
        spans = []
        for start, end in self.past_pauses:
            spans.append((datetime.fromisoformat(start), datetime.fromisoformat(end)))
        return Pauses(tuple(spans))

    @property
    def is_in_mid_turn(self) -> bool:
        """Its tables cite posts that have yet to be written, so it cannot be exported or copied."""
        return bool(self.suspended_turn and self.suspended_turn["posts"])

    def now(self) -> datetime:
        if self.practice:
            return self.clock
        return max(self.clock, clock.now())

    def is_overdue(self, now: datetime) -> bool:
        return self.next_deadline_at is not None and self.next_deadline_at <= now

    @property
    def is_catching_up(self) -> bool:
        """For a page of many games, which does not wait for one that is far behind."""
        return self.is_overdue(self.now())


class Standing(models.TextChoices):
    VISITOR = "visitor"
    ASKING = "asking"
    MEMBER = "member"
    LEFT = "left"


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        """In the order of joining, which is the same on every database, as a draw needs."""
        return self.filter(standing=Standing.MEMBER).order_by("joined_post", "pk")

    def available(self) -> "MemberQuerySet":
        return self.current().filter(holiday_post=None, inactive=False)

    def named(self, name: str) -> "MemberQuerySet":
        return self.filter(folded_name=player_names.folded(name))


class Member(models.Model):
    """Anyone who posts in a game. One with no account is a puppet, an unclaimed seat or a deleted account."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="members")
    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    folded_name = models.TextField()
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.VISITOR)
    keeper = models.BooleanField(default=False)
    invited = models.BooleanField(default=False)
    # A seat that came from elsewhere, and waits for its player.
    claimable = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    joined_at = models.DateTimeField(null=True)
    joined_post = models.PositiveIntegerField(null=True)
    holiday_post = models.PositiveIntegerField(null=True)
    inactive = models.BooleanField(default=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "folded_name"], name="one_member_to_a_name"),
            models.UniqueConstraint(fields=["game", "user"], name="one_member_to_an_account"),
        )

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = player_names.folded(self.name)
        super().save(*args, **kwargs)

    @property
    def is_member(self) -> bool:
        return self.standing == Standing.MEMBER

    @property
    def on_holiday(self) -> bool:
        return self.holiday_post is not None

    @property
    def is_available(self) -> bool:
        return self.status == "active"

    @property
    def status(self) -> str:
        if not self.is_member:
            return self.standing
        if self.on_holiday:
            return "on_holiday"
        if self.inactive:
            return "inactive"
        return "active"


class Mandate(models.Model):
    """A member's leave for a bot's account to act for them. It names an account of this site, so it stays here."""

    private = True

    member = models.ForeignKey(Member, models.CASCADE, related_name="mandates", db_index=False)
    bot = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    as_keeper = models.BooleanField(default=False)
    post = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "bot"], name="one_mandate_to_a_bot"),)

    def __str__(self) -> str:
        return f"{self.bot} for {self.member}"


class Post(models.Model):
    """Other tables cite a post by its number, so that a turn's posts are written once, hashed, at its end."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    author = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="posts")
    # The name of the bot that acted for the author, or of the service through which they acted.
    via = models.CharField(max_length=limits.NAME_CHARACTERS, null=True)  # noqa: DJ001
    action = models.CharField(max_length=80)
    headline = models.TextField(default="")
    text = models.TextField(default="")
    notes = models.JSONField(default=list)
    input = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    reply_to = models.PositiveIntegerField(null=True)
    commitments = models.JSONField(default=list)
    # What it vouches for in the tables: see `facts`.
    facts = models.JSONField(default=dict)
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    # A post that touches a secret has a seal: see `seals`. Its other words stay public.
    seal_salt = models.CharField(max_length=32, default="")
    sealed_input = models.JSONField(default=dict)
    unsealed = models.BooleanField(default=False)

    html = models.TextField(default="")
    headline_html = models.TextField(default="")
    notes_html = models.TextField(default="")

    # These three change after posting, and are outside the hash. `changed_by` is the post that last changed one.
    badge = models.CharField(max_length=40, default="")
    sealed = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    changed_by = models.PositiveIntegerField(null=True)
    # Where it quotes a post that is now hidden: what readers are shown in place of those columns. No export has it.
    redacted = models.JSONField(null=True)

    # These are worked out from the thread, so no hash covers them and no export has them.
    about = models.CharField(max_length=limits.TOPIC_CHARACTERS, default="")
    # For an edit, the talk that it edits.
    edits = models.PositiveIntegerField(null=True)
    # The edit whose words pages show in place of this post's own.
    edited_by = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_post_to_a_number"),)
        indexes = (
            models.Index(fields=["game", "at", "number"], name="posts_by_time"),
            models.Index(
                fields=["game", "changed_by"], name="changed_posts", condition=models.Q(changed_by__isnull=False)
            ),
            models.Index(fields=["game", "edits"], name="edits_of_a_post", condition=models.Q(edits__isnull=False)),
            models.Index(fields=["game", "action", "number"], name="posts_by_action"),
            models.Index(fields=["game", "number"], name="redacted_posts", condition=models.Q(redacted__isnull=False)),
        )

    def __str__(self) -> str:
        return f"post {self.number}"

    @property
    def withheld(self) -> bool:
        """Whether its text, input and salt are kept from every reader."""
        return self.sealed or self.hidden

    @property
    def is_talk(self) -> bool:
        """Talk in which a move was typed has that move's headline, and is a move."""
        return self.action == SAY and not self.headline

    @property
    def opened_input(self) -> dict[str, Any]:
        """What readers may see of the input under its seal."""
        return self.sealed_input if self.unsealed and not self.withheld else {}


class Draw(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="draws", db_index=False)
    number = models.PositiveIntegerField()
    post = models.PositiveIntegerField()
    purpose = models.TextField()
    options = models.JSONField()
    picked = models.JSONField()
    loaded = models.BooleanField(default=False)
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    # A draw that was made sealed is hashed by its digest, even once it has been unsealed.
    digest = models.CharField(max_length=64, default="")
    sealed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_draw_to_a_number"),)
        indexes = (models.Index(fields=["game", "post"], name="draws_of_a_post"),)

    def __str__(self) -> str:
        return f"draw {self.number}"

    def record(self) -> dict[str, Any]:
        return hashes.draw_record(vars(self))

    @property
    def outcome(self) -> list[str]:
        return [self.options[position] for position in self.picked]


class Deadline(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="deadlines", db_index=False)
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=limits.LINE_CHARACTERS)
    label = models.TextField()
    at = models.DateTimeField()
    priority = models.SmallIntegerField()
    sequence = models.BigIntegerField(default=0)
    failed_post = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("at", "priority", "sequence", "pk")
        constraints = (models.UniqueConstraint(fields=["game", "kind", "subject"], name="one_deadline_to_a_subject"),)
        indexes = (models.Index(fields=["game", "at"], name="deadlines_in_order"),)

    def __str__(self) -> str:
        return self.label


class Due(models.Model):
    """Something that a member is expected to do. With no member, it is due from all but those in `excused`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="dues", db_index=False)
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=limits.LINE_CHARACTERS)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="dues")
    excused = models.JSONField(default=list)
    joined_before = models.PositiveIntegerField(null=True)
    label = models.TextField()
    # The page to do it on, as a URL name and the parts after the game's slug.
    page = models.JSONField()
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=["game", "kind", "subject"], name="dues_of_a_subject"),
            models.Index(fields=["game", "member"], name="dues_of_a_member"),
        )

    def __str__(self) -> str:
        return self.label


class Receipt(models.Model):
    """Remembers a request that succeeded, so that repeating it with its idempotency key acts once."""

    private = True

    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    key = models.CharField(max_length=limits.KEY_CHARACTERS)
    fingerprint = models.CharField(max_length=64)
    game = models.ForeignKey(Game, models.CASCADE)
    post = models.PositiveIntegerField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "key"], name="one_request_to_a_key"),)

    def __str__(self) -> str:
        return self.key
