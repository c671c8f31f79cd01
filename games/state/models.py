from html import escape
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q

from games.engine.models import Game, Member
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Stored, Value, from_column, words_in
from games.ledger.models import UpToDateManager
from games.state.kinds import Kind, kind_in_force

LATEST = Q(replaced_post=None)
EXISTS_NOW = LATEST & Q(destroyed=False)


class Secrecy(models.TextChoices):
    PUBLIC = "public"
    SECRET = "secret"  # noqa: S105
    # It was secret until `unseal()` opened its post's seal.
    UNSEALED = "unsealed"
    # It is public for good, even though its kind is secret.
    REVEALED = "revealed"


class ThingVersions(UpToDateManager["ThingVersion"]):
    def latest_of_each(self) -> models.QuerySet["ThingVersion"]:
        """Each thing as it is now, even if that is destroyed."""
        return self.filter(LATEST)

    def existing(self, as_of: int | None = None) -> models.QuerySet["ThingVersion"]:
        """The things that there are now, or that there were just after that post."""
        if as_of is None:
            return self.filter(EXISTS_NOW)
        return self.filter(LATEST | Q(replaced_post__gt=as_of), post__lte=as_of, destroyed=False)


class ThingVersion(models.Model):
    """A thing as one change left it. Its latest version is the thing as it is now, and the others are its history."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="thing_versions", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)
    owner = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # By name, each as `value_types.to_column` writes it. A field that an amendment has removed stays here.
    fields = models.JSONField(default=dict)
    destroyed = models.BooleanField(default=False)
    secrecy = models.CharField(max_length=8, choices=Secrecy, default=Secrecy.PUBLIC)
    post = models.PositiveIntegerField()
    at = models.DateTimeField()
    rule = models.CharField(max_length=80, default="")
    reason = models.TextField()
    replaced_post = models.PositiveIntegerField(null=True)

    # The rest are worked out from `fields` by `readable_columns`, so that the database can sort, filter and search.
    shown = models.JSONField(default=dict)
    text = models.TextField(default="")
    board = models.TextField(default="")
    x = models.IntegerField(null=True)
    y = models.IntegerField(null=True)

    objects: ClassVar[ThingVersions] = ThingVersions()

    class Meta:
        ordering = ("pk",)
        verbose_name = "thing"
        constraints = (models.UniqueConstraint(fields=["game", "number"], condition=LATEST, name="one_latest_version"),)
        indexes = (
            models.Index(fields=["game", "number", "id"], name="versions_of_a_thing"),
            models.Index(fields=["game", "post"], name="versions_of_a_post"),
            models.Index(fields=["game", "kind", "number"], condition=EXISTS_NOW, name="things_of_a_kind"),
            models.Index(fields=["game", "kind", "owner", "secrecy"], condition=EXISTS_NOW, name="things_of_an_owner"),
            models.Index(
                fields=["game", "kind", "board", "x", "y", "secrecy", "owner"],
                condition=EXISTS_NOW,
                name="things_on_a_board",
            ),
        )

    def __str__(self) -> str:
        return f"thing {self.number}"

    @property
    def html(self) -> str:
        """Its words, for the search's excerpts."""
        return escape(self.text)

    @property
    def is_secret(self) -> bool:
        return self.secrecy == Secrecy.SECRET

    def stored(self, name: str) -> Stored:
        return from_column(self.fields[name])

    def value(self, name: str) -> Value:
        """As readers may see it, but for a reference to a thing, which `Referents.resolved` must look up."""
        if words_in(self.fields[name]):
            words: str | list[str] = self.shown[name]
            return words
        return self.stored(name)  # type: ignore[return-value]

    def field_names(self, kind: Kind | None) -> list[str]:
        """Those that readers see: its kind's, or all that it has once its kind is repealed."""
        if kind is None:
            return sorted(self.fields)
        return [name for name in kind.by_name if name in self.fields]

    def title(self, kind: Kind | None) -> str:
        """What pages call it. That may be a player's own words, so a headline or a note uses `cited`."""
        name = self.shown.get("name") if "name" in self.field_names(kind) else None
        if name and isinstance(name, str):
            return name
        return f"{title_of(self.kind, kind)} {self.number}"

    def cited(self, game: Game) -> str:
        """As the clerk's headlines and notes name it, which pages turn into a link."""
        return f"{title_of(self.kind, kind_in_force(game.settings, self.kind))} (thing {self.number})"

    def successor(self, **changed: Any) -> Self:
        """An unsaved copy of what the thing is, with nothing of the change that made this version."""
        kept = {"number": self.number, "kind": self.kind, "fields": self.fields, "destroyed": self.destroyed}
        secrecy = Secrecy.REVEALED if self.secrecy == Secrecy.UNSEALED else self.secrecy
        return type(self)(**(kept | {"owner": self.owner, "secrecy": secrecy} | changed))


class HandChange(models.Model):
    """A post that changed a value or a thing by hand, and so can be undone."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hand_changes", db_index=False)
    post = models.PositiveIntegerField()
    # Only a keeper can undo a keeper's correction.
    is_correction = models.BooleanField(default=False)
    # It added to a number, so it can be taken back whatever has been added since.
    is_amount = models.BooleanField(default=False)
    undoes = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("post",)
        constraints = (
            models.UniqueConstraint(fields=["game", "post"], name="one_hand_change_to_a_post"),
            models.UniqueConstraint(fields=["game", "undoes"], name="no_post_undone_twice"),
        )

    def __str__(self) -> str:
        return f"post {self.post}"

    @property
    def reason(self) -> str:
        """What its entries and versions give as their reason. They are found by these words, which cannot change."""
        if self.undoes:
            return f"Undoing post {self.undoes}"
        return "A keeper's correction" if self.is_correction else "By hand"
