"""A three-way merge of lines. Unlike git's, it lets two sides change lines that are next to each other."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from games.rulebook.text import diffs

Lines = tuple[str, ...]
# From 0 to 1: how much two lines must have in common for one to count as the other, edited.
ALIKE = 0.6
# The indent of lines that are all empty, which is more than any other's.
NO_INDENT = 1_000_000


class Hunk(NamedTuple):
    """The old lines from `start` up to `end` become `lines`."""

    start: int
    end: int
    lines: Lines

    @property
    def inserts(self) -> bool:
        return self.start == self.end

    @property
    def grows(self) -> bool:
        return len(self.lines) > self.end - self.start


class MergedLines(NamedTuple):
    """Where the sides overlap, `lines` are the author's. `overlaps` are those places in the old lines, from 0."""

    lines: Lines
    overlaps: list[int]


def merged(seen: Lines, current: Lines, given: Lines) -> MergedLines:
    """Makes the difference from `seen` to `given` in `current`."""
    own = hunks(seen, given)
    others = sorted(set(hunks(seen, current)) - set(own))
    made = list(own)
    overlaps = []
    first_near = 0
    for other in others:
        while first_near < len(own) and own[first_near].end < other.start:
            first_near += 1
        if any(_overlap(seen, hunk, other) for hunk in _up_to(own, first_near, other.end)):
            overlaps.append(other.start)
        else:
            made.append(other)
    lines: list[str] = []
    position = 0
    for hunk in sorted(made):
        lines += [*seen[position : hunk.start], *hunk.lines]
        position = hunk.end
    return MergedLines((*lines, *seen[position:]), overlaps)


def _up_to(found: Sequence[Hunk], first: int, position: int) -> Iterator[Hunk]:
    for at in range(first, len(found)):
        if found[at].start > position:
            return
        yield found[at]


def _overlap(old: Lines, one: Hunk, other: Hunk) -> bool:
    """The two differ, and they touch or cross."""
    first, second = sorted((one, other))
    if second.start < first.end:
        return True
    # Lines that are added at one place have no order that either author chose.
    if first.grows and second.grows:
        return True
    return second.inserts and _loses_its_heading(old, first, second)


def _loses_its_heading(old: Lines, removal: Hunk, insertion: Hunk) -> bool:
    """A line that was added to the end of a block must not join another, if that block is removed."""
    if removal.lines:
        return False
    return _least_indent(old[removal.start : removal.end]) < _least_indent(insertion.lines) < NO_INDENT


def _least_indent(lines: Lines) -> int:
    indents = [len(line) - len(line.lstrip()) for line in lines if line.strip()]
    return min(indents, default=NO_INDENT)


@functools.lru_cache(maxsize=256)
def hunks(old: Lines, new: Lines) -> tuple[Hunk, ...]:
    """In order, and as small as they can be: a line that is edited is a hunk of its own."""
    found = []
    stretches = _stretches(old, new)
    floor = 0
    for at, (in_old, in_new) in enumerate(stretches):
        ceiling = stretches[at + 1][0].start if at + 1 < len(stretches) else len(old)
        hunk = _slid(old, Hunk(in_old.start, in_old.stop, new[in_new]), floor, ceiling)
        found += _split(old, hunk)
        floor = hunk.end
    return tuple(_with_insertions_joined(found))


def _stretches(old: Lines, new: Lines) -> list[tuple[slice, slice]]:
    """Those that differ. The common ends are set aside first, so that most of a long script is never searched."""
    shortest = min(len(old), len(new))
    head = 0
    while head < shortest and old[head] == new[head]:
        head += 1
    tail = 0
    while tail < shortest - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    # With its line end, an empty line counts as a space, on which no match is begun.
    left = [f"{line}\n" for line in old[head : len(old) - tail]]
    right = [f"{line}\n" for line in new[head : len(new) - tail]]
    found = []
    for is_same, in_old, in_new in diffs.aligned(left, right):
        if not is_same:
            found.append((_moved(in_old, head), _moved(in_new, head)))
    return found


def _moved(stretch: slice, by: int) -> slice:
    return slice(stretch.start + by, stretch.stop + by)


def _slid(old: Lines, hunk: Hunk, floor: int, ceiling: int) -> Hunk:
    """Lines that are added or removed beside equal ones could lie in several places. This picks the likeliest.

    So a new function is not taken to begin below the decorator that it shares with the next one.
    """
    if hunk.lines and not hunk.inserts:
        return hunk
    size = len(hunk.lines) or hunk.end - hunk.start
    longer = (*old[floor : hunk.start], *hunk.lines, *old[hunk.start : ceiling])
    first = last = hunk.start - floor
    while first > 0 and longer[first - 1] == longer[first - 1 + size]:
        first -= 1
    while last + size < len(longer) and longer[last] == longer[last + size]:
        last += 1

    def awkwardness(at: int) -> tuple[bool, int, int]:
        line_before = old[floor + at - 1] if floor + at else ""
        begins_a_paragraph = not line_before.strip() or not longer[at].strip()
        return not begins_a_paragraph, _least_indent(longer[at : at + 1]), -at

    best = min(range(first, last + 1), key=awkwardness)
    if hunk.inserts:
        return Hunk(floor + best, floor + best, longer[best : best + size])
    return Hunk(floor + best, floor + best + size, ())


def _split(old: Lines, hunk: Hunk) -> list[Hunk]:
    """Pairs off the lines at either end that are edits of each other, and leaves what is between as one hunk."""
    start, end, lines = hunk
    first, last = 0, len(lines)
    is_even = end - start == len(lines)
    parts = []
    while start < end and first < last and (is_even or _pair_off(old, lines, (start, first), (end - 1, last - 1))):
        parts.append(Hunk(start, start + 1, (lines[first],)))
        start += 1
        first += 1
    while start < end and first < last and _likeness(old[end - 1], lines[last - 1]) >= ALIKE:
        parts.append(Hunk(end - 1, end, (lines[last - 1],)))
        end -= 1
        last -= 1
    parts.append(Hunk(start, end, lines[first:last]))
    return sorted(part for part in parts if part.lines != old[part.start : part.end])


def _pair_off(old: Lines, new: Lines, firsts: tuple[int, int], lasts: tuple[int, int]) -> bool:
    """Whether the first lines of each side belong together. A side's only line goes with the end that is most like it."""
    likeness = _likeness(old[firsts[0]], new[firsts[1]])
    has_an_only_line = firsts[0] == lasts[0] or firsts[1] == lasts[1]
    if has_an_only_line and _likeness(old[lasts[0]], new[lasts[1]]) > likeness:
        return False
    return likeness >= ALIKE


def _likeness(one: str, other: str) -> float:
    return Indel.normalized_similarity(one.strip(), other.strip())


def _with_insertions_joined(found: list[Hunk]) -> list[Hunk]:
    """Sliding can bring two of one side's insertions to one place, where they must keep their order."""
    joined: list[Hunk] = []
    for hunk in found:
        if joined and hunk.inserts and joined[-1].inserts and joined[-1].start == hunk.start:
            joined[-1] = Hunk(hunk.start, hunk.end, joined[-1].lines + hunk.lines)
        else:
            joined.append(hunk)
    return joined
