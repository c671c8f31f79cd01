"""A turn: what an action or a deadline is handed, and all that it may do besides writing its own tables."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Protocol, TypeVar, cast

from games.engine.actions.seats import Seat
from games.engine.events import Finishing, Interrupted
from games.engine.listeners import listeners_of
from games.engine.models import Draw, Member, Post
from games.engine.record import facts, hashes, verifiable_draws
from games.engine.text import markup
from games.engine.text.post_rendering import render
from games.engine.text.words import capitalised, one_last_stop

T = TypeVar("T")
CLERK = "clerk"
# The action of a clerk's post that holds what a script said. Unlike the clerk's others, it can be hidden.
SCRIPT = "script"


class TurnStore(Protocol):
    """Where a package gathers one turn's changes to its tables. `Turn.store` makes it, when it is first asked for."""

    def finish(self) -> None:
        """Runs once the action or deadline is done. It may still change the game and add posts."""

    def write(self) -> None:
        """Saves what has not been saved yet. It runs at the turn's end, and whenever a query must see the changes."""

    def suspended(self) -> Any:
        """For a turn that goes on in another transaction: whatever is neither written nor a cache, as JSON."""

    def resume(self, state: Any) -> None:
        """A new store is given what `suspended` gave."""


S = TypeVar("S", bound=TurnStore)


