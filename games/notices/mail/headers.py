"""Keeping two headers of a mail as they were written.

From Django 6, a mail is built with Python's newer interface, which decodes each header and encodes it again. That undoes
the encoding which keeps a subject from being misread, and turns a long link into encoded words that no mail program follows.
"""

import email.message
from email.header import Header
from email.policy import Policy
from typing import Any

from django.core.mail import EmailMessage

ENCODED_WORD_START = "=?"


class VerbatimHeader(str):
    """ASCII words, sent one to a line. Python leaves the folding to any header that has a `name` and a `fold`."""

    name: str

    def fold(self, *, policy: Policy) -> str:
        words = f"{policy.linesep} ".join(self.split())
        return f"{self.name}: {words}{policy.linesep}"


def _keep_verbatim(message: email.message.Message, name: str, value: str) -> None:
    header = VerbatimHeader(value)
    header.name = name
    message.replace_header(name, header)


def safe_subject(subject: str) -> str:
    """A mail program would decode what looks like an encoded word into anything at all, so that is itself encoded."""
    if ENCODED_WORD_START in subject:
        return Header(subject, "utf-8").encode(linesep="")
    return subject


class Mail(EmailMessage):
    """Its subject must have come from `safe_subject`."""

    def message(self, **options: Any) -> Any:
        message: Any = super().message(**options)
        # Django 5.2 builds a message of the older kind, which changes neither header.
        if not isinstance(message, email.message.EmailMessage):
            return message
        subject = str(self.subject)
        if ENCODED_WORD_START in subject:
            _keep_verbatim(message, "Subject", subject)
        link = self.extra_headers.get("List-Unsubscribe", "")
        if link and link.isascii():
            _keep_verbatim(message, "List-Unsubscribe", link)
        return message
