"""Reading an export's JSON with a page of rows in memory, whatever its spacing and the order of its keys.

The standard decoder reads every key and every row. This module only steps over the marks between them, and notes where
each page lies. The streaming libraries will not do for a stranger's file: ijson 3.6 crashes the process on a number of
5,000 digits, and json-stream 2.5 takes a file that lacks its commas.
"""

import json
import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from games.archive.exports.errors import InvalidExport, Unreadable
from games.archive.exports.file_text import Text

PAGE_CHARACTERS = 16_000
# Longer than any word or escape, so what is read this far from the end of the text in hand was not cut in two.
MARGIN = 16
# No game's rows are this short on average, and millions that were would take minutes to read.
SHORTEST_ROW = 40
SPARE_ROWS = 100_000
# Outside the rows, where an export has about a hundred.
MOST_KEYS = 10_000
NOT_AN_EXPORT = "This is not the download of a game."
SPACE = re.compile(r"[ \t\n\r]*")


def _no_fraction(text: str) -> NoReturn:
    raise ValueError(f"it holds the number {text[:20]}, and a download has only whole numbers")


_decode = json.JSONDecoder(parse_float=_no_fraction, parse_constant=_no_fraction).raw_decode


class RowList(Sequence[Any]):
    """A list that stays in the file's text, and is decoded a page at a time whenever it is read."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._spans: list[tuple[int, int]] = []
        # The place of each page's first row, and last of all the number of rows.
        self._firsts = [0]
        self._open: tuple[int, list[Any]] = (-1, [])

    def add_page(self, start: int, end: int, rows: int) -> None:
        self._spans.append((start, end))
        self._firsts.append(self._firsts[-1] + rows)

    def _page(self, number: int) -> list[Any]:
        try:
            return list(json.loads(f"[{self._text.between(*self._spans[number])}]"))
        except RecursionError as error:
            raise Unreadable(str(error)) from None

    def __len__(self) -> int:
        return self._firsts[-1]

    def __iter__(self) -> Iterator[Any]:
        for number in range(len(self._spans)):
            yield from self._page(number)

    def __getitem__(self, place: Any) -> Any:
        place = range(len(self))[place]
        number = bisect_right(self._firsts, place) - 1
        if self._open[0] != number:
            self._open = number, self._page(number)
        return self._open[1][place - self._firsts[number]]


def is_a_list(rows: Any) -> bool:
    return isinstance(rows, list | RowList)


def as_list(rows: Any) -> Sequence[Any]:
    """Raises TypeError for what cannot be made one."""
    return rows if is_a_list(rows) else list(rows)


def read(text: Text, most_held: float = math.inf) -> Any:
    """As `json.loads`, but each list in a section is a `RowList`. Raises InvalidExport.

    `most_held` is the most characters in one row, and also in all that lies outside the rows.
    """
    try:
        return _Reader(text, most_held).document()
    except (ValueError, RecursionError) as error:
        raise Unreadable(str(error)) from None


class _Reader:
    def __init__(self, whole: Text, most_held: float) -> None:
        self.whole = whole
        self.chunks = iter(whole)
        self.most_held = most_held
        # The text in hand, and how far into it the reading has got.
        self.text = ""
        self.at = 0
        # Where in the file that text begins.
        self.offset = 0
        self.line = 1
        self.column = 1
        self.rows_read = 0
        self.keys_read = 0
        self.characters_kept = 0

    @property
    def position(self) -> int:
        return self.offset + self.at

    def document(self) -> Any:
        found = self._part(())
        if self._next_mark():
            self._break_off(self.at)
        return found

    def _part(self, path: tuple[str, ...]) -> Any:
        """Lists of rows lie at `sections`, then a section's name, then a table's."""
        mark = self._next_mark()
        leads_to_rows = path[:1] in ((), ("sections",))
        if leads_to_rows and len(path) < 3 and mark == "{":
            return dict(self._pair(path) for _ in self._items("}"))
        if leads_to_rows and len(path) == 3 and mark == "[":
            return self._rows()
        return self._kept_value()

    def _pair(self, path: tuple[str, ...]) -> tuple[str, Any]:
        if self._next_mark() != '"':
            self._break_off(self.at)
        self.keys_read += 1
        if self.keys_read > MOST_KEYS:
            raise InvalidExport(NOT_AN_EXPORT)
        key = self._kept_value()
        self._step_over(":")
        return key, self._part((*path, key))

    def _kept_value(self) -> Any:
        start = self.position
        value = self._value()
        self.characters_kept += self.position - start
        self._check_length(self.characters_kept)
        return value

    def _rows(self) -> RowList:
        rows = RowList(self.whole)
        start = end = count = 0
        for _ in self._items("]"):
            self._next_mark()
            if count and self.position - start >= PAGE_CHARACTERS:
                rows.add_page(start, end, count)
                count = 0
            if not count:
                start = self.position
            self._value()
            end = self.position
            count += 1
            self.rows_read += 1
            if self.rows_read > SPARE_ROWS + end // SHORTEST_ROW:
                raise InvalidExport(NOT_AN_EXPORT)
        if count:
            rows.add_page(start, end, count)
        return rows

    def _items(self, closing: str) -> Iterator[None]:
        """Stops before each item of the list or object that opens here, for the caller to read it."""
        self.at += 1
        if self._next_mark() != closing:
            yield
            while self._next_mark() == ",":
                self.at += 1
                yield
        self._step_over(closing)

    def _step_over(self, mark: str) -> None:
        if self._next_mark() != mark:
            self._break_off(self.at)
        self.at += 1

    def _next_mark(self) -> str:
        """Steps over any space, and gives the character after it. That is empty at the end of the file."""
        while True:
            self.at = SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def _value(self) -> Any:
        self._next_mark()
        while True:
            try:
                value, end = _decode(self.text, self.at)
            except json.JSONDecodeError as error:
                may_go_on = error.pos + MARGIN > len(self.text) or error.msg.startswith("Unterminated string")
                if not (may_go_on and self._read_more()):
                    self._break_off(error.pos)
            else:
                if end + MARGIN <= len(self.text) or not self._read_more():
                    self.at = end
                    return value

    def _read_more(self) -> bool:
        """Lets go of what has been read, and at least doubles the rest, so that a long row is tried only a few times."""
        added = []
        wanted: float = len(self.text) - self.at
        self._check_length(wanted)
        wanted = min(wanted, self.most_held - wanted)
        for chunk in self.chunks:
            added.append(chunk)
            wanted -= len(chunk)
            if wanted <= 0:
                break
        if not added:
            return False
        self.line, self.column = self._place_of(self.at)
        self.offset += self.at
        self.text = "".join([self.text[self.at :], *added])
        self.at = 0
        return True

    def _check_length(self, characters: float) -> None:
        if characters > self.most_held:
            raise InvalidExport(
                f"One part of it has over {self.most_held:,} characters. "
                "If it is the download of a game, the site's operator can import it on the command line."
            )

    def _place_of(self, position: int) -> tuple[int, int]:
        line_breaks = self.text.count("\n", 0, position)
        if line_breaks:
            return self.line + line_breaks, position - self.text.rfind("\n", 0, position)
        return self.line, self.column + position

    def _break_off(self, position: int) -> NoReturn:
        line, column = self._place_of(position)
        raise InvalidExport(
            f"This is not JSON, or it is cut short: it breaks off at line {line}, column {column}."
        ) from None
