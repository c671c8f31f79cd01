from typing import Any

from games.engine.seats import Seat
from games.members.bots import let_bot_act, mandates_in
from games.members.joining import admission_of, join
from games.pages.frame import Card, Tab


def _joining(seat: Seat, _: None) -> dict[str, Any] | None:
    if seat.is_member or seat.game.archived or (seat.member and seat.member.banned):
        return None
    return {"admission": admission_of(seat).value, "may_join": join.is_offered(seat)}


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
