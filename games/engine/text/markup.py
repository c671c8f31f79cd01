"""Markdown and plain text as safe HTML, in which the game's own numbers are links."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from games.engine import limits
from games.engine.actions.request_memo import memoized
from games.engine.registry import Registry
from games.engine.text import picture_names

if TYPE_CHECKING:
    from games.engine.models import Game

STAMP = r"(?P<stamp>\d{4}-\d\d-\d\d \d\d:\d\d) UTC"
ADDRESS = r"(?P<address>https?://[^\s<>\"]*[^\s<>\".,;:!?)\]'])"
# A link that leads to a rule from any page, and in any copy of the game.
RULE_ANCHOR = re.compile(r"#rule-(-?\w[\w.-]{0,79})", re.ASCII)
TITLE = re.compile(r"\*\*[^\n\r]*\n\n")
UNDERSCORED_NAME = re.compile(r"(?<![\w/@])@_[\w.-]*\w")
TAGS = set("a blockquote br code em h3 h4 h5 h6 hr img li ol p pre s strong table tbody td th thead time tr ul".split())  # noqa: SIM905
ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"alt", "src", "width", "height", "loading"},
    "ol": {"start"},
    "time": {"datetime"},
    "pre": {"tabindex"},
    "table": {"tabindex"},
}
CLEANER = nh3.Cleaner(
    tags=TAGS,
    attributes=ATTRIBUTES,
    allowed_classes={"a": {"picture"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener",
)

# By the patterns of a number and of the words before it, the page that the number links to.
NUMBER_LINKS: Registry[tuple[str, str], str] = Registry("link after the words")


def link_numbers(before: str, number: str, page: str) -> None:
    """Makes a `number` that follows the words `before` (both patterns) a link to that page of the game."""
    NUMBER_LINKS[before, number] = page
    _mentions.cache_clear()


@functools.cache
def _mentions() -> re.Pattern[str]:
    patterns = [ADDRESS, STAMP]
    for index, (before, number) in enumerate(NUMBER_LINKS):
        patterns.append(rf"\b(?:{before})\s(?P<page{index}>{number})(?!\w|\.\d)")
    return re.compile("|".join(patterns), re.IGNORECASE | re.ASCII)


def linked(text: str, game: "Game | None") -> str:
    """Plain text as HTML. Outside a game, only its times are marked up."""
    parts = []
    position = 0
    for match in _mentions().finditer(text):
        parts += [escape(text[position : match.start()]), _mention(match, game)]
        position = match.end()
    return "".join([*parts, escape(text[position:])])


def cited(text: str) -> Iterator[tuple[str, str]]:
    """The page and the number of each of the game's things that plain text would link to."""
    pages = list(NUMBER_LINKS.values())
    for match in _mentions().finditer(text):
        group = str(match.lastgroup)
        if group.startswith("page"):
            yield pages[int(group.removeprefix("page"))], match[group].lower()


def _mention(match: re.Match[str], game: "Game | None") -> str:
    group = str(match.lastgroup)
    words = escape(match[0])
    if group == "stamp":
        return f'<time datetime="{match[group].replace(" ", "T")}Z">{words}</time>'
    if game is None:
        return words
    if group == "address":
        return f'<a href="{words}">{words}</a>'
    page = list(NUMBER_LINKS.values())[int(group.removeprefix("page"))]
    return f'<a href="{game.url(page, match[group].lower())}">{words}</a>'


def _inline(tokens: Sequence[Token], game: "Game") -> Iterator[Token]:
    links = 0
    for token in tokens:
        links += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type == "text" and not links:
            yield Token("html_inline", "", 0, content=linked(token.content, game))
        elif token.type == "link_open" and (rule := RULE_ANCHOR.fullmatch(str(token.attrs["href"]))):
            yield token.copy(attrs={**token.attrs, "href": game.url("rule", rule[1])})
        elif token.type == "image":
            yield Token("html_inline", "", 0, content=_picture(token, game, is_in_a_link=bool(links)))
        else:
            yield token


def _picture(token: Token, game: "Game", *, is_in_a_link: bool) -> str:
    address = str(token.attrs["src"])
    words = escape(token.content or "picture")
    own = picture_names.ADDRESS.fullmatch(address)
    if own is None:
        # Another site's picture would tell it who is reading, so it stays a link.
        return f'<a href="{escape(address)}">{words}</a>'
    name = own[1]
    width, height = picture_names.small_size(picture_names.size_in(name))
    small = game.url("small-picture", name)
    image = f'<img alt="{words}" src="{small}" width="{width}" height="{height}" loading="lazy">'
    if is_in_a_link:
        return image
    return f'<a class="picture" href="{game.url("picture", name)}">{image}</a>'


