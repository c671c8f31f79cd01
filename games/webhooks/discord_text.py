"""Text for a Discord message: it mentions nobody, and its links still work."""

import re
from urllib.parse import urljoin, urlsplit

from games.engine.text import markup, picture_names

ADDRESS = re.compile(r'(https?://[^\s<>"`|\[\]\\]+)', re.IGNORECASE)
# An @ after a letter, as in a mail address, can call only on the whole channel.
MENTION = re.compile(r"(?<![^\W_])@|@(?=everyone|here)")
CALL_TO_ALL = re.compile(r"@(?=(?:everyone|here)\b)")
MARK = re.compile(r"([\\*_~`|<>\[\]])")
DESTINATION = re.compile(r"(?<=\]\()\s*(?:<(?P<bracketed>[^<>\n]*)>|(?P<bare>[^\s()<>]+))")


def plain(text: str) -> str:
    """One line that shows as it is written."""
    pieces = ADDRESS.split(" ".join(text.split()))
    pieces[::2] = [MARK.sub(r"\\\1", words) for words in pieces[::2]]
    return without_mentions("".join(pieces))


def without_mentions(text: str) -> str:
    """`allowed_mentions` does this on Discord itself, but other sites take its format and ignore that."""
    pieces = ADDRESS.split(text)
    pieces[::2] = [MENTION.sub("@\N{ZERO WIDTH SPACE}", words) for words in pieces[::2]]
    # An invisible space would end a link there.
    pieces[1::2] = [CALL_TO_ALL.sub("%40", address) for address in pieces[1::2]]
    return "".join(pieces)


def with_whole_links(markdown: str, page: str) -> str:
    """A link within the site is made to lead where it does from `page`. What only looks like one, in code, is left."""
    inline = [child for token in markup.parsed(markdown) for child in token.children or ()]
    linked = {token.attrGet("href") or token.attrGet("src") for token in inline}

    def whole(match: re.Match[str]) -> str:
        destination = markup.MARKDOWN.normalizeLink(match["bracketed"] or match["bare"] or "")
        if destination in linked and (picture := picture_names.ADDRESS.fullmatch(destination)):
            return urljoin(page, f"pictures/{picture[1]}.webp")
        try:
            if destination in linked and not urlsplit(destination).scheme:
                return urljoin(page, destination)
        except ValueError:
            pass
        return match[0]

    return DESTINATION.sub(whole, markdown)


def length(text: str) -> int:
    """In UTF-16, the stricter count."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    kept = text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    # Half of a link would lead to the wrong place.
    for address in ADDRESS.finditer(text):
        if address.start() < len(kept) <= address.end():
            kept = kept[: address.start()]
    return f"{kept}…"
