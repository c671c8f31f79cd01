"""What a leaver forfeits, told to them beforehand and to everyone afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.text.words import counted, listed
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS, Tracker, called
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds, Value
from games.ledger.life_cycle import resets
from games.ledger.reading.values import Values
from games.ledger.store import store_of
from games.members.events import MemberLeft


@dataclass(frozen=True)
class Forfeit:
    name: str
    # As a sentence names the tracker.
    title: str
    rule: str | None
    had: Value
    kept: Value
    # The game's own tracker that gains it, by name and title.
    heir: str = ""
    heirs_title: str = ""

    @property
    def amount(self) -> Fraction:
        if isinstance(self.had, Fraction) and isinstance(self.kept, Fraction):
            return self.had - self.kept
        return Fraction(0)

    def in_words(self, whose: str) -> str:
        """With none of a text's or a list's own words, which a keeper may have to hide."""
        if isinstance(self.had, list):
            return f"{counted(len(self.had), 'item')} of {self.title} (rule {self.rule})"
        if not isinstance(self.had, Fraction):
            return f"{whose} {self.title} (rule {self.rule})"
        heir = f"added to {self.heirs_title}, " if self.heir else ""
        return f"{amounts.of(self.amount, self.title)} ({heir}rule {self.rule})"


def _kept(tracker: Tracker, had: Value) -> Value:
    if isinstance(had, Fraction):
        # A debt stays, and nobody is put below the tracker's least.
        return min(had, max(Fraction(0), tracker.least))
    return [] if isinstance(had, list) else tracker.starting_value()


def _forfeits(values: Values, member: Member) -> Iterator[Forfeit]:
    """One for each tracker that a leaver loses, even if they have none of it."""
    for name, tracker in values.trackers.items():
        if tracker.is_games or not (tracker.forfeited or tracker.forfeited_to):
            continue
        rule = values.game.settings.rule(TRACKERS[name])
        had = values.value(member, name)
        title = called(values.game.settings, name)
        heirs_name = tracker.forfeited_to or ""
        heir = values.trackers.get(heirs_name)
        if heir and heir.is_games and heir.holds is Holds.NUMBER:
            yield Forfeit(name, title, rule, had, _kept(tracker, had), heirs_name, title_of(heirs_name, heir))
        else:
            yield Forfeit(name, title, rule, had, _kept(tracker, had))


def warning_for(game: Game, member: Member) -> str:
    """What leaving now would cost them, or nothing."""
    if not member.is_member:
        return ""
    forfeits = list(_forfeits(Values(game), member))
    losses = [each.in_words("your") for each in forfeits if each.had != each.kept]
    sentences = []
    if losses:
        sentences.append(f"By leaving you forfeit {listed(losses)}. Joining again does not bring that back.")
    for each in forfeits:
        if isinstance(each.kept, Fraction) and each.kept < 0:
            sentences.append(f"Your debt of {amounts.of(-each.kept, each.title)} stays with you.")
    return " ".join(sentences)


@on(MemberLeft, order=1)
def forfeit(turn: Turn, left: MemberLeft) -> None:
    store = store_of(turn)
    forfeits = list(_forfeits(store, left.member))
    for each in forfeits:
        store.set(left.member, each.name, each.kept, each.rule, resets.FORFEITED)
        store.set_turn_part(left.member, each.name, 0)
        if each.heir and each.amount:
            store.add(None, each.heir, each.amount, each.rule, f"Forfeited by {left.member}", stop=True)
    losses = [each.in_words("their") for each in forfeits if each.had != each.kept]
    if losses:
        turn.note(f"{left.member} forfeits {listed(losses)}.")
    store.report_changes()
