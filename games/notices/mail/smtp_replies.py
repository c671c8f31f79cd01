"""Telling a mail that can never be delivered from one that the mail server will not take from us today.

SMTP gives a 5xx for both: for an unknown mailbox, and for a site that may not relay or has used up its quota. So a
refusal is final only if it says that the fault is in the address or in the message.
"""

import re

# The enhanced status code of RFC 3463, with which most servers begin a reply.
STATUS = re.compile(r"\s*#?(5\.\d{1,3}\.\d{1,3})\b")
# No such mailbox, no such domain, bad syntax, moved away, a domain that takes no mail, and a disabled mailbox.
BAD_ADDRESS = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
# Too long for the mailbox, too long for the server, and content that it cannot take.
BAD_MESSAGE = ("5.2.3", "5.3.4", "5.6.0", "5.6.1", "5.6.2", "5.6.3", "5.6.5")
# These say no more than that it failed, so the words decide.
VAGUE = ("5.0.0", "5.1.0", "5.5.0")
NO_MAILBOX = re.compile(
    r"(no such|unknown|invalid|unroute?able) (user|mailbox|recipient|address)"
    r"|(user|mailbox|recipient|address) (is )?(unknown|not found|does not exist)",
    re.IGNORECASE,
)
ABOUT_THE_SITE = re.compile(r"\b(sender|relay(ing)?|authenticat\w+)\b", re.IGNORECASE)
QUOTED_ADDRESS = re.compile(r"\S+@\S+")


def address_is_bad(code: int, reply: str) -> bool:
    """For a reply to RCPT TO, where many servers also give their verdict on the sender."""
    if code < 500:
        return False
    if status := _status(reply):
        return status in BAD_ADDRESS
    words = QUOTED_ADDRESS.sub("", reply)
    return bool(NO_MAILBOX.search(words)) and not ABOUT_THE_SITE.search(words)


def message_is_bad(code: int, reply: str) -> bool:
    """For a reply to DATA, where some servers first look at the address."""
    return address_is_bad(code, reply) or (code >= 500 and _status(reply) in BAD_MESSAGE)


def _status(reply: str) -> str | None:
    found = STATUS.match(reply)
    if found is None or found[1] in VAGUE:
        return None
    return found[1]