@dataclass
class Turn(Seat):
    # The action's name or the deadline's kind.
    cause: str = ""
    # The action's checked input, with any that another package added to it.
    given: dict[str, Any] = field(default_factory=dict)
    # What the actor said with their move. It is put in a post once the move is complete.
    comment: str = ""
    posts: list[Post] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    # Stated before the turn's first post, which takes them.
    early_facts: dict[str, str] = field(default_factory=dict)
    stale_summaries: set[str] = field(default_factory=set)
    deadlines_moved: bool = False
    # It goes on in a later transaction: see `suspension`.
    is_suspended: bool = False
    # How far it had got by then, from 0 to 1, for a progress bar.
    share_done: float = 0
    # Spent on rules' Markdown, which cannot be made ready beforehand.
    seconds_rendering: float = 0
    # By the class that made each.
    stores: dict[object, TurnStore] = field(default_factory=dict)

    @property
    def rehearsal(self) -> bool:
        """A rehearsal is rolled back, and must give away no draw and no secret."""
        return self.game.is_rehearsing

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
        if self.posts:
            return self.posts[-1]
        return self.begin_post(None, self.cause)

    def begin_post(self, author: Member | None, action: str) -> Post:
        if self.game.is_in_mid_turn:
            self.emit(Interrupted())
        self.game.last_post += 1
        post = Post(game=self.game, number=self.game.last_post, at=self.now, author=author, action=action)
        post.facts = self.early_facts
        self.early_facts = {}
        if not self.game.seed_published:
            post.commitments = verifiable_draws.commitments(self.game.seed, self.game.draws_made, self.game.lookahead)
            self.game.seed_published = True
        self.posts.append(post)
        return post

    def did(self, headline: str) -> None:
        """What the actor did, to follow their name. It cannot be hidden later, so it holds none of their own words."""
        own = self.posts[0]
        if own.headline:
            own.headline += f", and {headline}"
        else:
            own.headline = headline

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
        self.mark_each([number], **marks)

    def mark_each(self, numbers: Collection[int], **marks: Any) -> None:
        stored = set(numbers)
        for post in self.posts:
            if post.number in stored:
                vars(post).update(marks)
                stored.remove(post.number)
        if stored:
            self.game.posts.filter(number__in=stored).exclude(**marks).update(**marks, changed_by=self.post.number)

    def vouch(self, fact: str, subject: object, value: str) -> None:
        """An export must agree with the last post that states a fact."""
        stated = self.posts[-1].facts if self.posts else self.early_facts
        stated[fact.format(subject)] = value

    def vouch_for_row(self, table: str, number: int, row: dict[str, Any], *, sealed: bool = False) -> None:
        """Has the hash of this turn's post of that number cover a new row. `table` names a `facts.vouched_table`.

        A `sealed` row goes into a digest that is salted, and its post must have a seal.
        """
        stated = self.posts[number - self.posts[0].number].facts
        fact = facts.SEALED_ROWS if sealed else table
        stated[fact] = facts.VOUCHED_TABLES[table].with_row(stated.get(fact, ""), row)

    def sealed_post(self) -> Post:
        """The post being written, with a seal under which secrets can be kept. An opened seal cannot keep any more."""
        if self.post.unsealed:
            self.begin_post(None, SCRIPT).text = "What is secret from here on is sealed anew."
        post = self.post
        if not post.seal_salt:
            post.seal_salt = secrets.token_hex(16)
            post.facts[facts.SEALED_ROWS] = facts.no_sealed_rows(post.seal_salt)
        return post

    def seal_input(self, name: str) -> None:
        """Moves one of the action's inputs under its post's seal."""
        post = self.sealed_post()
        if name in post.input:
            post.sealed_input[name] = post.input.pop(name)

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
        self.emit(Finishing())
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

    def draw_several(
        self,
        purpose: str,
        options: Sequence[T],
        count: int,
        label: Callable[[T], str] = str,
        *,
        noted: bool = True,
        sealed: bool = False,
    ) -> list[T]:
        """The options must be in an order that the game fixes. Unless `noted` is off, the outcome is noted under the post."""
        labels = [label(each) for each in options]
        draw = self._draw(purpose, labels, count, noted=noted, sealed=sealed)
        return [options[position] for position in draw.picked]

    def roll(self, purpose: str, sides: int = 6, *, noted: bool = True, sealed: bool = False) -> int:
        loaded = None
        if sides == 6 and self.game.loaded_dice:
            loaded = [self.game.loaded_dice.pop(0) - 1]
        faces = [str(face) for face in range(1, sides + 1)]
        draw = self._draw(purpose, faces, 1, loaded, noted=noted, sealed=sealed)
        return int(draw.outcome[0])

    def commit_to_more_draws(self) -> None:
        """From the next post on, hundreds of draws in one turn will each have been fixed by an earlier post."""
        game = self.game
        if game.lookahead == verifiable_draws.WIDE_LOOKAHEAD:
            return
        game.lookahead = verifiable_draws.WIDE_LOOKAHEAD
        if not game.seed_published:
            return
        # A post's commitments stand for its own draws too, so they need a post that has none yet.
        if self.draws and self.draws[-1].post == self.post.number:
            self.announce(f"The clerk has fixed its next {game.lookahead} draws.")
        self.post.commitments = verifiable_draws.commitments(game.seed, game.draws_made, game.lookahead)

    def _draw(
        self,
        purpose: str,
        options: list[str],
        count: int,
        loaded: list[int] | None = None,
        *,
        noted: bool,
        sealed: bool,
    ) -> Draw:
        post = self.sealed_post() if sealed else self.post
        self.game.draws_made += 1
        number = self.game.draws_made
        seed = secrets.token_hex(32) if self.rehearsal else self.game.seed
        secret = verifiable_draws.secret(seed, number)
        later_secret = verifiable_draws.secret(seed, number + self.game.lookahead)
        draw = Draw(
            game=self.game,
            number=number,
            post=post.number,
            purpose=purpose,
            options=options,
            picked=loaded or verifiable_draws.pick(secret, options, count),
            loaded=loaded is not None,
            secret=secret,
            commitment=verifiable_draws.commitment(later_secret),
            sealed=sealed,
        )
        self.draws.append(draw)
        if sealed:
            draw.digest = hashes.draw_digest(vars(draw))
        elif noted:
            self.note(f"{capitalised(purpose)}: {self._outcome_in_words(draw)}.")
        return draw

    def _outcome_in_words(self, draw: Draw) -> str:
        if self.rehearsal:
            return "still to be drawn"
        outcome = ", ".join(draw.outcome)
        if draw.loaded:
            return f"{outcome} (loaded in draw {draw.number})"
        return f"{outcome} (draw {draw.number})"

    def write(self) -> None:
        """Hashes and saves the turn's posts."""
        for post in self.posts:
            if post.sealed:
                post.facts[facts.SEALED] = "yes"
            post.salt = secrets.token_hex(16)
            post.digest = hashes.digest(post.salt, post.text, post.input)
            if post.seal_salt:
                post.facts[hashes.SEALED_INPUT] = hashes.seal_digest(post.salt, post.seal_salt, post.sealed_input)
            draws = [draw for draw in self.draws if draw.post == post.number]
            post.hash = hash_of(post, self.game.last_hash, draws)
            self.game.last_hash = post.hash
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
