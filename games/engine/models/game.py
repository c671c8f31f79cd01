"""A game's own row, which every change to the game locks."""

import secrets
from collections.abc import Callable
from datetime import datetime
from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import limits
from games.engine.record import verifiable_draws
from games.engine.settings.definitions import Settings
from games.engine.time import clock
from games.engine.time.pauses import Pauses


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
    # By table, the start of the digest that a post last stated. The next post states any table that is missing.
    tables_stated = models.JSONField(default=dict)

    objects = LivingGames()
    with_deleted = models.Manager()

    # The rest are no columns, and last only as long as this object.

    # A turn that has stores sets it, so that a query of their tables can have them written first.
    write_stores: Callable[[], None] | None = None
    # While an overdue deadline is being settled, it is that deadline's time.
    settling_at: datetime | None = None
    # The turn that holds this object will be rolled back, and its posts shown as a preview.
    is_rehearsing = False
    # The steps that formulas have taken in reading the game through this object.
    formula_steps = 0
    # The vouched tables that have been written since the last turn ended.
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
