"""What a chat app or a search engine shows for a link. Its reader may be anyone, so a private game gets only the site's."""

import functools
from typing import Any

from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.models import Visibility
from games.engine.text.words import capitalised
from games.members.game_details import description_of
from games.pages.template_tags import excerpt

register = template.Library()

SITE = "Nomicsite"
ABOUT_THE_SITE = "A home for nomics: games whose players vote to change the rules."
ABOUT_ANY_GAME = "A nomic: a game whose players vote to change the rules."
TAGS = """<meta name="description" content="{words}">
    <meta property="og:type" content="website">
    <meta property="og:site_name" content="{site}">
    <meta property="og:title" content="{title}">
    <meta property="og:description" content="{words}">
    <meta property="og:image" content="{image}">
    <meta name="twitter:card" content="summary">"""


@register.simple_tag(takes_context=True)
def link_preview(context: Context, part: Any = None) -> SafeString:
    """`part` is the rule or the proposal that the page is about."""
    request = context.get("request")
    game = context.get("game") if context.get("tabs") else None
    origin = settings.SITE_URL or (f"{request.scheme}://{request.META.get('HTTP_HOST', '')}" if request else "")
    if game is None or game.visibility == Visibility.PRIVATE:
        return _tags(SITE, ABOUT_THE_SITE, origin)
    words = description_of(game) or ABOUT_ANY_GAME
    if part is None:
        return _tags(game.name, words, origin)
    title = f"{capitalised(str(part))}: {part.title} · {game.name}"
    return _tags(title, excerpt(part.html) or words, origin)


@functools.lru_cache(maxsize=1024)
def _tags(title: str, words: str, origin: str) -> SafeString:
    return format_html(TAGS, site=SITE, title=title, words=words, image=origin + static("mark.png"))
