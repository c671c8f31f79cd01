"""The site's own requests to Discord's API."""

import json
import logging
import time
from datetime import timedelta
from typing import Any

from django.conf import settings

from games.engine.time import clock
from games.webhooks import discord, retries
from games.webhooks.background_calls import Request
from games.webhooks.retries import Answer, Step

logger = logging.getLogger(__name__)

# Between the tries at a late answer, unless Discord asks for longer.
PAUSES_SECONDS = (0.5, 2, 5)
LONGEST_PAUSE = timedelta(seconds=20)


def request(method: str, path: str, data: Any = None, *, as_the_bot: bool = True) -> Request:
    application = settings.DISCORD
    assert application  # noqa: S101
    headers = {"User-Agent": discord.user_agent(settings.SITE_URL)}
    if as_the_bot:
        headers["Authorization"] = f"Bot {application.bot_token}"
    if data is None:
        return Request(method, f"{application.api}{path}", headers, b"")
    headers["Content-Type"] = "application/json"
    return Request(method, f"{application.api}{path}", headers, json.dumps(data).encode())


def send(made: Request) -> Answer:
    return made.send(wants_body=True)


def answer_late(application: str, token: str, message: dict[str, Any]) -> None:
    """Fills in a deferred answer. A 404 is tried again too, since this can reach Discord before the deferral does."""
    edit = request("PATCH", f"/webhooks/{application}/{token}/messages/@original", message, as_the_bot=False)
    for pause in (*PAUSES_SECONDS, None):
        answer = send(edit)
        step, asked = retries.DISCORD.next_step(answer, tries=1, now=clock.now())
        if step is Step.DONE:
            return
        if step is Step.SKIP or pause is None or asked > LONGEST_PAUSE:
            break
        time.sleep(asked.total_seconds() if answer.status == 429 else pause)
    logger.warning("Discord did not take a late answer to a player: %s", answer.fault or f"status {answer.status}")
