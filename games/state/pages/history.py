"""The changes to a value or a thing, as pages list them, each with its Undo where that applies."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from games.engine.models import Post
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import ThingValue, Value, value_in_words
from games.ledger.models import Entry
from games.state.by_hand.rights import may_change
from games.state.by_hand.undo import not_yet_undone, undo
from games.state.kinds import KINDS
from games.state.models import Secrecy, ThingVersion
from games.state.pages.snapshot import Snapshot

LATEST_LISTED = 6


@dataclass(frozen=True)
class Line:
    """One change. `by_hand` is its post, if a player made it so, which has their name and their reason."""

    subject: str
    outcome: str
    reason: str
    post: int
    at: datetime
    rule: str
    by_hand: Post | None
    can_undo: bool
    amount: str = ""


class ByHand:
    """Which of some posts were changes by hand, and which of those the reader can undo."""

    def __init__(self, state: Snapshot, numbers: Collection[int]) -> None:
        game = state.game
        self._changes = {change.post: change for change in game.hand_changes.filter(post__in=numbers)}
        posts = game.posts.filter(number__in=self._changes).select_related("author").defer("input")
        self._posts = {post.number: post for post in posts}
        self._standing = {} if state.as_of else not_yet_undone(state.seat, self._changes)

    def post_of(self, row: Entry | ThingVersion) -> Post | None:
        change = self._changes.get(row.post)
        return self._posts[row.post] if change and change.reason == row.reason else None

    def stands(self, row: Entry | ThingVersion) -> bool:
        return self.post_of(row) is not None and row.post in self._standing


def value_lines(state: Snapshot, entries: Sequence[Entry]) -> list[Line]:
    quotes = state.values.quotes
    quotes.preload(entries)
    state.things.referents.preload(entry.value for entry in entries)
    by_hand = ByHand(state, {entry.post for entry in entries})
    lines = []
    for entry in entries:
        title = title_of(entry.tracker, state.values.trackers.get(entry.tracker))
        line = Line(
            subject=str(entry.member or "The game"),
            outcome=f"{title}: {_in_words(state, quotes.shown(entry))}",
            reason=entry.reason,
            post=entry.post,
            at=entry.at,
            rule=entry.rule,
            by_hand=by_hand.post_of(entry),
            can_undo=by_hand.stands(entry) and may_change(state.seat, TRACKERS[entry.tracker]),
            amount=amounts.signed(entry.change) if entry.words is None else "",
        )
        lines.append(line)
    return lines


def thing_lines(state: Snapshot, versions: Sequence[ThingVersion], older: ThingVersion | None) -> list[Line]:
    """`versions` are newest first, and `older` is the one before them all, if there is one."""
    state.things.preload(versions)
    by_hand = ByHand(state, {version.post for version in versions})
    lines = []
    for version, before in zip(versions, [*versions[1:], older], strict=False):
        line = Line(
            subject=_what_happened(state, before, version),
            outcome="",
            reason=version.reason,
            post=version.post,
            at=version.at,
            rule=version.rule,
            by_hand=by_hand.post_of(version),
            can_undo=by_hand.stands(version) and not version.is_secret and may_change(state.seat, KINDS[version.kind]),
        )
        lines.append(line)
    return lines


def _what_happened(state: Snapshot, before: ThingVersion | None, after: ThingVersion) -> str:
    if after.destroyed:
        return "Destroyed"
    if after.secrecy == Secrecy.REVEALED and (before is None or before.is_secret):
        return "Revealed"
    if after.is_secret and (before is None or before.replaced_post != after.post):
        # Its owner is not told where it was before.
        return f"Came to {after.owner}"
    if before is not None and before.is_secret != after.is_secret:
        return "Made secret" if after.is_secret else "Made public"
    if before is None:
        return f"Made for {after.owner}" if after.owner else "Made"
    if before.destroyed:
        return "Brought back"
    changes = []
    if before.owner_id != after.owner_id:
        changes.append(f"Owner: {before.owner or 'nobody'} → {after.owner or 'nobody'}")
    for name in sorted(after.fields):
        if before.fields.get(name) == after.fields[name]:
            continue
        words = _in_words(state, after.value(name))
        if name in before.fields:
            words = f"{_in_words(state, before.value(name))} → {words}"
        changes.append(f"{state.field_title(after.kind, name)}: {words}")
    return "; ".join(changes)


def _in_words(state: Snapshot, value: Value) -> str:
    """A thing that is gone still goes by its number here."""
    referents = state.things.referents
    if isinstance(value, ThingValue) and value.number and (found := referents.thing(value.number)):
        return found.title
    return value_in_words(value)


def latest_by_hand(state: Snapshot) -> list[tuple[Post, bool]]:
    """The newest changes by hand, each with whether the reader can undo it."""
    changes = state.game.hand_changes.filter(post__lte=state.as_of or state.game.last_post)
    latest = changes.order_by("-post").values("post")[:LATEST_LISTED]
    posts = state.game.posts.filter(number__in=latest).select_related("author").defer("input").order_by("-number")
    numbers = [post.number for post in posts]
    may_undo = state.as_of is None and undo.is_offered(state.seat)
    standing = not_yet_undone(state.seat, numbers) if may_undo else {}
    return [(post, post.number in standing) for post in posts]
