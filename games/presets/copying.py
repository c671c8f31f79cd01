"""A practice copy of a game as it stands: a new seed, every seat a puppet, and none of the game's secrets."""

import itertools
from dataclasses import dataclass
from typing import Annotated, Any

from django.db import models
from rest_framework.exceptions import ValidationError

from games.engine import rates, seats, settling
from games.engine.annotations import Ask, serializer_of
from games.engine.door import Caller
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.events import GameCopied
from games.engine.locking import finish, locked
from games.engine.models import Game, Member, Post, Visibility, new_seed
from games.engine.receipts import Once
from games.engine.tables import Table, game_tables, links
from games.engine.turn import Turn
from games.members.timekeeping import start_the_clocks
from games.presets.founding import free_slug
from games.proposals.kinds import KINDS
from games.proposals.models import Proposal, Status
from games.proposals.voting import decide

BATCH = 1000


@dataclass(frozen=True)
class NewCopy:
    proposal: Annotated[Proposal | None, Ask(help="An undecided one, to be adopted in the copy.")] = None


def _copy_rows(source: Game, copy: Game) -> None:
    tables = game_tables()
    cited = {link.related_model for table in tables for link in links(table)}
    keys: dict[Table, dict[int, int]] = {Game: {source.pk: copy.pk}}
    later: list[tuple[models.Model, Any, int]] = []
    old_links, new_links = (f'href="{game.get_absolute_url()}' for game in (source, copy))
    for table, path in tables.items():
        made: dict[int, int] = {}
        rows = table._default_manager.filter(**{path: source.pk}).order_by("pk").iterator(BATCH)
        pages = [column.name for column in table._meta.concrete_fields if column.name.endswith("html")]
        while batch := list(itertools.islice(rows, BATCH)):
            old_keys = [row.pk for row in batch]
            for row in batch:
                row.pk = None
                for link in links(table):
                    was = getattr(row, link.attname)
                    setattr(row, link.attname, keys.get(link.related_model, {}).get(was))
                    if was is not None and link.related_model not in keys and link.related_model in tables:
                        later.append((row, link, was))
                vars(row).update({name: getattr(row, name).replace(old_links, new_links) for name in pages})
                if isinstance(row, Post) and row.withheld:
                    row.text, row.html, row.salt, row.input = "", "", "", {}
            table._default_manager.bulk_create(batch)
            made |= dict(zip(old_keys, (row.pk for row in batch), strict=True)) if table in cited else {}
        keys[table] = made
    for row, link, was in later:
        setattr(row, link.attname, keys[link.related_model][was])
        row.save(update_fields=[link.attname])


def copy_for_practice(game: Game, caller: Caller, data: Any) -> Game:
    """Raises a DoorError."""
    rates.FOUNDINGS.spend(caller.user.pk)
    once = Once.of(caller.user, caller.key, "copy", game.pk, data)
    settling.up_to_date(game)
    # The lock holds the game still, so that the copy is of one moment.
    with locked(game.pk) as source:
        if first := once.first_answer():
            return first.game
        own = seats.own_member(source, caller.user)
        if own.banned or not (own.is_member or own.keeper):
            raise Forbidden("Only a member or a keeper can make a practice copy.")
        try:
            proposal = serializer_of(NewCopy)(context={"game": source}).to_internal_value(data).proposal
        except ValidationError as error:
            raise Malformed.of(error) from None
        if proposal and (not proposal.is_undecided or KINDS[proposal.kind].beyond_keepers):
            raise Refusal(
                f"There is nothing to try: {proposal} is decided, or is a vote on a keeper.", "nothing_to_try"
            )
        if proposal and proposal.hidden:
            raise Refusal(f"A keeper has hidden {proposal}, so a copy cannot show what it does.", "nothing_to_try")
        copy = _duplicate(source, f"Trying {proposal} of" if proposal else "Practice:")
        post = _take_over(copy, own, proposal.number if proposal else None)
        once.remember(post)
    return post.game


def _duplicate(source: Game, lead: str) -> Game:
    copy = Game.objects.get(pk=source.pk)
    copy.pk, copy.practice, copy.archived, copy.wake_at, copy.loaded_dice = None, True, False, None, []
    copy.name, copy.seed, copy.clock = f"{lead} {source.name}"[:200], new_seed(), source.now()
    copy.slug = free_slug(f"{source.slug[:40]}-practice", guessable=False)
    copy.visibility = Visibility.PRIVATE if source.visibility == Visibility.PRIVATE else Visibility.UNLISTED
    copy.seed_published = False
    copy.save(force_insert=True)
    _copy_rows(source, copy)
    return copy


def _take_over(copy: Game, own: Member, number: int | None) -> Post:
    copy.members.update(keeper=False, claimable=False)
    copy.members.named(own.name).update(keeper=True, user=own.user_id)
    with locked(copy.pk) as game:
        turn = Turn(game, game.clock, game.members.named(own.name).get(), cause="copy", deadlines_moved=True)
        post = turn.begin_post(turn.member, "copy")
        turn.did("made this practice copy, in which every other seat is a puppet")
        turn.emit(GameCopied())
        if game.paused_at:
            start_the_clocks(turn)
        if number:
            proposal = game.proposals.get(number=number)
            turn.announce(f"In this copy, {proposal} is adopted.").badge = "adopted"
            decide(turn, proposal, Status.ADOPTED)
        finish(turn)
    return post
