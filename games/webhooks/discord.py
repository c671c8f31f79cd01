"""What Discord's API asks of a request to a webhook, and what its answers mean."""

import functools
import json
import re
from enum import IntEnum
from importlib.metadata import PackageNotFoundError, version
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from games.webhooks.retries import Answer, Step

SNOWFLAKE = re.compile(r"[0-9]{1,20}")


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    TAG_NEEDED = 40067
    THREAD_LOCKED = 160005
    THREAD_NEEDED = 220001


# Each of these would meet every later message too.
LASTING_FAULTS: dict[int | None, str] = {
    Code.UNKNOWN_CHANNEL: "Discord has no such channel or thread.",
    Code.UNKNOWN_WEBHOOK: "The webhook has been deleted in Discord.",
    Code.TAG_NEEDED: (
        "This forum wants a tag on each post. Make a post there, "
        "and add the webhook again with ?thread_id= and that post's id after its address."
    ),
    Code.THREAD_LOCKED: "Its thread is locked in Discord.",
    Code.THREAD_NEEDED: "This is a forum, and Discord would not start a post in it.",
}


def user_agent(site_url: str) -> str:
    """In the form that Discord requires of every client."""
    return f"DiscordBot ({site_url or 'http://localhost'}, {_version()})"


@functools.cache
def _version() -> str:
    try:
        return version("nomicsite")
    except PackageNotFoundError:
        # A checkout can be run without being installed.
        return "0"


def address(url: str, forum_post: str) -> str:
    """Unless it is asked to wait, Discord answers 204 even for a message that it then fails to save."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query, keep_blank_values=True)) | {"wait": "true"}
    if forum_post:
        query["thread_id"] = forum_post
    return parts._replace(query=urlencode(query)).geturl()


def forum_post_in(answer: Answer) -> str:
    """The id of the post that a message has started, or nothing."""
    channel = str(_field(answer, "channel_id"))
    return channel if SNOWFLAKE.fullmatch(channel) else ""


def needs_a_forum_post(answer: Answer, *, has_one: bool) -> bool:
    """Whether the channel has turned out to be a forum, or the post that we started there has been deleted."""
    return code_in(answer) == (Code.UNKNOWN_CHANNEL if has_one else Code.THREAD_NEEDED)


def explained(answer: Answer, step: Step) -> tuple[Step, str]:
    """The step to take in the light of Discord's own code, and the fault in our words."""
    code = code_in(answer)
    if code in LASTING_FAULTS:
        return Step.STOP, LASTING_FAULTS[code]
    if step is Step.SKIP:
        return step, f"Discord refused this message{f', with its error code {code}' if code else ''}."
    return step, answer.fault


def code_in(answer: Answer) -> int | None:
    code = _field(answer, "code")
    refused = 400 <= (answer.status or 0) < 500
    return code if refused and isinstance(code, int) and 0 < code < 10**7 else None


def _field(answer: Answer, name: str) -> Any:
    try:
        return json.loads(answer.body)[name]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
