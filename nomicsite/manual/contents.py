"""The manual's pages are the files in `docs`. The README names a way in for each reader, and that lists the rest."""

import functools
import re
from dataclasses import dataclass

from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token

from nomicsite import data

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
WAY_IN = re.compile(r"^\| (\w+) \| \[(.+)\]\(docs/([a-z-]+)\.md\) \| (.+) \|$", re.MULTILINE)
LOOK_UP_HEADING = "\n## Look it up\n"
GROUP = re.compile(r"\| ([^|\[]+) \| \|")
ENTRY = re.compile(r"\| \[(.+)\]\(([a-z-]+)\.md\) \| (.+) \|")
# A phone would squeeze a cell of this length to a word a line.
WORDY_CHARACTERS = 40
OTHER_PAGE = re.compile(r"([a-z-]+)\.md(#.*)?")


@dataclass(frozen=True)
class Entry:
    title: str
    name: str
    summary: str


@dataclass(frozen=True)
class Part:
    """The pages for one kind of reader."""

    readers: str
    way_in: Entry
    groups: dict[str, list[Entry]]

    @property
    def names(self) -> list[str]:
        behind = [entry.name for entries in self.groups.values() for entry in entries]
        return [self.way_in.name, *behind]


@dataclass(frozen=True)
class Page:
    title: str
    html: str
    # The anchor and the words of each section's heading.
    sections: list[tuple[str, str]]


@functools.cache
def contents() -> list[Part]:
    readme = data.shipped("README.md").read_text(encoding="utf-8")
    return [
        Part(readers, Entry(title, name, summary), _listed_in(name))
        for readers, title, name, summary in WAY_IN.findall(readme)
    ]


def part_with(name: str) -> Part | None:
    return next((part for part in contents() if name in part.names), None)


@functools.cache
def page(name: str) -> Page:
    tokens = MARKDOWN.parse(_source(name))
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


def _source(name: str) -> str:
    return (data.shipped("docs") / f"{name}.md").read_text(encoding="utf-8")


def _listed_in(name: str) -> dict[str, list[Entry]]:
    _, _, tables = _source(name).partition(LOOK_UP_HEADING)
    groups: dict[str, list[Entry]] = {}
    for line in tables.splitlines():
        if group := GROUP.fullmatch(line):
            entries = groups[group[1]] = []
        elif entry := ENTRY.fullmatch(line):
            entries.append(Entry(*entry.groups()))
    return groups


def _words(line: Token) -> str:
    return "".join(piece.content for piece in line.children or ())
