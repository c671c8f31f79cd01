"""The part of a board that a page shows. A board can be far too large to send whole."""

from dataclasses import dataclass

# How many squares across a view can be, from the closest.
SPANS = (3, 5, 7, 11, 15, 21, 31)
USUAL_SPAN = 11


@dataclass(frozen=True)
class Stretch:
    """The squares along one axis, from the first to the last."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    @property
    def middle(self) -> int:
        return (self.first + self.last) // 2

    @property
    def squares(self) -> range:
        return range(self.first, self.last + 1)

    def window(self, centre: int | None, span: int) -> "Stretch":
        """As many as `span` of its squares, as nearly around the centre as its ends allow."""
        length = min(span, self.length)
        first = (self.middle if centre is None else centre) - (length - 1) // 2
        first = max(self.first, min(first, self.last - length + 1))
        return Stretch(first, first + length - 1)


def extent(taken: list[int], least: int | None, most: int | None) -> Stretch:
    """An axis runs between its declared bounds. With none, it runs a square past the last that is taken, to grow into."""
    if not taken:
        known = [bound for bound in (least, most) if bound is not None]
        taken = known or [0]
    first = min(taken) - 1 if least is None else min(least, *taken)
    last = max(taken) + 1 if most is None else max(most, *taken)
    return Stretch(first, last)


def nearest_span(asked: int | None, longest_side: int) -> int:
    """No wider than is needed to show the whole board."""
    enough = next((span for span in SPANS if span >= longest_side), SPANS[-1])
    wanted = min(SPANS, key=lambda span: abs(span - (asked or USUAL_SPAN)))
    return min(wanted, enough)
