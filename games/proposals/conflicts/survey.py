"""Each unfinished proposal, compared with every earlier one. The work can stop after any pair, and be taken up again."""

from dataclasses import dataclass, field
from enum import IntEnum

from games.engine import limits
from games.proposals.changes.dry_run import DryRun
from games.proposals.conflicts.footprints import Bits, Footprint, footprint_of


class Verdict(IntEnum):
    """Of a pair of proposals."""

    APART = 0
    # One would stop a change of the other's, or displace the value that it gives a setting.
    CONFLICT = 1
    # They touch the same rule, and trying them together would be too much work.
    UNTRIED = 2
    # The rest can both be made. They change other parts of one setting, or other words of one sentence.
    SETTING = 3
    SENTENCE = 4
    SETTING_AND_SENTENCE = 5


@dataclass
class Row:
    stamp: str
    footprint: Footprint
    # The characters that may still be spent on trying pairs, and those of settings that have been checked so far.
    allowance: int
    checked: int
    # One for each earlier row that it has been compared with.
    verdicts: bytearray = field(default_factory=bytearray)


@dataclass
class Survey:
    """A row goes only by the rules and by the rows before it, so a new proposal leaves all the others as they are."""

    # Of the rules.
    stamp: str
    rows: list[Row] = field(default_factory=list)
    bits: Bits = field(default_factory=Bits)

    def keep_what_holds(self, stamps: dict[int, str]) -> None:
        """`stamps` are the unfinished proposals', by number and in order."""
        holding = 0
        for row, stamp in zip(self.rows, stamps.values(), strict=False):
            if row.stamp != stamp:
                break
            holding += 1
        del self.rows[holding:]

    def is_done(self, stamps: dict[int, str]) -> bool:
        return len(self.rows) == len(stamps) and not self._is_in_mid_row()

    def _is_in_mid_row(self) -> bool:
        return bool(self.rows) and len(self.rows[-1].verdicts) < len(self.rows) - 1

    def do_a_piece(self, dry_run: DryRun, stamps: dict[int, str]) -> None:
        if self._is_in_mid_row():
            row = self.rows[-1]
            row.verdicts.append(_verdict(dry_run, self.rows[len(row.verdicts)].footprint, row))
            return
        number = list(stamps)[len(self.rows)]
        allowance = self.rows[-1].allowance if self.rows else limits.PAIRED_CHARACTERS
        checked = self.rows[-1].checked if self.rows else 0
        footprint = footprint_of(dry_run, number, self.bits)
        self.rows.append(Row(stamps[number], footprint, allowance + limits.PAIRED_A_PROPOSAL, checked))


def _verdict(dry_run: DryRun, earlier: Footprint, row: Row) -> Verdict:
    later = row.footprint
    if earlier.number in later.awaited:
        return Verdict.APART
    both_give = [(earlier.given[key], later.given[key]) for key in earlier.given.keys() & later.given.keys()]
    if any(one.displaces(other) for one, other in both_give):
        return Verdict.CONFLICT
    if earlier.may_meet(later):
        work = earlier.work + later.work
        if earlier.searched + later.searched > limits.SEARCHED_LIGHTLY or work > row.allowance:
            return Verdict.UNTRIED
        row.allowance -= work
        if _stops(dry_run, earlier.number, later.number, row) or _stops(dry_run, later.number, earlier.number, row):
            return Verdict.CONFLICT
    shares_a_sentence = earlier.sentences & later.sentences
    if any(one.digest != other.digest for one, other in both_give):
        return Verdict.SETTING_AND_SENTENCE if shares_a_sentence else Verdict.SETTING
    return Verdict.SENTENCE if shares_a_sentence else Verdict.APART


def _stops(dry_run: DryRun, first: int, second: int, row: Row) -> bool:
    """Checking a merge reads all the game's scripts, so among very many pairs only overlaps are looked for."""
    both = dry_run.in_turn(first, second, checked=row.checked < limits.MERGES_CHECKED_CHARACTERS)
    if any(outcome.merges or outcome.fault == "merge" for outcome in both.outcomes):
        row.checked += len(str(dry_run.game.settings_in_force))
    return dry_run.is_stopped(second, both)
