from typing import Any

from games.engine.actions.seats import Seat
from games.members.admission.actions import accept_invitation, admission_of, join
from games.members.admission.seat_claims import seats_to_claim, unclaimed
from games.members.bots import let_bot_act, mandates_in
from games.members.game_details import description_of
from games.pages.forms import ActionForm
from games.pages.navigation import Card, Tab
from games.pages.visits import Visit


def _joining(seat: Visit, _: None) -> dict[str, Any] | None:
    if seat.is_member or seat.game.archived or (seat.member and seat.member.banned):
        return None
    return {
        "admission": admission_of(seat).value,
        "may_join": join.is_offered(seat),
        "description": description_of(seat.game),
        **_claiming(seat),
    }


def _claiming(seat: Visit) -> dict[str, Any]:
    """Whoever joins afresh can never take their old seat, so that choice comes first. A keeper holds every link."""
    if not unclaimed.of(seat.game) or seat.game.practice or (seat.member and seat.member.joined_post is not None):
        return {}
    waiting = seats_to_claim(seat.game)
    links = seat.game.invitations.filter(seat__in=waiting, expires_at__gt=seat.now).order_by("seat__folded_name")
    return {
        "seats_wait": waiting.exists(),
        "seat_links": links.values_list("token", "seat__name") if seat.is_keeper else (),
        "claim": ActionForm(seat, accept_invitation),
    }


def _about(seat: Seat, _: None) -> dict[str, Any] | None:
    """A newcomer reads the description on the card for joining."""
    description = description_of(seat.game)
    return {"description": description} if description and (seat.is_member or seat.game.archived) else None


def _keeps(seat: Seat, _: object) -> dict[str, Any] | None:
    return {} if seat.as_self.is_keeper else None


def _bots(seat: Seat, _: None) -> dict[str, Any] | None:
    mandates, may_give = list(mandates_in(seat.game)), let_bot_act.is_offered(seat)
    return {"mandates": mandates, "may_give": may_give} if mandates or may_give else None


Card("members", "members/bots.html", _bots)
Card("record", "members/moderating.html", _keeps)
Card("keepers", "members/to_the_desk.html", _keeps, position=10)
Tab("Members", "members", 90)
Card("aside", "members/joining.html", _joining, position=10)
Card("joining", "members/joining.html", _joining)
Card("members", "members/description.html", _about, position=9)
