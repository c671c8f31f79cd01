"""Has a post's hash cover a poll, a box or an election as it now stands, with its answers."""

from typing import Any

from django.db.models import QuerySet

from games.engine.actions.turn import Turn
from games.engine.record import facts
from games.inventions.models import Box, Election, Poll
from games.inventions.vouched_tables import digest_of_box, digest_of_election, digest_of_poll


def vouch_for(turn: Turn, row: Poll | Box | Election) -> None:
    match row:
        case Poll():
            poll = vars(row) | {"author": row.author.name}
            turn.vouch(facts.POLL, row.number, digest_of_poll(poll, _by_members(row.answers.all(), option="option")))
        case Box():
            box = vars(row) | {"author": row.author.name}
            turn.vouch(facts.BOX, row.number, digest_of_box(box, _by_members(row.answers.all())))
        case Election():
            election = vars(row) | {"winner": row.winner.name if row.winner else None}
            candidates = _by_members(row.candidates.all())
            votes = _by_members(row.answers, candidate="candidate__member__name")
            turn.vouch(facts.ELECTION, row.number, digest_of_election(election, candidates, votes))


def _by_members(rows: QuerySet[Any], **more_lookups: str) -> list[dict[str, Any]]:
    lookups = {"post": "post", "member": "member__name", **more_lookups}
    return [dict(zip(lookups, values, strict=True)) for values in rows.values_list(*lookups.values())]
