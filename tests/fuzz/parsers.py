"""Each of our parsers: what to call, the error that is its own, and sound texts to start from."""

import contextlib
import resource
import signal
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from games.archive.readers.players import read_players
from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.tables import Column
from games.archive.readers.text_files import decoded
from games.engine import limits, player_names
from games.engine.models import Game
from games.engine.schema.fields import UNSTORABLE
from games.engine.text import markup
from games.engine.text.source import Unreadable
from games.engine.time import durations
from games.language.dice import Dice
from games.language.formulas import Formula
from games.language.run.values import LARGEST
from games.proposals.reader.ballots import read_proposals
from games.thread.search.terms import Terms
from games.thread.talk import TYPED_MOVES, plain_lines
from mornington.play.notation import turn_in
from mornington.play.terms import Illegal
from mornington.play.turn import ACTIONS
from mornington.tube.spelling import Slip
from tests.archive import samples
from tests.mornington.board import Board

# Far above what any text takes. They are there to stop a runaway, and bench/ is where speed is measured.
CPU_SECONDS = 20
MEGABYTES = 500


class Runaway(BaseException):
    pass


@contextlib.contextmanager
def capped():
    def stop(*_):
        raise Runaway(f"It took over {CPU_SECONDS} seconds.")

    handler, before = signal.signal(signal.SIGVTALRM, stop), resource.getrlimit(resource.RLIMIT_AS)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    # Only Linux says how much is in use already.
    with contextlib.suppress(FileNotFoundError):
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + MEGABYTES * 2**20, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)


@dataclass(frozen=True)
class Parser:
    read: Callable[[str], object]
    errors: tuple[type[Exception], ...]
    most: int
    samples: list[str]
    # Whether a text field has already refused NULs and halves of characters.
    behind_a_field: bool = True

    def takes(self, text):
        """Whether it gave a value. Otherwise it gave an error of its own, in a sentence."""
        text = (UNSTORABLE.sub("", text) if self.behind_a_field else text)[: self.most]
        try:
            with capped():
                self.read(text)
        except self.errors as error:
            # Python's own ValueErrors end with no stop.
            message = str(getattr(error, "detail", error))
            assert message.rstrip('"').endswith((".", "?")), message
            assert len(message) < 1200, message
            return False
        return True


def formula(text):
    read = Formula.parse(text)
    assert Formula.parse(str(read)) == read
    for value in (0, Fraction(-1, 3), LARGEST) if read.is_flat else ():
        assert abs(read.value(dict.fromkeys(read.names, value))) <= LARGEST


def duration(text):
    read = durations.parse(text)
    assert durations.parse(durations.iso(read)) == read <= limits.LONGEST_DURATION


def markdown(text):
    html = markup.rendered(text, Game(slug="birds"))
    assert not any(part in html for part in ("<script", "<img", 'href="javascript'))
    assert not UNSTORABLE.search(html)
    assert len(html) < 100 * len(text) + 200


def typed_moves(text):
    for line in plain_lines(text):
        for move, _, read in TYPED_MOVES.values():
            assert set(read(line) or ()) <= set(move.fields)


@cache
def _board():
    board = Board(homes={"ada": "Euston", "bob": "Moorgate"})
    return board.place("ada", "Euston", "NT", 2, black=5, blue=5, red=5, bronze=5, silver=5, gold=5)


def rules(text):
    for rule in read_rules(text).rules:
        assert rule.text.strip()
        assert not UNSTORABLE.search(f"{rule.number}{rule.title}{rule.text}")


def proposals(text):
    for proposal in read_proposals(text).proposals:
        assert 0 < len(proposal.title) <= limits.LINE_CHARACTERS
        assert len(proposal.changes) <= limits.CHANGES


COLUMNS = {"points": Column("Points", numeric=True), "motto": Column("Motto", numeric=False)}
POSTS = [
    "# Hats\n\n> *Red* **hats**, ~~shoes~~ and `code`: rule 7a, FR 0.1, 2031-03-03 12:00 UTC.\n\n1. a\n   - b\n\n---",
    '[a](https://example.org/a "b") ![c](d) <https://example.org> <a@example.org> &amp; &#65; \\* http://example.org/x.',
    "| a | b |\n|:--|--:|\n| `c|` | [d](<e f>) |\n\n```py\nx\n```\n\n    y",
    "**MOT[I]ON** 10I\n__RULE__ F8.\n\n**I would like to join the new game of aPTo!**",
]
READ = (Unreadable,), limits.READ_CHARACTERS
PARSERS = {
    "formulas": Parser(
        formula,
        (ValueError,),
        limits.FORMULA_CHARACTERS,
        [
            "round(yes / (yes + no) * 10.5) - 2 % x // 3",
            "max(a, -b, 1) if not a >= 2 < c and true or b != .5 else abs(a)",
        ],
    ),
    "durations": Parser(
        duration,
        (ValueError,),
        limits.LINE_CHARACTERS,
        ["P1W2DT3H4M5.0S", "a week, two days and 1,000.5 mins", "3d12h"],
    ),
    "dice": Parser(Dice.parse, (ValueError,), limits.LINE_CHARACTERS, ["2d6", "D 20"]),
    "names": Parser(
        player_names.checked, (ValueError,), limits.LINE_CHARACTERS, ["Zoë the Bold"], behind_a_field=False
    ),
    "searches": Parser(
        lambda text: Terms.read(text).passage(text), (), limits.LINE_CHARACTERS, ['hats -"red shoes" “boots”']
    ),
    "markdown": Parser(markdown, (), limits.POST_CHARACTERS, POSTS),
    "typed moves": Parser(typed_moves, (), limits.POST_CHARACTERS, POSTS[-1:]),
    "turns in talk": Parser(
        turn_in, (), limits.POST_CHARACTERS, ["So I play Moorgate (NT) via Angel [LV+1], at last."]
    ),
    "mornington": Parser(
        lambda text: _board().tries(text),
        (Slip, Illegal),
        1000,
        [f"{move} [{each.example}]" for each in ACTIONS for move in ("Pass", "Moorgate (NT) via Angel [LV+1]")],
    ),
    "rulesets": Parser(rules, *READ, samples.RULESETS, behind_a_field=False),
    "proposals": Parser(proposals, *READ, [samples.WEEK, " ".join(samples.WEEK.split())], behind_a_field=False),
    "players": Parser(
        lambda text: read_players(text, COLUMNS),
        *READ,
        ['name,points,motto\n"Zoë, B","1,200.5",Hi\nbob,(3),\nTotal,1.2E+03,', "sep=;\nPlayer;Points\nada;2,5\ncy;$-1"],
        behind_a_field=False,
    ),
    "files": Parser(
        lambda text: decoded(text.encode("utf-16" if len(text) % 2 else "utf-8", "surrogatepass")[len(text) % 3 :]),
        *READ,
        [samples.TITLED],
        behind_a_field=False,
    ),
}
