"""A text as its readers see it, marked up: with what changed, or with where each sentence came from.

Both take the HTML that `markup.rendered` made, and add only tags of their own.
"""

import functools
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape, unescape
from html.parser import HTMLParser
from itertools import accumulate, groupby
from typing import NamedTuple

from games.rulebook.text import diffs

INLINE = {"a", "code", "em", "s", "strong", "time"}
# Elements that hold nothing, and have no closing tag.
EMPTY = {"hr", "img"}
WORD = re.compile(r"[^\W_]+")
# Signs that lay a text out, and are seen by what they do.
LAYOUT = set("*_~`#>|-")
# What stands for the unchanged parts of the whole text, a list or a table.
GAPS = {"div": "<p>…</p>", "tbody": "<tr><td>…</td></tr>"} | dict.fromkeys(("ul", "ol"), '<li class="gap">…</li>')
# How far to look for a block's earlier form, and for a word's place in the Markdown.
BLOCKS_AHEAD = 20
CHARACTERS_AHEAD = 2_000
# Each marked word repeats the tags round it. A text that could grow by more than this is shown without them.
GROWTH = 30

# The inline elements round a character, as their opening tags and their closing ones.
Style = tuple[str, str]
PLAIN: Style = ("", "")


@dataclass
class Block:
    """An element with blocks inside it or, with no tag, a stretch of words."""

    tag: str = ""
    opening: str = ""
    blocks: list["Block"] = field(default_factory=list)
    text: str = ""
    styles: list[Style] = field(default_factory=list)
    # An item keeps its number, whatever is struck out or left out above it.
    number: int | None = None

    @functools.cached_property
    def inside(self) -> str:
        return "".join(each.around(each.inside) for each in self.blocks) or self.styled(0, len(self.text))

    @functools.cached_property
    def words(self) -> Counter[str]:
        return Counter(word for each in self.stretches() for word in WORD.findall(each.text))

    def stretches(self) -> Iterator["Block"]:
        if not self.tag:
            yield self
        for each in self.blocks:
            yield from each.stretches()

    def styled(self, start: int, stop: int) -> str:
        parts = []
        for (opening, closing), letters in groupby(self.styles[start:stop]):
            end = start + len(list(letters))
            parts += [opening, escape(self.text[start:end]), closing]
            start = end
        return "".join(parts)

    def around(self, html: str) -> str:
        opening = self.opening if self.number is None else f'<li value="{self.number}">'
        return f"{opening}{html}</{self.tag}>" if self.tag and self.tag not in EMPTY else opening + html


class _Reader(HTMLParser):
    def __init__(self, html: str, without: Collection[str]) -> None:
        super().__init__()
        self.whole = Block("div")
        self.open = [self.whole]
        self.without = without
        self.styles = [PLAIN]
        self.repeated = 0
        # A line ends after each <br> as well, and that is enough to show.
        self.feed(html.replace("<br>", ""))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        opening, parent = self.get_starttag_text() or "", self.open[-1]
        if tag in INLINE:
            before, after = outer = self.styles[-1]
            is_dropped = tag in self.without and ("class", "picture") not in attrs
            self.styles.append(outer if is_dropped else (before + opening, f"</{tag}>{after}"))
            return
        if tag == "img":
            before, after = self.styles[-1]
            opening = before + opening + after
        block = Block(tag, opening)
        if parent.tag == "ol":
            block.number = int(re.sub(r"\D", "", parent.opening) or 1) + len(parent.blocks)
        parent.blocks.append(block)
        if tag not in EMPTY:
            self.open.append(block)

    def handle_endtag(self, tag: str) -> None:
        if tag in INLINE:
            self.styles.pop()
        else:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        blocks, style = self.open[-1].blocks, self.styles[-1]
        if not blocks or blocks[-1].tag:
            if data.isspace() and len(self.styles) == 1:
                return
            blocks.append(Block())
        blocks[-1].text += data
        blocks[-1].styles += [style] * len(data)
        self.repeated += sum(map(len, style)) * len(diffs.WORD.findall(data))


def _read(html: str, without: Collection[str] = ()) -> Block | None:
    reader = _Reader(html, without)
    return reader.whole if reader.repeated <= GROWTH * len(html) else None


def _plain(html: str) -> Block:
    return _Reader(html, INLINE).whole


def _tagged(tag: str, html: str) -> str:
    return html and f"<{tag}>{html}</{tag}>"


def _wholly(tag: str, block: Block) -> str:
    if not block.tag or block.tag in EMPTY:
        return _tagged(tag, block.around(block.inside))
    return block.around("".join(_wholly(tag, each) for each in block.blocks))


def _steps(old: Block, new: Block) -> Iterator[tuple[bool, int, int]]:
    """Whether each stretch stays as it is, and its length on each side. A new emphasis or link is a change."""
    left = right = 0
    for run in diffs.compare(old.text, new.text):
        if run.same:
            alike = (old.styles[left + at] == new.styles[right + at] for at in range(len(run.old)))
            for same, letters in groupby(alike):
                length = len(list(letters))
                yield same, length, length
        else:
            yield False, len(run.old), len(run.new)
        left, right = left + len(run.old), right + len(run.new)


