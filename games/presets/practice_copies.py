"""A practice copy of a game as it stands: a new seed, every seat a puppet, and none of the game's secrets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any

from rest_framework.exceptions import ValidationError

from games.archive import snapshots
from games.engine import limits
from games.engine.actions import seats
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.turn import Turn
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.events import GameCopied
from games.engine.infra.writers import transaction_in_turn
from games.engine.jobs import stages
from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job
from games.engine.jobs.spools import Spool
from games.engine.jobs.stages import Piece, Stage
from games.engine.models import Game, Member, Post, Visibility, new_seed
from games.engine.record import seals, staged_games
from games.engine.record.game_tables import Table, game_tables, links, rows_of
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.schema.references import looked_up_in
from games.engine.time import overdue
from games.members.admission.seat_claims import unclaimed
from games.members.clock_corrections import start_the_clocks
from games.presets import arrivals
from games.presets.founding import free_slug
from games.proposals.models import Proposal, Status
from games.proposals.procedure.dependencies import undecided_behind
from games.proposals.vote_kinds import KINDS
from games.proposals.voting.life_cycle import decide


@dataclass(frozen=True)
class NewCopy:
    proposal: Annotated[Proposal | None, Ask(help="An undecided one, to be adopted in the copy.")] = None


def copy_for_practice(game: Game, caller: Caller, data: Any) -> Game:
    """Raises a DoorError."""
    arrivals.spend(copying, caller)
    once = IdempotentRequest.of(caller.user, caller.key, "copy", game.pk, data)
    if first := once.first_answer():
        return first.game
    source = overdue.up_to_date(Game.objects.get(pk=game.pk))
    proposal = _checked(source, seats.own_member(source, caller.user), data)
    asked = {"game": source.pk, "proposal": proposal.number if proposal else None}
    title = f"Making a practice copy of {source.name}"
    again = {"url": source.url("try-it"), "values": {"proposal": asked["proposal"] or ""}}
    return arrivals.game_made(copying, caller, once, asked, title=title, source=source, state={"send_again": again})


@job(
    "copy",
    tidy=arrivals.tidy,
    if_stopped="No copy was made, and the game itself is as it was.",
    if_done="This copy is yours to try things in. Nothing that you do here touches the real game.",
)
def copying(job: Job) -> None:
    rows = RowCopier(job)
    to_do = [
        stages.in_one_piece("snapshot", "It is noting how the game stands.", 1, rows.take_the_snapshot),
        Stage("rows", "It is copying the game.", 29, rows.pieces),
    ]
    if not stages.advance(job, to_do):
        return
    once = arrivals.request_of(job)
    copy = rows.copy
    with transaction_in_turn():
        # The same request, sent twice, may have finished meanwhile.
        post = once.first_answer()
        if post is None:
            staged_games.reveal(copy)
            post = _take_over(copy, rows.head.maker, job.given["proposal"])
            once.remember(post)
        job.finish(f"{post.game.get_absolute_url()}#latest", game=post.game_id)


@dataclass
class Head:
    """What comes before the rows in a snapshot."""

    source: Game
    copy: Game
    maker: Member
    # Of each table to which others link, in order.
    keys: dict[Table, list[int]]


class RowCopier:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.spool = Spool(job.pk, "snapshot")
        self._new_keys: dict[Table, dict[int, int]] = {}

    def take_the_snapshot(self) -> None:
        self.job.state["taken"] = self.spool.write(snapshots.taken(self._snapshot()))

    def _snapshot(self) -> Iterator[Head | snapshots.FrozenRows]:
        source = snapshots.game_between_turns(self.job.given["game"])
        own = seats.own_member(source, arrivals.request_of(self.job).user)
        proposal = _checked(source, own, {"proposal": self.job.given["proposal"]})
        copy = _duplicate(source, f"Trying {proposal} of" if proposal else "Practice:")
        tables = game_tables()
        cited = {link.related_model for table in tables for link in links(table)} & set(tables)
        keys = {table: list(rows_of(source, table).values_list("pk", flat=True)) for table in cited}
        yield Head(snapshots.detached(source), snapshots.detached(copy), snapshots.detached(own), keys)
        for table in tables:
            yield from snapshots.frozen(source, table)

    @cached_property
    def head(self) -> Head:
        return self.spool[0]  # type: ignore[no-any-return]

    @cached_property
    def copy(self) -> Game:
        self.head.copy.pk = staged_games.key_for(self.job)
        return self.head.copy

    def pieces(self, place: int) -> Iterator[Piece]:
        """A place counts rows as if each of the snapshot's batches were full."""
        batches = self.job.state["taken"] - 1
        first, start = divmod(place, snapshots.BATCH)
        for number in range(first, batches):
            frozen: snapshots.FrozenRows = self.spool[number + 1]
            for rows in staged_games.in_batches(map(self._for_the_copy, frozen.thawed(start)), _characters_in):
                start += len(rows)
                yield Piece(number * snapshots.BATCH + start, number / batches, partial(staged_games.add, rows))
            start = 0

    def _for_the_copy(self, row: Any) -> Any:
        row.pk = None
        for link in links(type(row)):
            setattr(row, link.attname, self._new_keys_of(link.related_model).get(getattr(row, link.attname)))
        for name, value in vars(row).items():
            if name.endswith("html"):
                setattr(row, name, _relinked(value, self.head.source, self.copy))
        if isinstance(row, Post) and row.withheld:
            _leave_its_words_behind(row)
        return row

    def _new_keys_of(self, table: Table) -> dict[int, int]:
        """By their old ones. A link out of the game, such as to an account, has none."""
        if table is Game:
            return {self.head.source.pk: self.copy.pk}
        if table not in self.head.keys:
            return {}
        if table not in self._new_keys:
            # Parents are copied first, and each table in order.
            new = rows_of(self.copy, table).values_list("pk", flat=True)
            self._new_keys[table] = dict(zip(self.head.keys[table], new, strict=True))
        return self._new_keys[table]


