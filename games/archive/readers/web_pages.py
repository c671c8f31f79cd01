"""A saved web page, or a piece of HTML, as Markdown."""

import re
import string
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, MarkdownConverter

from games.engine import limits
from games.engine.text.source import Unreadable

NOTE = "This is HTML. Its words were read as Markdown, without its menus, scripts and footers."
ADVICE = "Open it in a browser, and copy the words from there."
WHOLE_PAGE = re.compile(
    r"\s*+(?:(?><!--.*?-->|<\?xml[^<>]*+>)\s*+){0,5}<(?:!doctype html|html|head|body|meta|title)\b",
    re.IGNORECASE | re.DOTALL,
)
BLOCK_TAG = re.compile(r"<(?:h[1-6]|p|li|tr|dt|br|pre)[\s/>]", re.IGNORECASE)
# Markdown and wikis allow some HTML too, but their headings and paragraphs begin with no tag.
UNTAGGED_BLOCK = re.compile(r"^(?:#{1,6} |==|\r?\n[^\s<])", re.MULTILINE)
PREFORMATTED = re.compile(r"<pre\b.*?(?:</pre>|\Z)", re.IGNORECASE | re.DOTALL)
# Old pages often leave these open, so that each paragraph would lie inside the last.
FONT = re.compile(r"</?font\b[^<>]*+>", re.IGNORECASE)
# Where GitHub, MediaWiki and other sites keep a page's own words.
CONTENT = (".markdown-body", "#mw-content-text", "main", "[role=main]")
FURNITURE = (
    "title, script, style, noscript, template, svg, button, select, nav, footer, [hidden], [role=navigation], "
    ".mw-editsection, .printfooter, .headerlink"
)
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def is_html(text: str) -> bool:
    if WHOLE_PAGE.match(text):
        return True
    if not re.match(r"\s*+<[a-zA-Z!]", text):
        return False
    return len(BLOCK_TAG.findall(text)) > len(UNTAGGED_BLOCK.findall(PREFORMATTED.sub("", text)))


def as_markdown(html: str) -> str:
    if html.count("<") > limits.READ_TAGS:
        raise Unreadable(f"This web page has more than {limits.READ_TAGS:,} tags. {ADVICE}")
    page = BeautifulSoup(FONT.sub("", html).encode(errors="replace"), "lxml", from_encoding="utf-8")
    _check_depth(page)
    content = _content_of(page)
    for furniture in content.select(FURNITURE):
        furniture.clear()
    _undo_layout(content)
    _number_items(content)
    markdown = _Converter(heading_style=ATX, wrap=True, wrap_width=None).convert_soup(content)
    if not markdown.strip():
        raise Unreadable(f"This web page has no words of its own: a script may fetch them. {ADVICE}")
    return markdown.strip("\n")


def _check_depth(page: BeautifulSoup) -> None:
    depths = {id(page): 0}
    for tag in page.find_all():
        depths[id(tag)] = depths[id(tag.parent)] + 1
    if max(depths.values()) > limits.READ_TAG_DEPTH:
        raise Unreadable(f"This web page's tags are nested more than {limits.READ_TAG_DEPTH} deep. {ADVICE}")


def _content_of(page: BeautifulSoup) -> Tag:
    for selector in CONTENT:
        found = page.select(selector, limit=2)
        if len(found) == 1 and found[0].get_text(strip=True):
            return found[0]
    return page


def _undo_layout(content: Tag) -> None:
    """Markdown has no lists of terms, and no tables that hold a page's parts in place."""
    for table in content.find_all("table"):
        if table.find([*HEADINGS, "table", "pre", "ol", "dl", "hr"]):
            table.name = "div"
        elif first_row := table.find("tr"):
            first_row["data-heads"] = "yes"
    for part in content.find_all(["thead", "tbody", "tr", "td", "th"]):
        # A cell that spans columns would be written out once for each.
        if not re.fullmatch("[0-9]", str(part.get("colspan"))):
            del part["colspan"]
        if part.parent and part.parent.name not in ("table", "thead", "tbody", "tfoot", "tr"):
            part.name = "div"
    for meaning in content.find_all("dd"):
        meaning.name = "div"
    blocks = content.find_all("pre")
    # A ruleset that is plain text is often put on the web whole in this way.
    if 2 * sum(len(block.get_text()) for block in blocks) > len(content.get_text()):
        for block in blocks:
            block["data-plain"] = "yes"


def _number_items(content: Tag) -> None:
    """As a browser does. A ruleset's list may start at 101, and skip the rules that were repealed."""
    for listing in content.find_all("ol"):
        number = _whole_number(listing.get("start"), 1)
        letters = {"a": string.ascii_lowercase, "A": string.ascii_uppercase}.get(str(listing.get("type")), "")
        for item in listing.find_all("li", recursive=False):
            number = _whole_number(item.get("value"), number)
            item["data-marker"] = f"({letters[number - 1]}) " if 0 < number <= len(letters) else f"{number}. "
            number += 1


def _whole_number(attribute: object, otherwise: int) -> int:
    return int(str(attribute)) if re.fullmatch("-?[0-9]{1,9}", str(attribute)) else otherwise


class _Converter(MarkdownConverter):
    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        marker = str(el.get("data-marker", "* "))
        return marker + text.strip().replace("\n", "\n" + " " * len(marker)) + "\n"

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The library's own searches the whole table for each row."""
        ruling = f"|{' --- |' * text.count(' |')}\n" if el.get("data-heads") else ""
        return f"|{' '.join(text.splitlines())}\n{ruling}"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = " ".join(text.replace("**", "").split())
        return f"\n\n**{words}**\n\n" if words else ""

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        fence = "" if el.get("data-plain") else "```"
        return "\n".join(["", "", fence, text.strip("\r\n"), fence, "", ""])

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        """With the name by which the page's own links find it."""
        named: list[Any] = [el, *el.find_all(["a", "span"], limit=3)]
        name = next((each.get("name") or each.get("id") for each in named if each.get("name") or each.get("id")), "")
        name = name.removeprefix("user-content-")
        anchor = f" {{#{name}}}" if re.fullmatch(r"[\w-]{1,100}", name) else ""
        return f"\n\n{'#' * min(n, 6)} {' '.join(text.split())}{anchor}\n\n" if text.strip() else ""
