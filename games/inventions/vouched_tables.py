"""What posts' hashes cover of polls, boxes and elections. `verify` reads this too, so it imports no Django."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.record.facts import digest

Row = Mapping[str, Any]


def digest_of_poll(poll: Row, votes: Iterable[Row]) -> str:
    """A vote that is still secret is in no download, so it is left out."""
    public = [[vote["post"], vote["member"], vote["option"]] for vote in votes if vote["option"] is not None]
    return digest(poll["post"], poll["author"], poll["status"], poll["secret"], len(poll["options"]), sorted(public))


def digest_of_box(box: Row, entries: Iterable[Row]) -> str:
    revealed = []
    if box["status"] == "closed":
        revealed = [[entry["post"], entry["member"]] for entry in entries]
    return digest(box["post"], box["author"], box["status"], sorted(revealed))


def digest_of_election(election: Row, candidates: Iterable[Row], votes: Iterable[Row]) -> str:
    """A vote's `candidate` is a name."""
    own = [election[column] for column in ("post", "office", "status", "period_seconds", "winner")]
    standing = [[candidate["post"], candidate["member"]] for candidate in candidates]
    cast = [[vote["post"], vote["member"], vote["candidate"]] for vote in votes]
    return digest(*own, sorted(standing), sorted(cast))
