from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.models import Member, Post


@dataclass(frozen=True)
class GameStarted:
    """The start delay is over, and the game has the members that it needs."""


@dataclass(frozen=True)
class MemberJoined:
    member: Member
    first_time: bool


@dataclass(frozen=True)
class ApplicantAnswered:
    """A keeper has answered a request to join. For one who is admitted, it comes before MemberJoined."""

    member: Member
    admitted: bool


@dataclass(frozen=True)
class Won:
    """A win of any kind. `contest` follows "You win", and `page` is a URL name and the parts after the game's slug."""

    winners: Sequence[Member]
    contest: str
    page: Sequence[object]


@dataclass(frozen=True)
class WinUndone:
    """A result has changed since this member was told of their win."""

    member: Member
    contest: str
    page: Sequence[object]


@dataclass(frozen=True)
class Appointed:
    """A member has a new part to play. `role` follows "You are", and `page` is as for Won."""

    member: Member
    role: str
    page: Sequence[object]


@dataclass(frozen=True)
class MemberLeft:
    member: Member


@dataclass(frozen=True)
class HolidayEnded:
    member: Member


@dataclass(frozen=True)
class PresenceChanged:
    """A member went on holiday or came back, or became inactive or active."""

    member: Member


@dataclass(frozen=True)
class KeepersChanged:
    """This one has become a keeper, or is one no longer."""

    member: Member


@dataclass(frozen=True)
class PostHiddenOrShown:
    """A keeper has hidden it, or shown it again. Each `WordCopy` of its words has been rewritten already."""

    post: Post


@dataclass(frozen=True)
class Archiving:
    """A listener may refuse."""


@dataclass(frozen=True)
class Banning:
    """A listener may refuse."""

    member: Member
