"""A turn: what an action or a deadline is handed, and all that it may do besides writing its own tables."""

import copy
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Protocol, TypeVar, cast

from games.engine.actions.seats import Seat
from games.engine.listeners import listeners_of
from games.engine.models import Draw, Game, Member, Post
from games.engine.record import facts, hashes, verifiable_draws
from games.engine.text import markup
from games.engine.text.words import capitalised, one_last_stop

T = TypeVar("T")
CLERK = "clerk"


class TurnStore(Protocol):
    """Where a package gathers one turn's changes to its tables. `Turn.store` makes it, when it is first asked for."""

    def finish(self) -> None:
        """Runs once the action or deadline is done. It may still change the game and add posts."""

    def write(self) -> None:
        """Saves what has not been saved yet. It runs at the turn's end, and whenever a query must see the changes."""


S = TypeVar("S", bound=TurnStore)


@dataclass
class Turn(Seat):
    # The action's name or the deadline's kind.
    cause: str = ""
    # The action's checked input, with any that another package added to it.
    given: dict[str, Any] = field(default_factory=dict)
    # A rehearsal is rolled back, and must give away no draw.
    rehearsal: bool = False
    posts: list[Post] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    # Stated before the turn's first post, which takes them.
    early_facts: dict[str, str] = field(default_factory=dict)
    stale_summaries: set[str] = field(default_factory=set)
    deadlines_moved: bool = False
    # Spent on rules' Markdown, which cannot be made ready beforehand.
    seconds_rendering: float = 0
    # By the class that made each.
    stores: dict[object, TurnStore] = field(default_factory=dict)

    @property
    def actor(self) -> Member:
        if self.member is None:
            raise RuntimeError("A deadline has no actor.")
        return self.member

    @property
    def settling(self) -> bool:
        return self.member is None

    @property
    def post(self) -> Post:
        """The post being written: the actor's own, or the clerk's latest."""
        return self.posts[-1] if self.posts else self.begin_post(None, self.cause)

    def begin_post(self, author: Member | None, action: str) -> Post:
        self.game.last_post += 1
        self.posts.append(Post(game=self.game, number=self.game.last_post, at=self.now, author=author, action=action))
        self.posts[-1].facts, self.early_facts = self.early_facts, {}
        if not self.game.seed_published:
            self.posts[-1].commitments = verifiable_draws.commitments(self.game.seed, self.game.draws_made)
            self.game.seed_published = True
        return self.posts[-1]

    def did(self, headline: str) -> None:
        """What the actor did, to follow their name. It cannot be hidden later, so it holds none of their own words."""
        own = self.posts[0]
        own.headline = f"{own.headline}, and {headline}" if own.headline else headline

    def announce(self, news: str, details: str = "") -> Post:
        """A post of the clerk's own: `news` is plain text, and `details` Markdown."""
        post = self.begin_post(None, CLERK if self.posts else self.cause)
        post.text = f"{markup.literal(one_last_stop(news))}\n\n{details}".rstrip()
        return post

    def note(self, consequence: str) -> None:
        """A line of plain text from the clerk, under the post being written."""
        self.post.notes.append(one_last_stop(consequence))

    def corrected(self, what: str, before: object, after: object) -> None:
        """A keeper's correction shows each value before and after."""
        self.posts[0].badge = "correction"
        self.note(f"{capitalised(what)}: was {before}, now {after}.")

    def mark(self, number: int, **marks: Any) -> None:
        """Changes what an earlier post wears: its `badge`, or whether it is `sealed` or `hidden`."""
        for post in self.posts:
            if post.number == number:
                vars(post).update(marks)
                return
        self.game.posts.filter(number=number).exclude(**marks).update(**marks, changed_by=self.post.number)

    def vouch(self, fact: str, subject: object, value: str) -> None:
        """An export must agree with the last post that states a fact."""
        (self.posts[-1].facts if self.posts else self.early_facts)[fact.format(subject)] = value

    def vouch_for_row(self, book: str, number: int, row: dict[str, Any]) -> None:
        """Has the hash of this turn's post of that number cover a new row. `book` names a `facts.vouched_table`."""
        stated = self.posts[number - self.posts[0].number].facts
        stated[book] = facts.VOUCHED_TABLES[book].with_row(stated.get(book, ""), row)

    def store(self, kind: Callable[["Turn"], S]) -> S:
        """The turn's one store of that class."""
        if kind not in self.stores:
            self.stores[kind] = kind(self)
            self.game.write_stores = self.write_stores
        return cast(S, self.stores[kind])

    def write_stores(self) -> None:
        for store in self.stores.values():
            store.write()

    def finish_stores(self) -> None:
        for store in list(self.stores.values()):
            store.finish()
        self.write_stores()
        self.game.write_stores = None

    def emit(self, event: object) -> None:
        for listener in listeners_of(type(event)):
            if listener.needs is None or self.runs(listener.needs):
                listener.function(self, event)

    def after(self, start: datetime, period: timedelta) -> datetime:
        """When a period ends, not counting the time that the game was paused."""
        return self.game.pauses.after(start, period)

    def in_(self, period: timedelta) -> datetime:
        """A period from now. In a pause it counts from the pause's start, since resuming moves it on."""
        return (self.game.paused_at or self.now) + period

    def draw(self, purpose: str, options: Sequence[T], label: Callable[[T], str] = str) -> T:
        return self.draw_several(purpose, options, 1, label)[0]

    def draw_several(self, purpose: str, options: Sequence[T], count: int, label: Callable[[T], str] = str) -> list[T]:
        """The options must be in an order that the game fixes. The outcome is noted under the post."""
        return [options[position] for position in self._draw(purpose, [label(each) for each in options], count).picked]

    def roll(self, purpose: str, sides: int = 6) -> int:
        loaded = self.game.loaded_dice.pop(0) if sides == 6 and self.game.loaded_dice else None
        faces = [str(face) for face in range(1, sides + 1)]
        return self._draw(purpose, faces, 1, None if loaded is None else [loaded - 1]).picked[0] + 1  # type: ignore[no-any-return]

    def _draw(self, purpose: str, options: list[str], count: int, loaded: list[int] | None = None) -> Draw:
        self.game.draws_made += 1
        number, seed = self.game.draws_made, secrets.token_hex(32) if self.rehearsal else self.game.seed
        secret = verifiable_draws.secret(seed, number)
        draw = Draw(
            game=self.game,
            number=number,
            post=self.post.number,
            purpose=purpose,
            options=options,
            picked=loaded or verifiable_draws.pick(secret, options, count),
            loaded=loaded is not None,
            secret=secret,
            commitment=verifiable_draws.commitment(verifiable_draws.secret(seed, number + verifiable_draws.LOOKAHEAD)),
        )
        self.draws.append(draw)
        outcome = (
            "still to be drawn"
            if self.rehearsal
            else f"{', '.join(draw.outcome)} ({'loaded in ' if loaded else ''}draw {number})"
        )
        self.note(f"{capitalised(purpose)}: {outcome}.")
        return draw

    def write(self) -> None:
        """Hashes and saves the turn's posts."""
        for post in self.posts:
            if post.sealed:
                post.facts[facts.SEALED] = "yes"
            post.salt = secrets.token_hex(16)
            post.digest = hashes.digest(post.salt, post.text, post.input)
            post.hash = self.game.last_hash = hash_of(
                post, self.game.last_hash, [draw for draw in self.draws if draw.post == post.number]
            )
            render(post)
        Post.objects.bulk_create(self.posts)
        Draw.objects.bulk_create(self.draws)


