"""Starting values, which come once to an account."""

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.ledger.declarations.trackers import TRACKERS, Tracker
from games.ledger.life_cycle import resets
from games.ledger.models import Holding
from games.ledger.store import Store, store_of
from games.members.events import MemberJoined


def _fits(store: Store, held: Holding | None, tracker: Tracker) -> bool:
    if held is None or held.lapsed:
        return False
    return tracker.can_keep(store.quotes.shown(held))


def _open(store: Store, member: Member | None, *, late: bool) -> None:
    for name, tracker in store.trackers.items():
        if tracker.is_games == (member is None) and not _fits(store, store.holding(member, name), tracker):
            store.set(
                member,
                name,
                tracker.starting_value(late=late),
                store.turn.settings.rule(TRACKERS[name]),
                resets.STARTING,
            )
            store.set_lapsed(member, name, lapsed=False)
            store.set_turn_part(member, name, 0)


@on(MemberJoined)
def give_a_newcomer_their_start(turn: Turn, joined: MemberJoined) -> None:
    started = turn.game.started_post
    store = store_of(turn)
    _open(store, joined.member, late=started is not None and started < (joined.member.joined_post or 0))
    store.report_changes()


@on(SettingsChanged)
def start_new_trackers(turn: Turn, change: SettingsChanged) -> None:
    if change.after.all_of(TRACKERS) != change.before.all_of(TRACKERS):
        store = store_of(turn)
        with store.unreported():
            for member in [None, *store.members]:
                _open(store, member, late=False)
