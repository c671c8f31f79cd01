"""Numbers, lists and times as the clerk writes them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal

SMALL_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SECOND_STOP = re.compile(r'(?<!\.)((?:\.{3}|[.!?…])"?)\.(?!\S)')


class Titles(dict[str, str]):
    """What sentences call things that have short names. One with no title goes by its name, with spaces."""

    # The names of those that are a yes or no, which sentences treat as adjectives.
    switches: frozenset[str] = frozenset()

    def __missing__(self, name: str) -> str:
        return name.replace("_", " ")


NO_TITLES = Titles()


def counted(count: int, noun: str, plural: str = "") -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def spelt(count: int, noun: str) -> str:
    """As `counted`, for running prose: "three days"."""
    if count >= len(SMALL_NUMBERS):
        return counted(count, noun)
    if count == 1:
        return f"one {noun}"
    return f"{SMALL_NUMBERS[count]} {noun}s"


def listed(things: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(thing) for thing in things] or ["nobody"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def plain_number(amount: Decimal | int) -> str:
    """With no exponent and no trailing zeros."""
    digits = f"{Decimal(amount):f}"
    if "." in digits:
        digits = digits.rstrip("0").rstrip(".")
    return "0" if digits == "-0" else digits


def iso_time(moment: datetime) -> str:
    """A time for programs to read. Posts' hashes cover this form, so it cannot change."""
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def stamp(moment: datetime) -> str:
    """A time in the clerk's text. Pages recognise this form, and show it in the reader's zone."""
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def one_stop(sentences: str) -> str:
    """Drops a full stop that follows another ending, as when a sentence ends on a name or a title that has its own."""
    return SECOND_STOP.sub(r"\1", sentences)


def one_last_stop(sentences: str) -> str:
    """As `one_stop`, but only at the very end, so that whatever a post quotes is recorded as it was typed."""
    start, space, last_word = sentences.rpartition(" ")
    return start + space + one_stop(last_word)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