def hash_of(post: Post, previous: str, draws: Sequence[Draw]) -> str:
    return hashes.post_hash(
        previous=previous,
        number=post.number,
        at=post.at,
        author=post.author.name if post.author else None,
        via=post.via,
        action=post.action,
        headline=post.headline,
        notes=post.notes,
        digest=post.digest,
        result=post.result,
        reply_to=post.reply_to,
        commitments=post.commitments,
        facts=post.facts,
        draws=[draw.record() for draw in draws],
    )


def render(post: Post) -> None:
    post.html = markup.rendered(post.text, post.game) if post.text else ""
    post.headline_html = markup.linked(post.headline, post.game)
    post.notes_html = notes_html(post.notes, post.game)


def redacted_html(redacted: dict[str, Any], game: Game) -> dict[str, str]:
    """The columns of HTML that a post's `redacted` form replaces."""
    html = {}
    if "text" in redacted:
        html["html"] = markup.rendered(redacted["text"], game)
    if "headline" in redacted:
        html["headline_html"] = markup.linked(redacted["headline"], game)
    if "notes" in redacted:
        html["notes_html"] = notes_html(redacted["notes"], game)
    return html


def as_shown(post: Post) -> Post:
    """The post without whatever it quotes from a hidden one. What this gives is for reading, and never to be saved."""
    if not post.redacted:
        return post
    shown = copy.copy(post)
    vars(shown).update(post.redacted | redacted_html(post.redacted, post.game))
    return shown


def notes_html(notes: list[str], game: Game) -> str:
    return "".join(f"<li>{markup.linked(note, game)}</li>" for note in notes)
