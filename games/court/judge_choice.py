"""Who can judge a case, and when a panel has decided."""

from collections import Counter
from collections.abc import Collection, Sequence


def judges_to_draw(
    members: Sequence[str], plaintiff: str, defendants: Collection[str], late: Sequence[str]
) -> list[str]:
    """A defendant judges only if nobody else is left, and a late judge only if nobody else can."""
    for left_out in ({*defendants, *late}, {*defendants, *late[-1:]}, set(late[-1:]), set()):
        if pool := [name for name in members if name != plaintiff and name not in left_out]:
            return pool
    return []


def player_before(order: Sequence[str], mover: str, late: Sequence[str]) -> str | None:
    """Going back from the mover, and on from the last judge who was late."""
    others = [name for name in order if name != mover]
    start = late[-1] if late and late[-1] in others else mover
    at = order.index(start)
    return next((name for name in reversed([*order[at:], *order[:at]]) if name in others), None)


def majority(panel: Sequence[str]) -> str | None:
    """The ruling of more than half of the panel. A justice who has not ruled is an empty string."""
    return next((ruling for ruling, count in Counter(panel).items() if ruling and 2 * count > len(panel)), None)
