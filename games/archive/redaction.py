"""Release 0.1.0 copied some of a post's words into its notes and into other posts, where they are hashed.

While that post is hidden, each copy has a `redacted` form, which pages, routes and feeds show in its place. A download
has the post as it was hashed. A migration runs this too, so each finder uses the tables' columns and none of the models' methods.
"""

import re
from collections.abc import Iterator
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.events import GameImported
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.record.post_words import HIDDEN_WORD
from games.engine.record.word_copies import QUOTING_POSTS
from games.inventions.polls.poll_actions import option_name
from games.ledger.quotes import OFFICERS_ACTION, hidden_copies
from games.members.events import PostHiddenOrShown

# A post's number, and the columns to show in place of its own.
Redaction = tuple[int, dict[str, Any]]
# What comes before a tracker's words, in an officer's note, a keeper's note and a gift's headline.
BEFORE_THE_WORDS = re.compile(r"It was |[^:]+: was |gave .* an item of [^:]+: ")
RENAMING = 'Its name was "'


def _in_trackers(game: Game) -> Iterator[Redaction]:
    copies = sorted(hidden_copies(game), key=lambda copy: -len(copy.word))
    if not copies:
        return
    actions = [OFFICERS_ACTION, "set-tracker", "transfer"]
    for post in game.posts.filter(action__in=actions, number__gte=min(copy.post for copy in copies)):
        words = [copy.word for copy in copies if copy.post <= post.number]
        headline, notes = _without(words, post.headline), [_without(words, note) for note in post.notes]
        if headline != post.headline:
            yield post.number, {"headline": headline, "input": post.input | {"item": HIDDEN_WORD}}
        elif notes != post.notes:
            yield post.number, {"notes": notes}


def _without(words: list[str], line: str) -> str:
    lead = BEFORE_THE_WORDS.match(line)
    if lead is None:
        return line
    whole_words = rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)"
    return lead[0] + re.sub(whole_words, HIDDEN_WORD, line[lead.end() :])


def _in_votes(game: Game) -> Iterator[Redaction]:
    hidden = game.posts.filter(changed_by__isnull=False, hidden=True).values("number")
    polls = list(game.polls.filter(post__in=hidden).values_list("number", flat=True))
    for post in game.posts.filter(action="vote-in-poll") if polls else ():
        if post.input.get("poll") in polls and "place" in post.input:
            name = option_name(post.input["place"])
            if post.input.get("option") != name:
                yield post.number, {"text": f"{name}.", "input": post.input | {"option": name}}


def _in_renamings(game: Game) -> Iterator[Redaction]:
    """Each note has the name that its own post gave, and the one that the post before it gave."""
    last_is_hidden = game.posts.filter(number=1, hidden=True).exists()
    for post in game.posts.filter(action="describe-game").order_by("number"):
        if not any(note.startswith(RENAMING) for note in post.notes):
            continue
        if post.hidden or last_is_hidden:
            notes = ["Its name was changed." if note.startswith(RENAMING) else note for note in post.notes]
            yield post.number, {"notes": notes}
        last_is_hidden = post.hidden


def _in_quoting_posts(game: Game) -> Iterator[Redaction]:
    """Release 0.1.0 hid only the post that gave the words."""
    # A migration gives a model of its own, and runs before there is a table of what scripts have repeated.
    is_migrating = not isinstance(game, Game)
    for kind in QUOTING_POSTS:
        if is_migrating and kind.quoted:
            continue
        for post in kind.of_hidden_posts(game):
            yield post.number, {"text": ""}


FINDERS = (_in_trackers, _in_votes, _in_renamings, _in_quoting_posts)


def redact(game: Game) -> list[int]:
    """Brings every post into line with those that are hidden now. Gives the numbers of those that it changed."""
    wanted = dict(redaction for find in FINDERS for redaction in find(game))
    stored = dict(game.posts.filter(redacted__isnull=False).values_list("number", "redacted"))
    changed = [number for number in stored | wanted if stored.get(number) != wanted.get(number)]
    for number in changed:
        game.posts.filter(number=number).update(redacted=wanted.get(number))
    return changed


@on(PostHiddenOrShown, order=1)
def redact_or_restore(turn: Turn, _: PostHiddenOrShown) -> None:
    turn.game.posts.filter(number__in=redact(turn.game)).update(changed_by=turn.post.number)


@on(GameImported)
def redact_what_was_imported(turn: Turn, _: GameImported) -> None:
    redact(turn.game)
