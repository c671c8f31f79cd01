"""Two texts compared word by word: to show, to store as edits, and to trace a sentence to its source."""

import difflib
import functools
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from games.engine import limits
from games.rulebook.text import edits, word_search
from games.rulebook.text.word_search import NoMatch

T = TypeVar("T")

WORD = re.compile(r"\s+|\w+(?:['\u2019]\w+)*|.", re.DOTALL)
WORD_AND_GAP = re.compile(r"\S+\s*|\s+")
SENTENCE_END = re.compile(r"(?<!\s)\s*\n\s*|(?<=[.!?])\s+(?=[^a-z\s])")
# Comparing can take time by the cube of the length. Once these are spent, what is left counts as rewritten.
LOOKS_A_CHARACTER = 10
LOOKS_AT_LEAST = 2_000


class Run(NamedTuple):
    """A stretch that is the same on both sides, or one that differs."""

    old: str
    new: str

    @property
    def same(self) -> bool:
        return self.old == self.new


def sentences(text: str) -> list[str]:
    """Each with the space that follows it, so that they join up to the text."""
    ends = [0, *(gap.end() for gap in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in zip(ends, ends[1:], strict=False) if start < end]  # noqa: RUF007


class _Matcher(difflib.SequenceMatcher[str]):
    """Finds no more matches once it has used up its looks."""

    b2j: dict[str, list[int]]
    a: Sequence[str]

    def __init__(self, looks: int) -> None:
        super().__init__(str.isspace)
        self.looks = looks

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> difflib.Match:
        if self.looks >= 0:
            self.looks -= sum(1 + len(self.b2j.get(each, ())) for each in self.a[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self.looks >= 0 else difflib.Match(alo, blo, 0)


def _runs(matcher: _Matcher, old: Sequence[str], new: Sequence[str]) -> Iterator[Run]:
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[-1 - at] != new[-1 - at]), shortest - head)
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    yield Run("".join(old[:head]), "".join(new[:head]))
    matcher.set_seqs(left, right)
    for _, a, b, c, d in matcher.get_opcodes():
        yield Run("".join(left[a:b]), "".join(right[c:d]))
    yield Run("".join(old[len(old) - tail :]), "".join(new[len(new) - tail :]))


def aligned(old: Sequence[str], new: Sequence[str]) -> list[tuple[bool, slice, slice]]:
    """The stretches of two lists, each with whether it is the same in both."""
    matcher = _Matcher(LOOKS_AT_LEAST + LOOKS_A_CHARACTER * sum(map(len, [*old, *new])))
    matcher.set_seqs(old, new)
    return [(kind == "equal", slice(a, b), slice(c, d)) for kind, a, b, c, d in matcher.get_opcodes()]


def _refined(matcher: _Matcher, run: Run, splits: Sequence[Callable[[str], list[str]]]) -> Iterator[Run]:
    """What differs at one grain is compared again at the next."""
    if run.same or not splits:
        yield from [run] if any(run) else []
        return
    for part in list(_runs(matcher, splits[0](run.old), splits[0](run.new))):
        yield from _refined(matcher, part, splits[1:])


def compare(old: str, new: str) -> list[Run]:
    merged: list[Run] = []
    matcher = _Matcher(LOOKS_AT_LEAST + LOOKS_A_CHARACTER * (len(old) + len(new)))
    for run in _refined(matcher, Run(old, new), (sentences, WORD_AND_GAP.findall, WORD.findall)):
        # Changes with only a space between them read better as one.
        joins = len(merged) > 1 and not run.same and merged[-1].same and merged[-1].old == " "
        taken = 2 if joins else int(bool(merged) and merged[-1].same == run.same)
        parts = [*(merged.pop(-back) for back in range(taken, 0, -1)), run]
        merged.append(Run("".join(part.old for part in parts), "".join(part.new for part in parts)))
    return merged


def abridged(runs: Sequence[Run]) -> list[Run]:
    """Only the lines that change, with a mark for each stretch that is left out."""
    kept = []
    for at, run in enumerate(runs):
        lines = run.old.split("\n")
        # The ends of an unchanged run share their lines with the changes beside it.
        head, tail = lines[: int(at > 0)], lines[len(lines) - int(at < len(runs) - 1) :]
        if run.same and "".join(lines[len(head) : len(lines) - len(tail)]).strip():
            words = "\n".join([*head, "…", *tail])
            kept.append(Run(words, words))
        else:
            kept.append(run)
    return kept


# Each preview asks again about the rules that the author is not typing in.
@functools.lru_cache(maxsize=limits.CHANGES)
def as_edits(old: str, new: str) -> list[dict[str, Any]] | None:
    """Edits that turn one into the other, each with context enough to match once. None if there are no such edits."""
    runs = compare(old, new)
    count = sum(not run.same for run in runs)
    if count > limits.EDITS or count * max(len(old), len(new)) > limits.SEARCHED_LIGHTLY:
        return None
    text, position, made = old, 0, []
    for run in runs:
        if not run.same:
            end = position + len(run.old)
            span = _with_context(text, position, end)
            if span is None:
                return None
            made.append(
                {
                    "op": "replace",
                    "old": text[span[0] : span[1]],
                    "new": text[span[0] : position] + run.new + text[end : span[1]],
                }
            )
            text = text[:position] + run.new + text[end:]
        position += len(run.new)
    try:
        return made if edits.apply(old, made, limits.POST_CHARACTERS) == new else None
    except NoMatch:
        return None


def _with_context(text: str, start: int, end: int) -> tuple[int, int] | None:
    """It stays inside its own sentence if it can, so that edits to different sentences do not collide.

    The context sets the place apart even from the same words in another case, or inside longer words.
    """
    lefts = [word.start() for word in re.finditer(r"\S+", text[:start])][::-1]
    rights = [end + word.end() for word in re.finditer(r"\S+", text[end:])]
    gaps = list(SENTENCE_END.finditer(text))
    opens = max([0, *(gap.end() for gap in gaps if gap.end() <= start)])
    closes = min([len(text), *(gap.start() for gap in gaps if gap.start() >= end)])
    if text[start:end].strip() and any(gap.end() == end for gap in gaps):
        closes = end
    for low, high in ((opens, closes), (0, len(text))):
        before, after = [start, *(at for at in lefts if at >= low)], [end, *(at for at in rights if at <= high)]
        reach = 1
        while reach < 2 * max(len(before), len(after)):
            span = before[min(reach, len(before) - 1)], after[min(reach, len(after) - 1)]
            if word_search.find(text, text[span[0] : span[1]], word_search.Manner.ANY_CASE_INSIDE_WORDS) == [span]:
                return span
            reach *= 2
    return None


def with_origins(text: str, known: Sequence[tuple[str, T]], new: T) -> list[tuple[str, T]]:
    """Each of its sentences, with the origin that it had in the text before, or else with the new one."""
    earlier: dict[str, deque[T]] = defaultdict(deque)
    for sentence, origin in known:
        earlier[" ".join(sentence.split())].append(origin)
    found = []
    for sentence in sentences(text):
        origins = earlier.get(" ".join(sentence.split()))
        found.append((sentence, origins.popleft() if origins else new))
    return found
