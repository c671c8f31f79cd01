"""Template tags for the addresses in the frame that every page has. One that cannot change is worked out once."""

from django import template
from django.conf import settings
from django.template.base import FilterExpression, Node, Parser, TextNode, Token
from django.templatetags.static import do_static
from django.utils.html import escape

from games.engine.models import address_of

register = template.Library()


@register.simple_tag
def at(page: str, *parts: object) -> str:
    """As `url`, but remembered."""
    return address_of(page, *map(str, parts))


@register.tag
def static(parser: Parser, token: Token) -> Node:
    node = do_static(parser, token)
    path: FilterExpression = node.path
    if settings.DEBUG or node.varname or not isinstance(path.var, str) or path.filters:
        return node
    return TextNode(escape(node.url(template.Context())))
