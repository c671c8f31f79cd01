"""Discord gives up after three seconds. So the work is done in a thread, and if it runs late its answer follows."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from django.db import connection

from games.discord import answers
from games.discord.wire import client, replies
from games.discord.wire.interactions import Interaction, Kind
from games.discord.wire.replies import Message, Modal, Reply, Suggestions
from games.engine.time import clock

logger = logging.getLogger(__name__)

# From when Discord made the interaction. The third second is for the way back.
PATIENCE_SECONDS = 2.0
# So that a clock which is fast does not have everything deferred.
LEAST_PATIENCE_SECONDS = 0.3
BUSY = "The site is very busy, and nothing was done. Try again in a moment."

_workers = ThreadPoolExecutor(8, "discord")
_senders = ThreadPoolExecutor(8, "discord-late")
# For those that are being worked on or are waiting.
_places = threading.BoundedSemaphore(200)


def response_to(interaction: Interaction, application: str) -> dict[str, Any]:
    is_a_completion = interaction.kind is Kind.COMPLETION
    if not _places.acquire(blocking=False):
        busy = Suggestions() if is_a_completion else Message([BUSY], typed=answers.typed_in(interaction))
        return busy.response(in_place=False)
    work = _workers.submit(_work, interaction)
    work.add_done_callback(lambda _: _places.release())
    in_place = answers.is_in_place(interaction)
    if wait([work], _patience(interaction)).done:
        return work.result().response(in_place=in_place)
    if is_a_completion:
        # Discord lets no completion be deferred.
        work.cancel()
        return Suggestions().response(in_place=False)
    work.add_done_callback(lambda done: _senders.submit(_follow_up, application, interaction.token, done))
    return replies.deferral(in_place=in_place)


def _patience(interaction: Interaction) -> float:
    age = max(0, clock.now().timestamp() - interaction.made_at)
    return max(LEAST_PATIENCE_SECONDS, PATIENCE_SECONDS - age)


def _work(interaction: Interaction) -> Reply:
    try:
        return answers.answer(interaction)
    finally:
        connection.close()


def _follow_up(application: str, token: str, work: Future[Reply]) -> None:
    try:
        reply = work.result()
        message = reply.if_late if isinstance(reply, Modal) else reply
        if isinstance(message, Message):
            client.answer_late(application, token, message.body())
    except Exception:
        logger.exception("A late answer to Discord was lost")
