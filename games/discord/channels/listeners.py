"""Keeping a channel true as the game goes on."""

from games.discord import buttons
from games.discord.channels.tying import channels_of
from games.discord.models import DiscordChannel
from games.engine.actions.game_lock import Posted
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Visibility
from games.members.moderation import hide, unhide
from games.webhooks import delivery_queue, handover, tasks
from games.webhooks.models import Delivery, DeliveryStatus

NOW_PRIVATE = (
    "The game has become private, and everyone in that Discord channel would read its posts. "
    "Start it again if that is what you want."
)


@on(Posted)
def keep_channels_true(turn: Turn, _: Posted) -> None:
    """A game with no channel pays no query. The webhooks' own listener has locked their rows."""
    if turn.rehearsal or not delivery_queue.webhooks.of(turn.game).get("carried"):
        return
    for channel in channels_of(turn.game).filter(webhook__stopped=""):
        is_private = turn.game.visibility == Visibility.PRIVATE
        if is_private and not channel.warned:
            _stop_and_warn(turn, channel)
        else:
            _send_again(channel, _outdated(turn, channel))
        if channel.warned != is_private:
            channel.warned = is_private
            channel.save(update_fields=["warned"])


def _stop_and_warn(turn: Turn, channel: DiscordChannel) -> None:
    tasks.stop(channel.webhook, NOW_PRIVATE)
    keepers = list(turn.game.members.filter(keeper=True))
    headline = f"Posts no longer go to the game's channel in Discord. {NOW_PRIVATE}"
    handover.tell_keepers(turn.game, keepers, channel.webhook, headline)


def _outdated(turn: Turn, channel: DiscordChannel) -> set[int]:
    """The posts whose messages have buttons for what is over, or words that have just been hidden or shown."""
    with_buttons = dict(channel.messages.exclude(questions="").values_list("post", "questions"))
    if turn.cause in (hide.name, unhide.name):
        changed = turn.game.posts.filter(changed_by__gte=turn.posts[0].number).values("number")
        # A menu has the titles of proposals from other posts.
        return {*with_buttons, *channel.messages.filter(post__in=changed).values_list("post", flat=True)}
    still_open = buttons.all_open(turn.game) if with_buttons else {}
    return {post for post, names in with_buttons.items() if set(names.split(",")) != still_open.get(post)}


def _send_again(channel: DiscordChannel, posts: set[int]) -> None:
    if posts:
        yet_to_go = channel.webhook.deliveries.filter(progress=DeliveryStatus.WAITING, tries=0, post__in=posts)
        wanted = posts - set(yet_to_go.values_list("post", flat=True))
        delivery_queue.queue([Delivery(webhook=channel.webhook, post=post) for post in sorted(wanted)])
