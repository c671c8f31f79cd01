"""Starting values, which come once to an account."""

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.ledger import resets
from games.ledger.book import Book, ledger
from games.ledger.models import Holding
from games.ledger.trackers import TRACKERS, Holds, Tracker
from games.members.events import MemberJoined


def _fits(book: Book, held: Holding | None, tracker: Tracker) -> bool:
    if held is None or held.lapsed:
        return False
    if tracker.holds is Holds.CHOICE:
        return book.quotes.shown(held) in (tracker.choices or ())
    # A quote stands for a text.
    kind = str if isinstance(held.value, dict) else type(held.value)
    return kind is type(tracker.starting_value())


def _open(book: Book, member: Member | None, *, late: bool) -> None:
    for name, tracker in book.trackers.items():
        if tracker.is_games == (member is None) and not _fits(book, book.holding(member, name), tracker):
            book.set(
                member,
                name,
                tracker.starting_value(late=late),
                book.turn.settings.rule(TRACKERS[name]),
                resets.STARTING,
            )
            held = book.touch(member, name)
            held.lapsed, held.turn_part = False, 0


@on(MemberJoined)
def give_a_newcomer_their_start(turn: Turn, joined: MemberJoined) -> None:
    started = turn.game.started_post
    with ledger(turn) as book:
        _open(book, joined.member, late=started is not None and started < (joined.member.joined_post or 0))


@on(SettingsChanged)
def start_new_trackers(turn: Turn, change: SettingsChanged) -> None:
    if change.after.all_of(TRACKERS) != change.before.all_of(TRACKERS):
        with ledger(turn, quietly=True) as book:
            for member in [None, *book.members]:
                _open(book, member, late=False)
