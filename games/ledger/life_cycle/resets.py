"""Whether a value has started afresh since some post, so that a correction leaves alone what is gone already."""

from games.engine.models import Game, Member
from games.ledger.declarations.trackers import TRACKERS, called

# The reasons of the entries that wipe a value. Stored entries are found by these words, so they cannot change.
STARTING = "Starting value"
AFTER_A_WIN = "Starting again after a win"
FORFEITED = "Forfeited on leaving"


def wiped_since(game: Game, member: Member | None, name: str, post: int) -> str:
    """Gives the cause, as words that can follow "since", or nothing if the value has run on unbroken."""
    title = called(game.settings, name)
    later = game.entries.filter(tracker=name, post__gt=post)
    for win in game.wins.filter(post__gt=post):
        # One member's value may have needed no entry, and still the win reset the tracker.
        if later.filter(post=win.post, reason=AFTER_A_WIN).exists() or _was_at_its_start(game, member, name, win.post):
            return f"the win in post {win.post} started {title} again"
    wiping = later.filter(member=member, reason__in=[FORFEITED, STARTING]).first()
    if wiping is None:
        return ""
    if wiping.reason == FORFEITED:
        return f"they forfeited their {title} in post {wiping.post}"
    return f"{title} started afresh in post {wiping.post}"


def _was_at_its_start(game: Game, member: Member | None, name: str, post: int) -> bool:
    """A win at which no value had to change leaves no entry to show that the tracker resets."""
    tracker = game.settings.all_of(TRACKERS).get(name)
    if tracker is None or not tracker.resets:
        return False
    last = game.entries.filter(member=member, tracker=name, post__lte=post).last()
    return last is None or last.value == tracker.starting_value()
