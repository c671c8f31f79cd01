"""The columns of HTML that are stored with a post."""

import copy
from typing import Any

from games.engine import limits
from games.engine.models import Game, Post
from games.engine.text import markup
from games.engine.text.words import counted


def render(post: Post) -> None:
    post.html = markup.rendered(post.text, post.game) if post.text else ""
    post.headline_html = markup.linked(post.headline, post.game)
    post.notes_html = notes_html(post.notes, post.game)


def redacted_html(redacted: dict[str, Any], game: Game) -> dict[str, str]:
    """The columns of HTML that a post's `redacted` form replaces."""
    html = {}
    if "text" in redacted:
        html["html"] = markup.rendered(redacted["text"], game)
    if "headline" in redacted:
        html["headline_html"] = markup.linked(redacted["headline"], game)
    if "notes" in redacted:
        html["notes_html"] = notes_html(redacted["notes"], game)
    return html


def as_shown(post: Post) -> Post:
    """The post without whatever it quotes from a hidden one. What this gives is for reading, and never to be saved."""
    if not post.redacted:
        return post
    shown = copy.copy(post)
    vars(shown).update(post.redacted | redacted_html(post.redacted, post.game))
    return shown


def notes_html(notes: list[str], game: Game) -> str:
    return "".join(f"<li>{markup.linked(note, game)}</li>" for note in notes)


def abridged_notes(html: str, record: str) -> str:
    """A large ballot's results can have thousands of notes, which only the page at the address `record` has in full."""
    if len(html) <= limits.SHOWN_NOTES_CHARACTERS:
        return html
    first, end, _ = html[: limits.SHOWN_NOTES_CHARACTERS].rpartition("</li>")
    left = counted(html.count("<li>", len(first)), "more note")
    return f'{first}{end}<li><a href="{record}#notes">The post’s record has {left}.</a></li>'
