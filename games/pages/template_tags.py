"""Template tags for what every feature's pages show."""

import functools
import zlib
from collections.abc import Mapping
from textwrap import dedent
from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator, slugify

from games.engine.actions.definitions import ACTIONS, COMMENT
from games.engine.models import Due, Game
from games.engine.text import markup, words
from games.engine.time import dues
from games.language.describe.outline import INDENT, WARNING
from games.pages.excerpts import as_text
from games.pages.forms import ActionForm, new_key
from games.pages.navigation import TABS, Link, cards_in
from games.pages.poll_middleware import watch_key
from games.pages.visits import Visit

register = template.Library()
register.filter("listed", words.listed)
register.simple_tag(new_key)
register.simple_tag(watch_key)

HUES = 8


@register.filter
def hue(name: object) -> int:
    return zlib.crc32(str(name).encode()) % HUES


@register.filter
def initials(name: object) -> str:
    """The last word's tells apart names that begin alike."""
    firsts = [word[0] for word in "".join(letter if letter.isalnum() else " " for letter in str(name)).split()]
    return "".join(firsts[:1] + firsts[1:][-1:]).upper()


@register.filter
def avatar(name: object) -> SafeString:
    return _avatar(str(name))


@functools.lru_cache(maxsize=4096)
def _avatar(name: str) -> SafeString:
    return format_html('<span class="avatar hue-{}" aria-hidden="true">{}</span>', hue(name), initials(name))


@register.filter
def badge(label: object) -> SafeString:
    return _badge(str(label).replace("_", " "))


@functools.lru_cache(maxsize=256)
def _badge(text: str) -> SafeString:
    return format_html('<span class="badge is-{}">{}</span>', slugify(text), words.capitalised(text))


@register.filter
def linked(text: object, game: Game | None) -> SafeString:
    return mark_safe(markup.linked(str(text), game))  # noqa: S308


@register.filter
@functools.lru_cache(maxsize=1024)
def links(each: tuple[Link, ...]) -> SafeString:
    return format_html_join("\n", '<a href="{}"{}>{}</a>', ((link.url, _state_of(link), link.label) for link in each))


def _state_of(link: Link) -> str:
    if link.why_not:
        return format_html(' class="is-barred" title="{}"', link.why_not)
    return format_html(' aria-current="{}"', link.current) if link.current else ""


@register.simple_tag
def game_tabs(seat: Visit, open_tab: str) -> SafeString:
    shown = []
    for tab in TABS:
        if tab.shown(seat):
            current = "page" if tab.page == open_tab else ""
            shown.append(Link(tab.label, seat.game.url(tab.page), current))
    return links(tuple(shown))


@register.simple_tag
@functools.cache
def site_addresses() -> dict[str, str]:
    """Those that every page links to. They cannot change, and working them out was a twentieth of the thread's page."""
    names = ("front", "inbox", "panel:index", "profile", "manual", "api:docs")
    return {name.partition(":")[0]: reverse(name) for name in names}


@register.simple_tag
def frame_files(watch: str | None) -> SafeString:
    """The styles and scripts of every page. Their addresses change while the site runs only for someone who is editing them."""
    return (_frame_files.__wrapped__ if settings.DEBUG else _frame_files)(bool(watch))


@functools.cache
def _frame_files(is_watched: bool) -> SafeString:
    return render_to_string("pages/frame_files.html", {"is_watched": is_watched})


@register.simple_tag
def page_url(game: Game, page: list[Any]) -> str:
    return game.url(*page)


@register.simple_tag(takes_context=True)
def offered(context: Context, name: str) -> bool:
    form = ActionForm(context["seat"], ACTIONS[name])
    return form.action.is_offered(form.seat)


@register.simple_tag(takes_context=True)
def action_form(context: Context, action: str, **values: Any) -> ActionForm:
    """For a form with a button for each choice. `pages/given.html` writes out the values that they share."""
    return ActionForm(context["seat"], ACTIONS[action], values)


@register.inclusion_tag("pages/button.html", takes_context=True)
def action_button(
    context: Context, action: str, label: str = "", *, look: str = "", next: str = "", **values: Any
) -> dict[str, Any]:
    """One tap. Give `look="pressed"` to the button of the choice that stands."""
    form = action_form(context, action, **values)
    return {"form": form, "label": label or form.action.title, "look": look, "next": next}


@register.simple_tag
def commenting(form_url: str, values: Mapping[str, Any] | None = None, **more: Any) -> str:
    """The address of a form with these values filled in, and with its box for a comment open."""
    query = {**(values or {}), **{name: value for name, value in more.items() if value}, COMMENT: ""}
    return f"{form_url}?{urlencode(query)}"


@register.simple_tag(takes_context=True)
def cards(context: Context, slot: str, subject: Any = None) -> SafeString:
    parts = []
    for card in cards_in(slot):
        if (values := card.context(context["seat"], subject)) is not None:
            with context.push(values):
                parts.append(context.template.engine.get_template(card.template).render(context))  # type: ignore[union-attr]
    return mark_safe("".join(parts))  # noqa: S308


@register.filter
def excerpt(html: str) -> str:
    """The beginning of stored HTML, as plain text."""
    return Truncator(as_text(html[:2000])).chars(140)


@register.filter
def outline(text: str) -> SafeString:
    """A read-back, whose lines are indented to show what is inside what, as nested lists."""
    parts = []
    depth = -1
    for line in text.splitlines():
        words = line.lstrip(" ")
        level = min((len(line) - len(words)) // len(INDENT), depth + 1)
        parts.append("<ul>" if level > depth else "</li></ul>" * (depth - level) + "</li>")
        parts.append(format_html('<li class="caution">{}' if words.startswith(WARNING) else "<li>{}", words))
        depth = level
    return mark_safe(f'<div class="outline">{"".join(parts)}{"</li></ul>" * (depth + 1)}</div>')  # noqa: S308


@register.filter
def script_lines(text: str) -> list[str]:
    return dedent(text).strip("\n").splitlines()


@register.filter
def due_template(due: Due) -> str:
    return dues.KINDS[due.kind].template