def _reworded(old: Block, new: Block) -> str:
    html, left, right = [], 0, 0
    for same, steps in groupby(_steps(old, new), key=lambda step: step[0]):
        _, lost, gained = map(sum, zip(*steps, strict=True))
        was, now = old.styled(left, left + lost), new.styled(right, right + gained)
        html.append(now if same else _tagged("del", was) + _tagged("ins", now))
        left, right = left + lost, right + gained
    return "".join(html)


def _is_akin(old: Block, new: Block) -> bool:
    shared = (old.words & new.words).total()
    return old.tag == new.tag and 2 * shared >= min(old.words.total(), new.words.total())


def _paired(old: list[Block], new: list[Block]) -> Iterator[tuple[Block | None, Block | None]]:
    """Each of the old with the new that it became, if any."""
    if [each.tag for each in old] == [each.tag for each in new]:
        yield from zip(old, new, strict=True)
        return
    done = 0
    for each in old:
        ahead = range(done, min(done + BLOCKS_AHEAD, len(new)))
        akin = [at for at in ahead if _is_akin(each, new[at])]
        if not akin:
            yield each, None
            continue
        best = max(akin, key=lambda at: (each.words & new[at].words).total())
        yield from ((None, added) for added in new[done:best])
        yield each, new[best]
        done = best + 1
    yield from ((None, added) for added in new[done:])


def _changes(old: Block, new: Block, brief: bool) -> str:
    if not new.tag:
        return _reworded(old, new)
    html = []
    keys = ([f"{each.opening} {each.inside}" for each in block.blocks] for block in (old, new))
    for same, left, right in diffs.aligned(*keys):
        if same:
            whole = "".join(each.around(each.inside) for each in new.blocks[right])
            html.append(GAPS.get(new.tag, whole) if brief else whole)
            continue
        for was, now in _paired(old.blocks[left], new.blocks[right]):
            # A list that starts at another number is another list.
            if was and now and was.opening == now.opening:
                html.append(now.around(_changes(was, now, brief)))
            else:
                html += [_wholly(tag, each) for tag, each in (("del", was), ("ins", now)) if each]
    return "".join(html)


class Text(NamedTuple):
    markdown: str
    html: str


class Redline(NamedTuple):
    html: str
    # False where the Markdown changes in a way that the reader would miss, as in a link's address.
    shows_all: bool


def _unmarked(typed: str, tag: str, html: str) -> set[str]:
    """The characters that are not shown inside that tag. An escape counts as the sign that it stands for."""
    typed = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", typed)
    marked = unescape(re.sub("<[^>]*>", "", "".join(re.findall(f"(?s)<{tag}>(.*?)</{tag}>", html))))
    return {each for each in Counter(typed) - Counter(marked) if not each.isspace()}


def _marks_each_sign(old: Text, new: Text, html: str) -> bool:
    """Layout may come or go unmarked, but one sign may not turn into another: "- 5" and "* 5" look alike."""
    runs = [run for run in diffs.compare(old.markdown, new.markdown) if not run.same]
    lost = _unmarked("".join(run.old for run in runs), "del", html)
    gained = _unmarked("".join(run.new for run in runs), "ins", html)
    return lost | gained <= LAYOUT and not (lost and gained)


def redline(old: Text, new: Text, *, brief: bool = False) -> Redline:
    """A brief one leaves out the paragraphs, items and rows that stay the same."""
    before, after = _read(old.html), _read(new.html)
    if before is None or after is None:
        return Redline(_changes(_plain(old.html), _plain(new.html), brief), shows_all=False)
    html = _changes(before, after, brief)
    was, now = (Counter(WORD.findall(each.markdown)) for each in (old, new))
    # The same words are gained and lost in both forms.
    same_words = now + before.words == was + after.words
    return Redline(html, same_words and ("<ins>" in html or "<del>" in html) and _marks_each_sign(old, new, html))


def traced(text: Text, links: Sequence[tuple[str, str]]) -> str:
    """Puts the words of each of `diffs.sentences(text.markdown)` inside its pair of tags, in place of their own links."""
    whole = _read(text.html, without={"a"}) or _plain(text.html)
    position = 0
    ends = list(accumulate(map(len, diffs.sentences(text.markdown))))[:-1]

    def sentence_of(word: str) -> int:
        nonlocal position
        found = text.markdown.find(word, position, position + len(word) + CHARACTERS_AHEAD)
        if found >= 0 and not word.isspace():
            position = found + len(word)
        return bisect_right(ends, position - 1)

    def linked(block: Block) -> str:
        if block.tag:
            return "".join(each.around(linked(each)) for each in block.blocks)
        html = []
        for number, run in groupby(diffs.WORD.finditer(block.text), key=lambda word: sentence_of(word[0])):
            words = list(run)
            start, end = words[0].start(), words[-1].end()
            stop = start + len(block.text[start:end].rstrip())
            opening, closing = links[number] if stop > start else ("", "")
            html += [opening, block.styled(start, stop), closing, block.text[stop:end]]
        return "".join(html)

    return linked(whole)