def _characters_in(row: Any) -> int:
    return sum(len(str(value)) for value in vars(row).values() if isinstance(value, str | list | dict))


def _relinked(html: str, source: Game, copy: Game) -> str:
    for attribute in ("href", "src"):
        html = html.replace(f'{attribute}="{source.get_absolute_url()}', f'{attribute}="{copy.get_absolute_url()}')
    return html


def _leave_its_words_behind(post: Post) -> None:
    post.text, post.html, post.salt, post.input = "", "", "", {}
    post.sealed_input = {}
    if post.redacted:
        post.redacted = {name: shown for name, shown in post.redacted.items() if name in ("headline", "notes")} or None


def _checked(source: Game, own: Member, data: Any) -> Proposal | None:
    if own.banned or not (own.is_member or own.keeper):
        raise Forbidden("Only a member or a keeper can make a practice copy.")
    try:
        with looked_up_in(source):
            proposal = serializer_of(NewCopy)().to_internal_value(data).proposal
    except ValidationError as error:
        raise Malformed.of(error) from None
    if proposal and (not proposal.is_undecided or KINDS[proposal.kind].beyond_keepers):
        raise Refusal(f"There is nothing to try: {proposal} is decided, or is a vote on a keeper.", "nothing_to_try")
    if proposal and proposal.hidden:
        raise Refusal(f"A keeper has hidden {proposal}, so a copy cannot show what it does.", "nothing_to_try")
    return proposal  # type: ignore[no-any-return]


def _duplicate(source: Game, lead: str) -> Game:
    copy = Game.objects.get(pk=source.pk)
    copy.pk, copy.practice, copy.archived, copy.wake_at, copy.loaded_dice = None, True, False, None, []
    copy.name, copy.seed, copy.clock = f"{lead} {source.name}"[: limits.LINE_CHARACTERS], new_seed(), source.now()
    copy.slug = free_slug(f"{source.slug[:40]}-practice", guessable=False)
    copy.visibility = Visibility.PRIVATE if source.visibility == Visibility.PRIVATE else Visibility.UNLISTED
    copy.seed_published = False
    copy.suspended_turn = None
    copy.work_by_day = {}
    copy.tables_stated = {}
    return copy


def _take_over(copy: Game, own: Member, number: int | None) -> Post:
    copy.members.update(keeper=False, claimable=False)
    copy.members.named(own.name).update(keeper=True, user=own.user_id)
    with locked(copy.pk) as game:
        turn = Turn(game, game.clock, game.members.named(own.name).get(), cause="copy", deadlines_moved=True)
        post = turn.begin_post(turn.member, "copy")
        turn.did("made this practice copy, and plays every seat in it")
        unclaimed.outdate(turn)
        if game.paused_at:
            start_the_clocks(turn)
        turn.emit(GameCopied())
        seals.leave_behind(game)
        if number:
            proposal = game.proposals.get(number=number)
            for each in [*undecided_behind(proposal), proposal]:
                turn.announce(f"In this copy, {each} is adopted.").badge = "adopted"
                decide(turn, each, Status.ADOPTED)
        finish(turn)
    return post
