"""`/tie` and `/untie`. A channel is tied from inside it, since only Discord can say who manages it."""

from django.db.models import QuerySet

from games.discord import matching
from games.discord.channels import tying
from games.discord.handlers import Option, command, pressed
from games.discord.models import DiscordChannel
from games.discord.visitors import Visitor
from games.discord.wire import components
from games.discord.wire.components import Choice, Look, button, custom_id
from games.discord.wire.interactions import Permission
from games.discord.wire.replies import Message
from games.engine.errors import Forbidden, Refusal
from games.engine.models import Game, Visibility
from games.webhooks import management
from games.webhooks.discord_text import plain

WARNING = (
    "⚠️ **This game is private. Everyone who can see this channel will read its posts,** members or not, "
    "and so will anyone who is let into the channel later. Secret ballots and hands stay secret."
)
NOT_THEIRS = "You keep no game of that name. Pick one from the list that /tie shows."


def _kept(visitor: Visitor) -> QuerySet[Game]:
    return Game.objects.filter(members__user=visitor.account, members__keeper=True).order_by("practice", "-clock")


def _kept_names(visitor: Visitor) -> list[Choice]:
    return [(slug, f"{name} ({slug})") for slug, name in _kept(visitor).values_list("slug", "name")]


@command(
    "tie",
    "For a keeper: show a game's posts in this channel, and let its members play from here",
    Option("game", "A game that you keep", required=True, choices=_kept_names),
    needs=Permission.MANAGE_CHANNELS,
)
def ask_whether_to_tie(visitor: Visitor) -> Message:
    slug = matching.meant(visitor.interaction.options.get("game", ""), _kept_names(visitor))
    if slug is None:
        raise Forbidden(NOT_THEIRS)
    tying.check_can_be_tied(visitor.interaction.place)
    game = _kept(visitor).get(slug=slug)
    lines = [f"Tie this channel to **{plain(game.name)}**? Each new post of the game will be shown here."]
    if game.visibility == Visibility.PRIVATE:
        lines.append(WARNING)
        yes = button("Tie it, and let them all read", custom_id("tie", game.pk, "warned"), Look.RED)
    else:
        yes = button("Tie it", custom_id("tie", game.pk, "open"), Look.PRIMARY)
    return Message(lines, [components.row(yes, button("Cancel", "cancel"))])


@pressed("tie", replaces=True)
def tie(visitor: Visitor) -> Message:
    key, terms = visitor.interaction.arguments
    game = _kept(visitor).filter(pk=key).first()
    if game is None:
        raise Forbidden(NOT_THEIRS)
    tying.tie(game.pk, visitor.account, visitor.interaction.place, warned=terms == "warned")
    link = components.link("Its channels", game.url("discord"))
    return Message([f"This channel is now tied to **{plain(game.name)}**."], [components.row(link)])


@pressed("cancel", replaces=True)
def cancel(_: Visitor) -> Message:
    return Message(["Nothing has changed."])


@command("untie", "Stop showing a game's posts in this channel", needs=Permission.MANAGE_CHANNELS)
def untie(visitor: Visitor) -> Message:
    """Whoever manages the channel can, even with no account on the site."""
    place = visitor.interaction.place
    tying.check_manages(place)
    channel = DiscordChannel.objects.filter(discord_id=place.id).select_related("webhook").first()
    if channel is None:
        raise Refusal("This channel is not tied to a game.", "not_tied")
    management.remove(channel.webhook)
    return Message(["This channel is untied. What was sent to it stays here."])
