"""Who may keep the state by hand. Any member may change what a rule leaves open, and a keeper may correct the rest."""

from typing import Annotated, Any

from games.engine.actions.definitions import ADMISSION
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.schema.annotations import Ask, Prose
from games.engine.settings.definitions import Setting
from games.ledger.declarations.trackers import TRACKERS
from games.state.kinds import KINDS
from games.state.models import HandChange, ThingVersion
from games.state.vouched_tables import HAND_CHANGES

Reason = Annotated[Prose, Ask(label="Why", help="Such as the rule that calls for it.")]


def is_playing(seat: Seat) -> bool:
    return seat.is_member and not seat.game.paused_at


def may_change(seat: Seat, setting: Setting[Any]) -> bool:
    """`setting` declares a tracker or a kind, and may have been repealed."""
    return seat.is_keeper or may_change_as_a_member(seat, setting)


def may_change_as_a_member(seat: Seat, setting: Setting[Any]) -> bool:
    declared = seat.settings.get(setting)
    return is_playing(seat) and declared is not None and bool(declared.open)


def may_change_a_value(seat: Seat) -> bool:
    return any(may_change(seat, TRACKERS[name]) for name in seat.settings.all_of(TRACKERS))


def may_change_a_thing(seat: Seat) -> bool:
    return any(may_change(seat, KINDS[name]) for name in seat.settings.all_of(KINDS))


def begin_change(
    turn: Turn, setting: Setting[Any], title: str, *, is_amount: bool = False, undoes: HandChange | None = None
) -> HandChange:
    """Refuses, or else records that the actor's post is a change by hand to what `setting` declares."""
    if not may_change(turn, setting):
        _refuse(turn, setting, title)
    undoes_a_correction = undoes is not None and undoes.is_correction
    change = HandChange.objects.create(
        game=turn.game,
        post=turn.post.number,
        is_correction=undoes_a_correction or not may_change_as_a_member(turn, setting),
        is_amount=is_amount,
        undoes=undoes.post if undoes else None,
    )
    turn.vouch_for_row(HAND_CHANGES.name, change.post, vars(change))
    if change.is_correction:
        turn.post.badge = "correction"
    return change


def check_is_public(turn: Turn, thing: ThingVersion) -> None:
    if thing.is_secret:
        detail = "A change by hand is public, so a secret thing cannot have one until a keeper has revealed it."
        raise turn.refusal(KINDS[thing.kind], detail, "secret")


def _refuse(turn: Turn, setting: Setting[Any], title: str) -> None:
    if turn.game.paused_at:
        raise turn.refusal(None, "This game is paused, so only a keeper can change its state.", "paused")
    if not turn.is_member:
        raise turn.refusal(ADMISSION, "Only members play. Join the game first.", "not_a_member")
    raise turn.refusal(setting, f"{title} is not kept by hand, so only a keeper can correct it.", "not_open")
