"""Holidays and inactivity."""

from games.engine.actions.definitions import action
from games.engine.actions.turn import Turn
from games.engine.events import MemberActed, SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.time.deadlines import Priority, deadline
from games.members.events import HolidayEnded, MemberJoined, MemberLeft, PresenceChanged
from games.members.settings import HOLIDAYS, INACTIVE_AFTER, INACTIVITY


@action(needs=HOLIDAYS, offered=lambda seat: seat.member is not None and not seat.member.on_holiday)
def go_on_holiday(turn: Turn) -> None:
    """Be passed over when judges are drawn, until you next post."""
    if not turn.actor.on_holiday:
        turn.actor.holiday_post = turn.post.number
        turn.actor.save(update_fields=["holiday_post"])
    turn.did("went on holiday")
    turn.emit(PresenceChanged(turn.actor))


@on(MemberActed)
def come_back(turn: Turn, acted: MemberActed) -> None:
    member = acted.member
    if not member.is_member:
        return
    if member.inactive:
        _end_inactivity(turn, member)
    if member.on_holiday and acted.action != go_on_holiday.name:
        turn.note(f"{member} is back from holiday.")
        _end_holiday(turn, member)
    _restart_silence(turn, member)


def _end_inactivity(turn: Turn, member: Member) -> None:
    member.inactive = False
    member.save(update_fields=["inactive"])
    turn.note(f"{member} is active again.")
    turn.emit(PresenceChanged(member))


def _end_holiday(turn: Turn, member: Member) -> None:
    member.holiday_post = None
    member.save(update_fields=["holiday_post"])
    turn.emit(HolidayEnded(member))
    turn.emit(PresenceChanged(member))


def _restart_silence(turn: Turn, member: Member) -> None:
    if turn.runs(INACTIVITY):
        silence_ends.put_off(turn, member.name, turn.in_(turn.settings[INACTIVE_AFTER]), f"{member} becomes inactive")


@deadline(Priority.MEMBERS, needs=INACTIVITY, vouched=False)
def silence_ends(turn: Turn, name: str) -> None:
    member = turn.game.members.named(name).get()
    member.inactive = True
    member.save(update_fields=["inactive"])
    turn.announce(f"{member} has been silent too long, and is inactive until they next post.")
    turn.emit(PresenceChanged(member))


@on(MemberJoined)
def start_counting_silence(turn: Turn, joined: MemberJoined) -> None:
    _restart_silence(turn, joined.member)


@on(MemberLeft, order=1)
def stop_counting_silence(turn: Turn, left: MemberLeft) -> None:
    silence_ends.cancel(turn, left.member.name)


@on(SettingsChanged)
def follow_the_rules(turn: Turn, change: SettingsChanged) -> None:
    members = turn.game.members.current()
    if change.stops(HOLIDAYS):
        for member in members.exclude(holiday_post=None):
            _end_holiday(turn, member)
    if change.stops(INACTIVITY):
        for member in members.filter(inactive=True):
            _end_inactivity(turn, member)
    if change.starts(INACTIVITY):
        for member in members:
            _restart_silence(turn, member)
