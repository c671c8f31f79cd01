"""Typed events: how a lower package tells the higher ones, inside the same transaction."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from games.engine.models import Member
from games.engine.settings.definitions import Mechanism, Settings


@dataclass(frozen=True)
class GameFounded:
    """Its rules and settings are in place."""


@dataclass(frozen=True)
class GameCopied:
    """Sent in the new practice copy, before anyone can read it. A feature removes whatever is still secret."""


@dataclass(frozen=True)
class GameImported:
    """Sent in the new game, before anyone can read it. If it came from a download, its secrets were left behind.

    A listener posts only if players need to be told, since an operator's import of a whole game adds no post.
    """


@dataclass(frozen=True)
class Unsealed:
    """Every seal so far has been opened, but for that of the post `but`. A feature makes public what it kept secret."""

    but: int | None


@dataclass(frozen=True)
class WordsRepeated:
    """Pairs of a post, and a later one that repeats its words and so must be hidden with it."""

    pairs: frozenset[tuple[int, int]]


@dataclass(frozen=True)
class MemberActed:
    """Sent before the action takes effect."""

    member: Member
    action: str


@dataclass(frozen=True)
class Finishing:
    """The action or the deadline is done. A listener may still change the game and add posts."""


@dataclass(frozen=True)
class PostsComplete:
    """The turn's posts are about to be hashed and saved. Listeners must add no post."""


@dataclass(frozen=True)
class Interrupted:
    """A post is about to be made while those of a suspended turn are still waiting, and they must go first."""


@dataclass(frozen=True)
class SettingsChanged:
    before: Settings
    after: Settings

    def starts(self, mechanism: Mechanism) -> bool:
        return self.after.runs(mechanism) and not self.before.runs(mechanism)

    def stops(self, mechanism: Mechanism) -> bool:
        return self.before.runs(mechanism) and not self.after.runs(mechanism)


@dataclass(frozen=True)
class DeadlineMoved:
    """Sent when a keeper has moved a deadline, and the columns and dues that are tied to it have moved too."""

    kind: str
    subject: str
    was: datetime
    at: datetime


@dataclass(frozen=True)
class GameResumed:
    """Sent when deadlines, dues and the columns that are tied to deadlines have moved on by the pause's length."""

    length: timedelta
