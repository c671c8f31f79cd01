import re
from functools import cached_property

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import connection, models
from django.db.models.functions import Lower
from knox.models import AbstractAuthToken

from games.engine import limits, player_names


def validate_name(name: str) -> None:
    try:
        player_names.checked(name)
    except ValueError as error:
        raise ValidationError(str(error)) from None
    if not re.fullmatch(r"\w([\w.-]*\w)?", name):
        raise ValidationError("A name is letters and digits, with dots, hyphens or underscores between them.")


NAME_VALIDATORS = [validate_name]
# Written out, since every page asks it, and the ORM takes longer to build it than the database does to run it.
COUNT_UNREAD = "SELECT COUNT(*) FROM games_notice WHERE user_id = %s AND NOT read"


class User(AbstractUser):
    username = models.CharField("name", max_length=limits.NAME_CHARACTERS, unique=True, validators=NAME_VALIDATORS)
    time_zone = models.CharField(max_length=64, blank=True)
    # That of the browser which they last used. Mail goes by it when they have chosen no zone.
    browser_zone = models.CharField(max_length=64, blank=True)

    REQUIRED_FIELDS = []  # noqa: RUF012

    class Meta:
        verbose_name = "account"
        constraints = (models.UniqueConstraint(Lower("username"), name="one_account_to_a_name"),)

    @property
    def mail_zone(self) -> str:
        return self.time_zone or self.browser_zone or "UTC"

    @cached_property
    def unread(self) -> int:
        """How many of their notices they have not read."""
        with connection.cursor() as cursor:
            cursor.execute(COUNT_UNREAD, [self.pk])
            return int(cursor.fetchone()[0])

    @classmethod
    def named_or_new(cls, name: str) -> "User":
        """A new account has no password."""
        name = cls.normalize_username(name)
        validate_name(name)
        return cls.objects.filter(username__iexact=name).first() or cls.objects.create_user(name)


class Token(AbstractAuthToken):
    """Only its hash is kept."""

    name = models.CharField(max_length=limits.NAME_CHARACTERS)
    read_only = models.BooleanField(default=False)
    # A slug, or blank for every game. The games' tables depend on these, so it cannot be a foreign key.
    game = models.SlugField(max_length=80, blank=True, db_index=False)


class Welcome(models.Model):
    """Lets one person sign up while that is closed. Only its link's hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"good until {self.expires_at}"
