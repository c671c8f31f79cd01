"""MediaWiki's source, as BlogNomic keeps its rules. It is turned into Markdown, line for line."""

import re
from collections.abc import Callable

from games.engine.text.source import Line, Remark, left_out

HEADING = re.compile(r"(={1,6})(?=[^=])(.{1,400}?)={1,6}")
BULLETS = re.compile(r"([*#:;]{1,8}) *+")
FURNITURE = re.compile(r"(?>(?:\{\{[^{}]{0,300}\}\}|__[A-Z]{1,20}__|\[\[Category:[^\[\]]{0,200}\]\]| )+)")
COMMENT = re.compile(r"<!--(?>(?:(?!<!--|-->).)*)-->", re.DOTALL)
TAG = re.compile(r"</?(?:div|span|center|font|small|big|u|nowiki|blockquote|noinclude)\b[^<>]{0,300}>")
INLINE: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"'''|</?b>"), "**"),
    (re.compile(r"''|</?i>"), "*"),
    (re.compile(r"</?code>"), "`"),
    (re.compile(r"<br ?/?>"), " "),
    (re.compile(r"\[\[#([^\[\]|]{1,200})(?:\|([^\[\]|]{1,200}))?\]\]"), lambda link: _to_a_heading(*link.groups())),
    (re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]"), r"\1"),
    (re.compile(r"\[(https?://[^\s\[\]]{1,500}) ([^\[\]]{1,200})\]"), r"[\2](\1)"),
]
CELL_STYLE = re.compile(r"^ *+(?>(?:[a-z-]{1,20}=(?:\"[^\"|]{0,200}\"|\w{1,20}) *+)+)\|")


def fits(lines: list[Line]) -> int:
    return sum(bool(HEADING.fullmatch(line.text)) for line in lines)


def as_markdown(lines: list[Line]) -> tuple[list[Line], list[Remark]]:
    lines, remarks = _without_comments(lines)
    written: list[Line] = []
    table: list[Line] | None = None
    for number, text in lines:
        text = TAG.sub("", text).rstrip()
        if table is not None and not HEADING.fullmatch(text):
            table.append(Line(number, text))
            if text.lstrip().startswith("|}"):
                written += _table(table)
                table = None
            continue
        written += _table(table)
        table = None
        if text.lstrip().startswith("{|"):
            table = []
        elif FURNITURE.fullmatch(text):
            remarks += left_out([Line(number, text)], "A wiki's template or category is left out.")
        else:
            written.append(Line(number, _converted(text)))
    return written + _table(table), remarks


def _without_comments(lines: list[Line]) -> tuple[list[Line], list[Remark]]:
    text = "\n".join(line.text for line in lines)
    remarks, number, position = [], 1, 0
    for found in COMMENT.finditer(text):
        number, position = number + text.count("\n", position, found.start()), found.start()
        remarks.append(Remark(number, "A hidden comment is left out.", found[0]))
    rest = COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    return [Line(line.number, words) for line, words in zip(lines, rest, strict=True)], remarks


def _converted(text: str) -> str:
    if heading := HEADING.fullmatch(text):
        return f"{'#' * len(heading[1])} {_inline(heading[2].strip())}"
    if bullets := BULLETS.match(text):
        outer, own = bullets[1][:-1], bullets[1][-1]
        margin = "".join({"*": "  ", "#": "   "}.get(each, "") for each in outer)
        return margin + {"*": "* ", "#": "1. "}.get(own, "") + _inline(text[bullets.end() :])
    return _inline(text)


def _inline(text: str) -> str:
    for form, written in INLINE:
        text = form.sub(written, text)
    return text.rstrip()


def _to_a_heading(heading: str, words: str | None) -> str:
    return f"[{words or heading}](#{re.sub('[ ()]', '_', heading)})"


def _table(table: list[Line] | None) -> list[Line]:
    """Its first row serves as its headings."""
    if not table:
        return []
    captions: list[str] = []
    # Each cell is its lines.
    cells: list[list[list[str]]] = [[]]
    for line in table:
        text = _inline(line.text.strip())
        if text.startswith(("|-", "|}")):
            cells.append([])
        elif text.startswith("|+"):
            captions.append(text[2:].strip())
        elif text.startswith(("|", "!")):
            cells[-1] += [[CELL_STYLE.sub("", cell)] for cell in re.split(r"\|\||!!", text[1:])]
        elif text:
            (cells[-1][-1] if cells[-1] else captions).append(text)
    rows = [[" ".join(cell).strip().replace("|", "\\|") for cell in row] for row in cells if row]
    if rows:
        # Markdown shows no more cells in a row than the first has.
        width = max(map(len, rows))
        rows[:1] = [rows[0] + [""] * (width - len(rows[0])), ["---"] * width]
    texts = ["", *captions, *[""][: len(captions)], *(f"| {' | '.join(row)} |" for row in rows), ""]
    return [Line(table[0].number, text) for text in texts]
