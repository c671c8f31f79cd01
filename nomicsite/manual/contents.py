"""The manual's pages are the files in `docs`, and its contents are the README's tables of them."""

import functools
import re
from dataclasses import dataclass

from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token

from nomicsite import data

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
PART = re.compile(r"\| ([^|\[]+) \| \|")
ENTRY = re.compile(r"\| \[(.+)\]\(docs/([a-z-]+)\.md\) \| (.+) \|")
# A phone would squeeze a cell of this length to a word a line.
WORDY_CHARACTERS = 40
OTHER_PAGE = re.compile(r"([a-z-]+)\.md(#.*)?")


@dataclass(frozen=True)
class Entry:
    title: str
    name: str
    summary: str


@dataclass(frozen=True)
class Page:
    title: str
    html: str
    # The anchor and the words of each section's heading.
    sections: list[tuple[str, str]]


@functools.cache
def contents() -> dict[str, list[Entry]]:
    parts: dict[str, list[Entry]] = {}
    for line in data.shipped("README.md").read_text(encoding="utf-8").splitlines():
        if part := PART.fullmatch(line):
            entries = parts[part[1].capitalize()] = []
        elif entry := ENTRY.fullmatch(line):
            entries.append(Entry(*entry.groups()))
    return parts


def names() -> list[str]:
    return [entry.name for entries in contents().values() for entry in entries]


@functools.cache
def page(name: str) -> Page:
    tokens = MARKDOWN.parse((data.shipped("docs") / f"{name}.md").read_text(encoding="utf-8"))
    title, tokens, sections = _words(tokens[1]), tokens[3:], []
    for position, token in enumerate(tokens):
        if token.type == "heading_open":
            words = _words(tokens[position + 1])
            # As GitHub makes them, so that one link serves there and here.
            token.attrs["id"] = anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            sections += [(anchor, words)] * (token.tag == "h2")
        elif token.type == "th_open" and not tokens[position + 1].content:
            token.tag = tokens[position + 2].tag = "td"
        elif token.type == "td_open" and len(_words(tokens[position + 1])) > WORDY_CHARACTERS:
            token.attrs["class"] = "wordy"
        for link in token.children or ():
            if link.type == "link_open" and (other := OTHER_PAGE.fullmatch(str(link.attrs["href"]))):
                link.attrs["href"] = reverse("manual-page", args=[other[1]]) + (other[2] or "")
            elif link.type == "link_open" and "://" in str(link.attrs["href"]):
                link.attrs["rel"] = "nofollow noopener"
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    # A box that can scroll sideways must be within reach of the keyboard, and the policy allows no inline style.
    html = re.sub(' style="text-align:[a-z]+"', "", re.sub("<(pre|table)>", r'<\1 tabindex="0">', html))
    return Page(title, html, sections)


def _words(line: Token) -> str:
    return "".join(piece.content for piece in line.children or ())
