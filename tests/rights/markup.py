"""Text that would do harm if it were ever read as anything but text, and a browser's reading of each response."""

import re
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from games.engine.schema.annotations import ask_of

# A formula, the end of an attribute in either quote, an element, a Markdown link and an entity.
SHORT = "=\"' x-a <x-e>[l](/x-l)&lt;"
POLICY = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
    "object-src": "'none'",
}
LOADED = ("src", "srcset", "action", "formaction", "data", "poster", "ping", "xlink:href", "hx-get", "hx-post")
INLINE = re.compile(r"on|style$|srcdoc$|(data-)?hx-(on|vars)")


def name(whose):
    return f"{SHORT} {whose}"


def line(label):
    return f"{SHORT} {label} </textarea></title></script>;@2,\\n\r\nBcc: x-h"


def prose(label):
    """Without the link, since prose is Markdown."""
    return line(label).replace("[l](/x-l)", "") + "\n\nEND:VEVENT\n\n[s](javascript:x) ![p](//example.org/p.png)"


def for_field(field, label):
    return prose(label) if ask_of(field).widget == "prose" else line(label)


def is_html(response):
    return response.get("Content-Type", "").startswith(("text/html", "image/svg"))


def _is_ours(address):
    parts = urlsplit(address)
    return parts.netloc in ("", "testserver") and parts.scheme in ("", "http", "data", "mailto")


def faults_in_html(html):
    for sign, words in (("<x-e", "is not escaped"), ("&amp;lt;x-e", "is escaped twice"), ("/x-l)&lt;", "is decoded")):
        if (at := html.find(sign)) >= 0:
            yield f"a player's text {words}: {html[max(at - 80, 0) : at + 40]!r}"
    if LexborHTMLParser(html).css_first('form:not([enctype="multipart/form-data"]) input[type=file]'):
        yield "a form has a file input, and no enctype that would send the file"
    # Lexbor keeps what is in a template out of reach of a search.
    for node in LexborHTMLParser(re.sub(r"<(/?)template\b", r"<\1div", html)).css("*"):
        has, tag = node.attributes, node.tag
        if tag == "style" or (tag == "script" and "src" not in has and has.get("type") != "application/json"):
            yield f"an inline {tag}"
        for key, value in has.items():
            if key == "x-a" or (key == "href" and value == "/x-l"):
                yield f"a player's text became markup: {node.html[:200]}"
            elif INLINE.match(key):
                yield f"an inline {key} on <{tag}>"
            elif (key in LOADED or key == "href") and not _is_ours(value or ""):
                is_a_players_link = tag == "a" and "nofollow" in (has.get("rel") or "")
                if not is_a_players_link or value.startswith("javascript"):
                    yield f"<{tag}> refers to another site: {value}"


def faults_in(response):
    """What must hold of every response, whoever asked."""
    directives = [each.strip().partition(" ") for each in response.get("Content-Security-Policy", "").split(";")]
    if {key: value for key, _, value in directives} != POLICY:
        yield f"its policy is {response.get('Content-Security-Policy')}"
    if response.get("X-Content-Type-Options") != "nosniff":
        yield "a browser may guess its type"
    if not re.fullmatch(r'((attachment|inline); filename="[\w. -]+")?', response.get("Content-Disposition", "")):
        yield f"its file name is {response['Content-Disposition']}"
    if is_html(response) and not response.streaming:
        yield from faults_in_html(response.text)
