"""Winning, and starting again afterwards."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member, Standing
from games.engine.schema.annotations import Count
from games.engine.settings.definitions import Setting, Settings, settings_check
from games.engine.text.words import listed
from games.language.formulas import Formula
from games.ledger import amounts
from games.ledger.declarations.trackers import (
    ABOUT_TRACKERS,
    TrackerName,
    formula_names,
    is_members_number,
    number_faults,
    tracker_formula_faults,
)
from games.ledger.events import ValuesChanged
from games.ledger.life_cycle import resets
from games.ledger.models import Win
from games.ledger.reading import member_formulas
from games.ledger.store import Store, store_of
from games.ledger.vouched_tables import WINS
from games.members.events import GameStarted, MemberJoined, MemberLeft
from games.rulebook.events import RulesCorrected


class Checked(Enum):
    AT_ONCE = "at_once"
    EACH_TURN = "at_each_turns_end"

    @property
    def label(self) -> str:
        return "At once" if self is Checked.AT_ONCE else "At each turn's end"

    def in_words(self) -> str:
        return self.label.lower()


WHEN = Setting[Formula]("victory.when", Formula, "A member wins when", ABOUT_TRACKERS)
RANK = Setting[Formula](
    "victory.rank", Formula, "Of several who qualify, the winner has the highest", "Equals share the win."
)
CHECKED = Setting[Checked]("victory.checked", Checked, "When the clerk looks for a winner")
RIVALS = Setting[int]("victory.members_needed", Count, "Members needed for anyone to win")
COUNTED_IN = Setting[str]("victory.counted_in", TrackerName, "The tracker that counts wins")


@dataclass(frozen=True)
class GameWon:
    winners: list[Member]


@dataclass
class LookingForAWinner:
    """A listener that has more to change first may put the look off. It must then call `look_for_a_winner` itself."""

    is_put_off: bool = False


@settings_check
def _victory_can_be_told(settings: Settings) -> Iterator[tuple[str, str]]:
    yield from tracker_formula_faults(settings, WHEN, RANK)
    yield from number_faults(settings, COUNTED_IN)


def _qualified(turn: Turn) -> list[Member]:
    when = turn.settings.get(WHEN)
    # A name that a repeal has taken away would count as 0, and might hand someone the game.
    if when is None or (when.is_flat and when.names.difference(formula_names(turn.settings))):
        return []
    met = set()
    for reading in member_formulas.for_everyone(turn.game, WHEN):
        if reading.result:
            met.update(reading.members)
    if not met:
        return []
    values = store_of(turn)
    members = values.members
    # Nor is anyone judged while a newcomer, whose joining has started play, waits for their starting values.
    own = [name for name, tracker in values.trackers.items() if not tracker.is_games]
    all_started = all(values.holding(member, name) for member in members for name in own)
    if not all_started:
        return []
    return [member for member in members if member.pk in met]


@on(ValuesChanged)
@on(GameStarted)
@on(MemberJoined, order=1)
@on(MemberLeft)
@on(RulesCorrected)
def look_at_once(turn: Turn, event: object) -> None:
    if turn.settings.get(CHECKED) is not Checked.EACH_TURN:
        look_after(turn, event)


def look_after(turn: Turn, event: object) -> None:
    """Everyone is looked at, unless the event touched only some members and can have made no difference."""
    if isinstance(event, RulesCorrected) and not event.changed_settings:
        return
    touched: Collection[Member] | None = None
    if isinstance(event, MemberJoined | MemberLeft):
        touched = [event.member]
    elif isinstance(event, ValuesChanged):
        touched = event.members
    if WHEN in turn.settings and (touched is None or _may_matter(turn, touched)):
        look_for_a_winner(turn)


def _may_matter(turn: Turn, touched: Collection[Member]) -> bool:
    when = turn.settings[WHEN]
    rank = turn.settings.get(RANK) or when
    values = store_of(turn)
    totals = {f"total_{name}" for name in values.trackers}
    if totals & (when.names | rank.names) or not (when.is_flat and rank.is_flat):
        return True
    # Someone may have qualified already, and be waiting only for play to start or for enough rivals.
    if (turn.game.started_post or 0) >= turn.posts[0].number:
        return True
    rivals = turn.settings.get(RIVALS)
    if rivals and turn.game.members.current().count() <= rivals:
        return True
    values.preload(touched)
    if any(when.value(values.for_formula(member, when.names)) for member in touched):
        return True
    return turn.game.wins.filter(still_met=True, member__in=touched).exists()


@on(SettingsChanged, order=1)
def forget_the_old_condition(turn: Turn, change: SettingsChanged) -> None:
    if change.before.get(WHEN) != change.after.get(WHEN):
        turn.game.wins.update(still_met=False)


def look_for_a_winner(turn: Turn) -> None:
    if WHEN not in turn.settings or not turn.game.started_at:
        return
    turn.emit(look := LookingForAWinner())
    if look.is_put_off:
        return
    qualified = _qualified(turn)
    turn.game.wins.filter(still_met=True).exclude(member__in=qualified).update(still_met=False)
    spent = set(turn.game.wins.filter(still_met=True).values_list("member", flat=True))
    if not qualified or turn.game.members.current().count() < (turn.settings.get(RIVALS) or 0):
        return
    if RANK in turn.settings:
        ranks: dict[int, Fraction] = {}
        for reading in member_formulas.for_everyone(turn.game, RANK):
            ranks |= dict.fromkeys(reading.members, reading.result)
        best = max(ranks[member.pk] for member in qualified)
        qualified = [member for member in qualified if ranks[member.pk] == best]
    winners = [member for member in qualified if member.pk not in spent]
    if winners:
        rule = turn.settings.rule(WHEN)
        crown(turn, winners, rule, f"under rule {rule}")


def crown(turn: Turn, winners: list[Member], rule: str | None, cause: str) -> None:
    verb = "wins the game" if len(winners) == 1 else "share the win"
    post = turn.announce(f"{listed(winners)} {verb}, {cause}.")
    post.badge = "won"
    store = store_of(turn)
    _note_the_winning_scores(store, winners)
    with store.unreported():
        _start_again(store, rule)
        name = turn.settings.get(COUNTED_IN)
        if is_members_number(turn.settings, name):
            for winner in winners:
                store.add(winner, str(name), 1, turn.settings.rule(COUNTED_IN), "A win", stop=True)
    still = _qualified(turn)
    Win.objects.bulk_create(
        Win(game=turn.game, member=each, post=post.number, at=turn.now, still_met=each in still) for each in winners
    )
    for winner in winners:
        turn.vouch_for_row(WINS.name, post.number, {"member": winner.name})
    turn.emit(GameWon(winners))


def _note_the_winning_scores(store: Store, winners: list[Member]) -> None:
    """Of the numbers that the condition reads, those that the win is about to set back, and so take off every page."""
    when = store.settings.get(WHEN)
    names = []
    for name, tracker in store.trackers.items():
        if when and name in when.names and tracker.resets and is_members_number(store.settings, name):
            names.append(name)
    if not names:
        return
    for winner in winners:
        scores = [amounts.of(store.count(winner, name), store.called(name)) for name in names]
        store.turn.note(f"{winner} had {listed(scores)}.")


def _start_again(store: Store, rule: str | None) -> None:
    resetting = {name: tracker for name, tracker in store.trackers.items() if tracker.resets}
    if not resetting:
        store.turn.note("Play goes on.")
        return
    former = list(store.game.members.filter(standing=Standing.LEFT))
    store.preload(former)
    current = store.members
    for name, tracker in resetting.items():
        holders: list[Member | None] = [None] if tracker.is_games else [*current]
        for member in holders:
            store.set(member, name, tracker.starting_value(), rule, resets.AFTER_A_WIN)
            store.set_turn_part(member, name, 0)
        for member in former:
            if store.holding(member, name):
                store.set_lapsed(member, name, lapsed=True)
    store.turn.note(f"Play goes on, with {listed(map(store.called, resetting))} starting again.")
