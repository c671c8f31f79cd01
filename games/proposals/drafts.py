"""Private drafts of proposals."""

from typing import Any

from django.db.models import QuerySet

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.errors import Forbidden, Refusal
from games.engine.schema.fields import UNSTORABLE
from games.engine.time import clock
from games.proposals.models import Draft
from games.rulebook.models import has_number
from games.rulebook.numbers import ByNumber


def _writer(seat: Seat) -> int:
    member = seat.as_self.member
    if member is None or member.user_id is None:
        return 0
    return member.user_id


def of(seat: Seat) -> QuerySet[Draft]:
    return Draft.objects.filter(game=seat.game, user=_writer(seat)).order_by("-saved_at")


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(key): _storable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_storable(each) for each in value]
    return UNSTORABLE.sub("", value) if isinstance(value, str) else value


def _settings_amended(seat: Seat, content: dict[str, Any]) -> dict[str, Any]:
    numbers = [str(change.get("rule")) for change in content.get("changes") or () if change.get("settings")]
    return dict(seat.game.rules.filter(has_number(*numbers), in_force=True).values_list("number", "settings"))


def as_opened(draft: Draft) -> dict[str, Any]:
    """For the editor, which brings each change up to date from the settings that its author saw."""
    changes = []
    for change in draft.content.get("changes") or ():
        carried = ByNumber(draft.settings_seen).get(change.get("rule"))
        seen = None if carried is None else {key: carried.get(key) for key in change.get("settings") or ()}
        changes.append(change | {"settings_seen": seen})
    return dict(draft.content, changes=changes)


def save(seat: Seat, content: dict[str, Any], draft: Draft | None) -> Draft:
    if not _writer(seat):
        raise Forbidden("A draft belongs to an account, and this seat has none. Send it without Play-As.")
    if seat.member and seat.member.banned:
        raise Forbidden("You are banned from this game.")
    if draft is None and of(seat).count() >= limits.DRAFTS:
        raise Refusal(f"You have {limits.DRAFTS} drafts in this game. Discard one first.", "too_many_drafts")
    content = _storable(content)
    if draft is None:
        latest = of(seat).first()
        # A second click on Save finds the first one's draft.
        if latest and latest.content == content:
            draft = latest
        else:
            draft = Draft(game=seat.game, user_id=_writer(seat))
    draft.content = content
    draft.settings_seen = _settings_amended(seat, content)
    draft.saved_at = clock.now()
    draft.save()
    return draft
