"""Addresses that are read away from the site, and the secrets in them."""

from dataclasses import dataclass

from django.conf import settings
from django.core.signing import Signer
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.engine.actions import seats
from games.engine.models import Account, Game, Member, Visibility
from games.notices.models import Mailbox

UNSUBSCRIBE = "unsubscribe"


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """A site that sends mail knows its own address. Any other may have to go by the request."""
    return request.build_absolute_uri(path) if request and not settings.SITE_URL else f"{settings.SITE_URL}{path}"


def _key(mailbox: Mailbox, game: Game | None) -> str:
    """One for the calendar and one for each game, so that a link that gets out gives away no other."""
    digest = salted_hmac("feed", str(game and game.pk), mailbox.secret, algorithm="sha256").hexdigest()
    return f"{mailbox.pk}-{digest[:32]}"


def holder_of(key: str, game: Game | None = None) -> "Account | None":
    number = key.partition("-")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    mailbox = Mailbox.objects.select_related("user").filter(pk=int(number), user__is_active=True).first()
    return mailbox.user if mailbox and constant_time_compare(key, _key(mailbox, game)) else None


@dataclass(frozen=True)
class Feed:
    game: Game
    url: str


@dataclass(frozen=True)
class Feeds:
    """A reader's own links."""

    calendar: str
    games: list[Feed]

    @classmethod
    def of(cls, mailbox: Mailbox, request: HttpRequest) -> "Feeds":
        own = Game.objects.filter(pk__in=Member.objects.filter(seats.LET_IN, user=mailbox.pk).values("game"))
        feeds = []
        for game in own.filter(Q(practice=False) | Q(visibility=Visibility.PRIVATE)).order_by("archived", "name", "pk"):
            key = "" if seats.may_read(game, None) else f"?key={_key(mailbox, game)}"
            feeds.append(Feed(game, absolute(game.url("feed") + key, request)))
        return cls(absolute(reverse("calendar", args=[_key(mailbox, None)]), request), feeds)


def unsubscribe(user: Account) -> str:
    return reverse("unsubscribe", args=[Signer(salt=UNSUBSCRIBE).sign(str(user.pk))])
