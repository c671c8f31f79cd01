"""Times the readers at two sizes, on ordinary and on hostile text. A ratio near 4 is linear, and near 16 quadratic.

.venv/bin/python bench/readers.py [FILE...]
"""

import contextlib
import sys
import time
from collections.abc import Callable
from pathlib import Path

from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.tables import Column
from games.archive.readers.text_files import as_typed, decoded
from games.archive.readers.things import read_things
from games.engine import limits
from games.engine.text.source import Unreadable
from games.proposals.reader.ballots import MARKS, read_proposals

RULING = "-" * 72
PROSE = "      Each player who holds a spoon at the end of the week must stir the\n      pot, and may then drink.\n\n"
RULE = f"{RULING}\nRule 1/0 (Power=1)\nSpoons\n\n{PROSE * 12}History:\n\nEnacted by P1 (Ada), 03 May 2007\n"
# What comes first, and what is then repeated.
RULESETS = [
    ("", RULE),
    *(
        ("", piece)
        for piece in ("\n", " ", "-", "\r", "#", "## 1\n", "1. a\n", "**1** a\n", "a\n---\n", "\u0301\u0323")
    ),
    *(("## 1\n", piece) for piece in ("[", "[a](", "*", "```\n", "a b\n", "[a] ", "### b\n", "History\n", "1 ", "\ta")),
    *(("== A ==\n", piece) for piece in ("=", "<!--", "{{a}} ", "[[a|", "{|\n", "<div ", "''")),
    *(("== A ==\n{|\n", piece) for piece in ("|a\n", "a\n", "|-\n|a\n", "a=b ")),
    *(("Rule 1/0(m) : A\nSo.\n0. Created ", piece) for piece in ("1 May 2000 ", "\n a", "\n1. a")),
    *(("# ", piece) for piece in ("*a", "<a ", "(m,", "Rules ")),
    *(
        ("", piece)
        for piece in ("---\n", "---\na: b\n", "---\nrule: 1\n---\nSo.\n", "==> 1.md <==\nSo.\n", "| 1 | So. |\n")
    ),
    *(("## Contents\n", piece) for piece in ("* [1 A](#a)\n### A\nSo.\n", "1 [a](", "[1](a) ")),
    ("", "# A\n## A\nSo.\n"),
]
PAGES = [
    "<p>a",
    "<li>a",
    "<b>a</b>",
    "<br>",
    "<tr><td>a",
    "<ol><li>a</ol>",
    "<h2>1</h2>a",
    "<nav>a</nav>",
    "<th>a",
    "<tbody><tr><td>a</tbody>",
    "<!--",
    "<pre>a</pre>",
]
TABLES = ["Ada,1\n", "\nName,Points\n", "a\n", ",", "| [a](", '"']
BALLOTS = [
    'In Rule 5, replace "a" with "b". ',
    *('"', ' "a', "{", "{a}", "[", " 'a", "1. ", "1. A [Repeal] ", "[Repeal: A]", " ", "\n", "So. ", "* A ", "and "),
    *("In Rule 5 - a ", "Enact: ", "Repeal 5, ", ": ", "-", ". In Rule 5 ", "\n\nProposal 1 - ", "Part 1 ", "\n1. a"),
    *(
        "\n<<",
        ":\n```a",
        "\n\n[",
        "\n\n/*",
        ",",
        "\n\nA",
        'Amend R5 by adding "a" at the end of the last sentence or. ',
    ),
    *(
        'In R5, remove "a" and ',
        '\nIn R5:\n* Remove "a"',
        'In R5, replace "a" with "b"' + ', "a" with "b"' * 48 + " x. ",
    ),
]


def seconds(reader: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    with contextlib.suppress(Unreadable):
        reader(text)
    return time.process_time() - start


def read_table(text: str) -> object:
    return read_things(text, {"points": Column("Points", numeric=True)})


def compare(reader: Callable[[str], object], name: str, made: Callable[[int], str]) -> None:
    small, large = (seconds(reader, made(share)) for share in (4, 1))
    print(f"{reader.__name__:15}{name[-36:]!r:48}{large:6.2f} s  x{large / max(small, 0.001):.1f}", flush=True)


def filled(start: str, piece: str, size: int, most: int = limits.READ_CHARACTERS) -> str:
    """A text of many lines is kept as far within the limit on lines as it is within that on size."""
    lines = size * (limits.READ_LINES - 200) // most
    breaks = piece.count("\n") + piece.count("\r")
    return start + piece * min((size - len(start) - 1) // len(piece), lines // breaks if breaks else size) + "."


def week(piece: str, size: int) -> str:
    """Each proposal is read alone, so one shows how the time grows."""
    return filled(f"{RULING} Proposal 1 - A [Multiple] ", piece, size, limits.POST_CHARACTERS)


def fullest(piece: str) -> str:
    """As much of the piece as every limit lets in."""
    count = limits.READ_CHARACTERS // limits.POST_CHARACTERS
    room = [
        (limits.READ_CHARACTERS, len(piece)),
        (limits.READ_MARKS, sum(map(piece.count, MARKS))),
        (limits.READ_LINES, piece.count("\n")),
    ]
    times = min((most // count - 150) // each for most, each in room if each)
    return "".join(f"{RULING} Proposal {number} - A [Multiple] {piece * times}.\n" for number in range(count))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{name}: {seconds(read_rules, decoded(Path(name).read_bytes()).text):.2f} s")
    if not sys.argv[1:]:
        for start, piece in RULESETS:
            compare(
                read_rules, start + piece, lambda share, a=start, b=piece: filled(a, b, limits.READ_CHARACTERS // share)
            )
        for piece in PAGES:
            tags = limits.READ_TAGS // piece.count("<") - 5
            compare(as_typed, piece, lambda share, a=piece, b=tags: "<html><table>" + a * (b // share))
        for piece in TABLES:
            rows = limits.READ_THINGS if "\n" in piece else 20_000
            compare(read_table, piece, lambda share, a=piece, b=rows: "Name,Points\n" + a * (b // share))
        for piece in BALLOTS:
            compare(read_proposals, piece, lambda share, b=piece: week(b, limits.POST_CHARACTERS // share))
        slowest, piece = max((seconds(read_proposals, fullest(piece)), piece) for piece in BALLOTS)
        print(f"The slowest text of proposals at full size, all {piece!r}: {slowest:.2f} s")
