"""A channel's deliveries, as messages from the bot. Those of an ordinary webhook can have no buttons.

A second delivery of a post edits its message, so that it says what is true now.
"""

import json

from django.conf import settings
from django.urls import reverse

from games.discord import buttons
from games.discord.channels.tying import CARRIER
from games.discord.models import DiscordMessage
from games.discord.wire import client, limits
from games.discord.wire.replies import Message
from games.engine.models import Game
from games.webhooks import discord
from games.webhooks.background_calls import Request
from games.webhooks.carriers import CARRIERS
from games.webhooks.discord_text import plain
from games.webhooks.models import Delivery, Webhook
from games.webhooks.payloads import post_lines
from games.webhooks.retries import Answer, Step

LASTING_FAULTS: dict[int | None, str] = {
    401: "Discord does not know the bot's token. The site's operator must give it the new one.",
    403: "The bot may not post in this channel, or it has been removed from the server.",
}


class Bot:
    def why_it_cannot_send(self) -> str:
        return "" if settings.DISCORD else "The site's operator has turned Discord off."

    def name_of(self, hook: Webhook) -> str:
        return f"{hook.channel} on Discord"

    def request_for(self, hook: Webhook, delivery: Delivery) -> Request:
        channel = hook.channel
        path = f"/channels/{channel.discord_id}/messages"
        # With this, a message that is sent again after a lost answer is not shown twice.
        once = {"nonce": delivery.uid.hex[: limits.NONCE], "enforce_nonce": True}
        if delivery.post is None:
            return client.request("POST", path, _greeting(hook.game).body() | once)
        questions = buttons.opened_in(hook.game, delivery.post)
        names = ",".join(map(str, questions))
        kept, _ = channel.messages.update_or_create(post=delivery.post, defaults={"questions": names})
        body = _message(hook.game, delivery.post, questions).body()
        if kept.discord_id:
            return client.request("PATCH", f"{path}/{kept.discord_id}", body)
        return client.request("POST", path, body | once)

    def take_answer(self, delivery: Delivery, answer: Answer) -> tuple[Step, str] | None:
        if answer.status == 200 and delivery.post:
            kept = DiscordMessage.objects.filter(channel=delivery.webhook_id, post=delivery.post)
            kept.update(discord_id=_id_in(answer))
        if discord.code_in(answer) == discord.Code.UNKNOWN_MESSAGE:
            return Step.SKIP, "Its message has been deleted in Discord."
        if answer.status in LASTING_FAULTS and discord.code_in(answer) not in discord.LASTING_FAULTS:
            return Step.STOP, LASTING_FAULTS[answer.status]
        return None


def _id_in(answer: Answer) -> str:
    try:
        found = str(json.loads(answer.body)["id"])
    except (ValueError, KeyError, TypeError):
        return ""
    return found if discord.SNOWFLAKE.fullmatch(found) else ""


def _message(game: Game, number: int, questions: list[buttons.Question]) -> Message:
    post = game.posts.select_related("author").get(number=number)
    lines = post_lines(post)
    if post.hidden:
        lines.insert(1, "*A keeper has hidden its words.*")
    where = f"-# {plain(game.name)}, post {number}: <{settings.SITE_URL}{game.url('post', number)}>"
    return Message(lines, buttons.rows_for(questions), [where])


def _greeting(game: Game) -> Message:
    return Message(
        [
            f"This channel is tied to **{plain(game.name)}**, and each new post will be shown here.",
            f"To play from here, link your account: <{settings.SITE_URL}{reverse('socialaccount_connections')}>",
            "Then try `/due`, `/do`, `/say`, `/proposal`, `/rule` and `/state`. Only you see their answers.",
        ]
    )


CARRIERS[CARRIER] = Bot()