class _TooDense(Exception):
    pass


def _count_mark(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that matches nothing. The parser tries it at each block, and at each sign that is not plain text."""
    state.env["marks"] += 1
    if state.env["marks"] > limits.MARKDOWN_MARKS:
        raise _TooDense
    return False


def _keep_a_name_whole(state: StateInline, silent: bool) -> bool:
    """The underscores in `@_ada_` belong to the name, and are no emphasis."""
    name = UNDERSCORED_NAME.match(state.src, state.pos, state.posMax)
    if name is None:
        return False
    if not silent:
        state.pending += name[0]
    state.pos = name.end()
    return True


def _markdown(*without: str) -> MarkdownIt:
    # A link defined once and used many times would let a short post grow to any size.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": limits.MARKDOWN_DEPTH})
    parser.block.ruler.before("table", "count", _count_mark)
    parser.inline.ruler.after("text", "count", _count_mark)
    parser.inline.ruler.after("count", "name", _keep_a_name_whole)
    return parser.enable(["table", "strikethrough"]).disable(["reference", *without])


MARKDOWN = _markdown()
WITHOUT_TABLES = _markdown("table")
FLAT = _markdown("table", "list", "blockquote")


@memoized
def parsed(text: str) -> list[Token]:
    env = {"marks": 0}
    try:
        tokens = _parser_for(text).parse(text, env)
        # The parser drops whatever is nested deeper.
        too_deep = any(token.level >= limits.MARKDOWN_DEPTH - 1 for token in tokens)
        return FLAT.parse(text, env) if too_deep else tokens
    except _TooDense:
        return [Token("code_block", "code", 0, content=text)]


def _parser_for(text: str) -> MarkdownIt:
    """Short rows are filled out to their table's width, so a few lines could make a million cells."""
    cells = 0
    for block in re.split(r"\n[ \t]*\n", re.sub(r"\r\n?", "\n", text)):
        lines = block.split("\n")
        widest = max(line.count("|") for line in lines)
        cells += len(lines) * widest
    return MARKDOWN if cells <= limits.TABLE_CELLS else WITHOUT_TABLES


def _shown(token: Token, game: "Game") -> Token:
    if token.children:
        return Token("inline", "", 0, children=list(_inline(token.children, game)))
    if token.type in ("heading_open", "heading_close"):
        # The page's own headings outrank a post's.
        return token.copy(tag=f"h{min(int(token.tag[1]) + 2, 6)}")
    return token


def ready(texts: Iterable[str], game: "Game") -> None:
    """Before the game is locked, for texts that the action will render."""
    for text in texts:
        rendered(text, game)


def rendered(text: str, game: "Game") -> str:
    if title := TITLE.match(text):
        # The post of a proposal or a poll is its title over a text that is ready already.
        return f"{_rendered(title[0], game)}\n{_rendered(text[title.end() :], game)}".rstrip()
    return _rendered(text, game)


@memoized
def _rendered(text: str, game: "Game") -> str:
    html = MARKDOWN.renderer.render([_shown(token, game) for token in parsed(text)], MARKDOWN.options, {})
    # A box that can scroll sideways must be within reach of the keyboard.
    html = re.sub("<(pre|table)>", r'<\1 tabindex="0">', html)
    return CLEANER.clean(html).rstrip()


def literal(text: object) -> str:
    """Markdown that shows this text as it is."""
    escaped = re.sub(r"([\\`*\[\]<>|~#]|&(?=\w+;)|(?<!\w)_|_(?![^\W_]))", r"\\\1", " ".join(str(text).split()))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])(?=\s|$|[-=])", r"\1\\\2", escaped)


def without_needless_escapes(markdown: str) -> str:
    """For showing Markdown as typed. Release 0.1.0 escaped every "&", though only one that begins an entity needs it."""
    return re.sub(r"(`[^`]*`|\\\\)|\\(?=&(?!#?\w+;))", r"\1", markdown)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A Markdown table of plain text."""
    lines = [[literal(cell) for cell in row] for row in (headings, *rows)]
    lines.insert(1, ["---"] * len(headings))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
