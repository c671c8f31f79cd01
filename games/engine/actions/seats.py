"""Who is at the table: one reader's or player's place in a game, and what they may see."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q, QuerySet

from games.engine import limits, player_names
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.models import Account, Game, Mandate, Member, Standing, Visibility
from games.engine.settings.definitions import Mechanism, Setting, Settings

LET_IN = Q(banned=False) & (Q(invited=True) | Q(keeper=True) | Q(standing=Standing.MEMBER))
# Every request asks these, and the ORM takes longer to build them than the database does to run them. A raw query would not
# convert the time of joining, so that is left to be fetched if it is wanted.
MEMBER_COLUMNS = [each.attname for each in Member._meta.concrete_fields if each.name != "joined_at"]
GAME_AND_MEMBER = f"""
    SELECT game.*, {", ".join(f"own.{column} AS own_{column}" for column in MEMBER_COLUMNS)}
    FROM games_game AS game LEFT JOIN games_member AS own ON own.game_id = game.id AND own.user_id = %s
    WHERE game.slug = %s
"""  # noqa: S608
OWN_MEMBER = "SELECT * FROM games_member WHERE game_id = %s AND user_id = %s"


@dataclass
class Seat:
    """`member` is unsaved for someone who has not yet posted here, and None for the clerk or someone signed out."""

    game: Game
    now: datetime
    member: Member | None = None
    # Where a bot sits for the member.
    mandate: Mandate | None = field(default=None, kw_only=True)

    @property
    def settings(self) -> Settings:
        return self.game.settings

    @property
    def is_member(self) -> bool:
        return self.member is not None and self.member.is_member

    @property
    def is_keeper(self) -> bool:
        """Rights go by this and not by `member.keeper`, since a keeper's bot may have been given less."""
        if self.member is None or not self.member.keeper:
            return False
        return self.mandate is None or self.mandate.as_keeper

    @property
    def name(self) -> str | None:
        return self.member.name if self.member else None

    @property
    def as_self(self) -> "Seat":
        """The reader's own seat. It differs only on a page where a practice game's keeper sits as a puppet."""
        return self

    def runs(self, mechanism: Mechanism) -> bool:
        return self.settings.runs(mechanism)

    def refusal(self, setting: Setting[Any] | None, detail: str, code: str = "refused") -> Refusal:
        """Cites whichever rule carries the setting today."""
        if setting is None:
            return Refusal(detail, code)
        return Refusal(detail, code, self.settings.rule(setting))


def may_read(game: Game, own: Member | None) -> bool:
    if game.visibility != Visibility.PRIVATE:
        return True
    if own is None or own.banned:
        return False
    return own.invited or own.keeper or own.is_member


def listed_for(user: "Account | None") -> QuerySet[Game]:
    """The public games, and the user's own."""
    listed = Q(visibility=Visibility.PUBLIC, practice=False)
    if user:
        listed |= Q(pk__in=Member.objects.filter(LET_IN, user=user).values("game"))
    return Game.objects.filter(listed)


def game_called(slug: str) -> Game | None:
    return Game.objects.filter(slug=slug).first()


def game_and_member(slug: str, user: Account) -> tuple[Game, Member] | None:
    """In one query. The member is a newcomer if the account has never posted there."""
    for game in Game.objects.raw(GAME_AND_MEMBER, [user.pk, slug]):
        row = [vars(game).pop(f"own_{column}") for column in MEMBER_COLUMNS]
        if row[0] is None:
            return game, newcomer(game, user)
        member = Member.from_db(DEFAULT_DB_ALIAS, MEMBER_COLUMNS, row)
        member.game = game
        return game, member
    return None


def member_called(game: Game, name: str) -> Member | None:
    return game.members.named(name).first()


def own_member(game: Game, user: Account) -> Member:
    for member in Member.objects.raw(OWN_MEMBER, [game.pk, user.pk]):
        member.game = game
        return member
    return newcomer(game, user)


def newcomer(game: Game, user: Account) -> Member:
    """One who has not yet posted here goes by their account's name, for now."""
    return Member(game=game, user=user, name=user.username)


def puppet(game: Game, own: Member | None, name: str) -> Member:
    if not (game.practice and own and own.keeper):
        raise Forbidden("Only the keeper of a practice game can play as someone else.")
    try:
        name = player_names.checked(name)
    except ValueError as error:
        raise Malformed.at("Play-As", message=str(error)) from None
    member = member_called(game, name) or Member(game=game, name=name)
    if member.user_id not in (None, own.user_id):
        raise Forbidden(f"{member} has an account, so only they can act in that name.")
    return member


def take_seat(member: Member) -> None:
    """Saves a newcomer, under a name that nobody in the game has."""
    wanted = member.name
    number = 1
    while member_called(member.game, member.name):
        number += 1
        suffix = f" ({number})"
        member.name = wanted[: limits.NAME_CHARACTERS - len(suffix)] + suffix
    member.save()


def mandate_of(game: Game, bot: "Account | None", name: str) -> Mandate | None:
    """None too if either is banned, or the operator has shut the member's account."""
    if bot is None or "\0" in name or own_member(game, bot).banned:
        return None
    member = game.members.named(name).filter(banned=False).exclude(user__is_active=False).first()
    return member.mandates.filter(bot=bot).first() if member else None


def seat_of(game: Game, user: "Account | None", play_as: str | None = None, act_for: str | None = None) -> Seat:
    if act_for is not None:
        if play_as is not None:
            raise Malformed.at("Act-For", message="Send Act-For or Play-As, and not both.")
        if mandate := mandate_of(game, user, act_for):
            return Seat(game, game.now(), mandate.member, mandate=mandate)
        raise Forbidden("No member of that name lets your account act for them in this game.")
    member = own_member(game, user) if user else None
    if play_as is not None:
        member = puppet(game, member, play_as)
    return Seat(game, game.now(), member)
