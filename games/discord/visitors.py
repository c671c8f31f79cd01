"""Who is behind an interaction, and in which game."""

from functools import cached_property

from django.contrib.auth import get_user_model
from django.urls import reverse

from games.discord.models import DiscordChannel
from games.discord.wire import components
from games.discord.wire.components import Component
from games.discord.wire.interactions import Interaction
from games.engine.actions import seats
from games.engine.actions.door import Caller
from games.engine.errors import Forbidden
from games.engine.models import Account, Game
from games.engine.time import overdue
from games.pages.visits import Visit

VIA = "Discord"


class NotLinked(Forbidden):
    def __init__(self) -> None:
        super().__init__("The site does not know you yet. Link this Discord account, and then try again.")

    @property
    def links(self) -> list[Component]:
        return [
            components.link("I am new: sign up", reverse("discord_login")),
            components.link("I have an account: link it", reverse("socialaccount_connections")),
        ]


class Visitor:
    """Each property may raise a DoorError that says what stands in their way."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction

    @cached_property
    def linked_account(self) -> "Account | None":
        link = {"socialaccount__provider": "discord", "socialaccount__uid": self.interaction.user}
        account = get_user_model().objects.filter(**link).first()
        if account and not account.is_active:
            raise Forbidden("Your account on the site is shut.")
        return account

    @property
    def account(self) -> Account:
        if self.linked_account is None:
            raise NotLinked
        return self.linked_account

    @cached_property
    def game(self) -> Game:
        """A thread goes by its channel, unless it is tied itself."""
        place = self.interaction.place
        tied = DiscordChannel.objects.select_related("webhook__game").filter(discord_id__in=[place.id, place.parent])
        channel = min(tied, key=lambda each: each.discord_id != place.id, default=None)
        if channel is None:
            raise Forbidden("This channel is not tied to a game. A keeper can tie it with /tie.")
        return channel.webhook.game

    @cached_property
    def seat(self) -> Visit:
        """For reading, which needs no account unless the game is private."""
        game = self.game
        own = seats.own_member(game, self.linked_account) if self.linked_account else None
        if not seats.may_read(game, own):
            if own is None:
                raise NotLinked
            raise Forbidden("This game is private. Ask one of its keepers for an invitation.")
        if game.is_overdue(game.now()):
            game = overdue.up_to_date(game)
            own = seats.own_member(game, self.linked_account) if self.linked_account else None
        return Visit(game, game.now(), own, own)

    @property
    def playing_seat(self) -> Visit:
        if self.seat.member is None:
            raise NotLinked
        return self.seat

    def caller(self, interaction_id: str, seen: int | None = None) -> Caller:
        """The door acts once for that interaction, however often it is sent."""
        return Caller(self.account, key=f"discord:{interaction_id}", seen=seen, via=VIA, in_browser=True)

    def check_game(self, key: str) -> None:
        """A button stays in its channel after that has been tied to another game."""
        if key != str(self.game.pk):
            raise Forbidden("That belongs to a game which this channel is no longer tied to.")
