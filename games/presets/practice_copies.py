"""A practice copy of a game as it stands: a new seed, every seat a puppet, and none of the game's secrets."""

import itertools
import pickle
import tempfile
from dataclasses import dataclass
from typing import IO, Annotated, Any

from django.db import transaction
from rest_framework.exceptions import ValidationError

from games.archive.snapshots import snapshot
from games.engine import limits
from games.engine.actions import rate_limits, seats
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.turn import Turn
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.events import GameCopied
from games.engine.models import Game, Member, Post, Visibility, new_seed
from games.engine.record import staged_games
from games.engine.record.game_tables import Table, game_tables, links
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.schema.references import looked_up_in
from games.engine.time import overdue
from games.members.admission.seat_claims import unclaimed
from games.members.clock_corrections import start_the_clocks
from games.presets.founding import free_slug
from games.proposals.models import Proposal, Status
from games.proposals.vote_kinds import KINDS
from games.proposals.voting.life_cycle import decide


@dataclass(frozen=True)
class NewCopy:
    proposal: Annotated[Proposal | None, Ask(help="An undecided one, to be adopted in the copy.")] = None


def _set_down(source: Game, spool: IO[bytes]) -> None:
    """SQLite cannot write while it keeps a snapshot, and a long game is too much to hold in memory."""
    for table, path in game_tables().items():
        rows = (
            table._default_manager.filter(**{path: source.pk}).order_by("pk").values_list().iterator(staged_games.BATCH)
        )
        while batch := list(itertools.islice(rows, staged_games.BATCH)):
            pickle.dump(batch, spool)
        pickle.dump([], spool)
    spool.seek(0)


def _copy_rows(source: Game, copy: Game, spool: IO[bytes]) -> None:
    tables = game_tables()
    cited = {link.related_model for table in tables for link in links(table)}
    keys: dict[Table, dict[int, int]] = {Game: {source.pk: copy.pk}}
    old_links, new_links = (f'href="{game.get_absolute_url()}' for game in (source, copy))
    for table in tables:
        made: dict[int, int] = {}
        pages = [column.name for column in table._meta.concrete_fields if column.name.endswith("html")]
        own_links = links(table)
        while batch := [table(*values) for values in pickle.load(spool)]:  # noqa: S301
            old_keys = [row.pk for row in batch]
            for row in batch:
                row.pk = None
                for link in own_links:
                    was = getattr(row, link.attname)
                    setattr(row, link.attname, keys.get(link.related_model, {}).get(was))
                vars(row).update({name: getattr(row, name).replace(old_links, new_links) for name in pages})
                if isinstance(row, Post) and row.withheld:
                    _leave_its_words_behind(row)
            staged_games.add(batch)
            if len(batch) == staged_games.BATCH:
                # The next one is ready too soon for a waiting writer to get in.
                overdue.let_other_writers_in()
            made |= dict(zip(old_keys, (row.pk for row in batch), strict=True)) if table in cited else {}
        keys[table] = made


def _leave_its_words_behind(post: Post) -> None:
    post.text, post.html, post.salt, post.input = "", "", "", {}
    if post.redacted:
        post.redacted = {name: shown for name, shown in post.redacted.items() if name in ("headline", "notes")} or None


def copy_for_practice(game: Game, caller: Caller, data: Any) -> Game:
    """Raises a DoorError."""
    rate_limits.FOUNDINGS.spend(caller.user.pk)
    once = IdempotentRequest.of(caller.user, caller.key, "copy", game.pk, data)
    if first := once.first_answer():
        return first.game
    overdue.up_to_date(game)
    with tempfile.TemporaryFile() as spool:
        with snapshot():
            source = Game.objects.get(pk=game.pk)
            own = seats.own_member(source, caller.user)
            proposal = _checked(source, own, data)
            copy = _duplicate(source, f"Trying {proposal} of" if proposal else "Practice:")
            _set_down(source, spool)
        with staged_games.staged() as copy.pk:
            _copy_rows(source, copy, spool)
            with transaction.atomic():
                # The same request, sent twice, may have finished meanwhile.
                if first := once.first_answer():
                    return first.game
                staged_games.reveal(copy)
                post = _take_over(copy, own, proposal.number if proposal else None)
                once.remember(post)
    return post.game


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
    return copy


def _take_over(copy: Game, own: Member, number: int | None) -> Post:
    copy.members.update(keeper=False, claimable=False)
    copy.members.named(own.name).update(keeper=True, user=own.user_id)
    with locked(copy.pk) as game:
        turn = Turn(game, game.clock, game.members.named(own.name).get(), cause="copy", deadlines_moved=True)
        post = turn.begin_post(turn.member, "copy")
        turn.did("made this practice copy, in which every other seat is a puppet")
        unclaimed.outdate(turn)
        if game.paused_at:
            start_the_clocks(turn)
        turn.emit(GameCopied())
        if number:
            proposal = game.proposals.get(number=number)
            turn.announce(f"In this copy, {proposal} is adopted.").badge = "adopted"
            decide(turn, proposal, Status.ADOPTED)
        finish(turn)
    return post
