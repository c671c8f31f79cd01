"""Stored HTML as plain text, for search results, notices and feeds."""

import re
from html import unescape

import nh3

# XML cannot hold these at all, and in a header or a calendar they could pass for structure.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


def legible(text: str) -> str:
    return CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(legible(text).split())


def as_text(html: str) -> str:
    return one_line(unescape(nh3.clean(html.replace("<img ", "[picture]<img "), tags=set())))


def own_words(html: str) -> str:
    """Less what it quotes and its code, and with its lines kept."""
    return unescape(nh3.clean(html, tags=set(), attributes={}, clean_content_tags={"blockquote", "code"}))
