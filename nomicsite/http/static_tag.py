"""Django's `static` tag, worked out once for each template. A page has a dozen, which were a thirtieth of the thread's time."""

import re

from django import template
from django.conf import settings
from django.template.base import Node, Parser, TextNode, Token
from django.templatetags.static import do_static

register = template.Library()

QUOTED = re.compile(r"'[\w./-]+'")


@register.tag
def static(parser: Parser, token: Token) -> Node:
    node = do_static(parser, token)
    _, name, *more = token.split_contents()
    if settings.DEBUG or more or not QUOTED.fullmatch(name):
        return node
    return TextNode(node.render(template.Context()))
