"""A long game's download. The worker makes it once, for all who ask until the game moves on."""

from collections.abc import Iterator
from datetime import datetime

from games.archive import snapshots
from games.archive.exports import exporter
from games.engine.jobs import spools, stages, waiting
from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job, SpooledValue
from games.engine.jobs.spools import LocalCopy, Spool
from games.engine.jobs.stages import Piece, Stage
from games.engine.models import Game

# In the query of the progress page's link. It asks for the file that was made, though play has gone on since.
AS_MADE = "made"


@job("export", tidy=spools.discard_some, if_stopped="No file was made.")
def exporting(job: Job) -> None:
    game: Game = job.game  # type: ignore[assignment]
    taken, text = Spool(job.pk, "taken"), Spool(job.pk, "text")

    def take_the_snapshot() -> None:
        job.state["taken"] = taken.write(snapshots.taken(exporter.parts(game.pk, secrets=False)))
        job.state["written"] = 0

    def write(place: int) -> Iterator[Piece]:
        while place < job.state["taken"]:
            some = _up_to_a_batch(taken, place, job.state["taken"])
            job.state["written"] = text.write(exporter.rendered(some), job.state["written"])
            place += len(some)
            yield Piece(place, place / job.state["taken"])

    to_do = [
        stages.in_one_piece("snapshot", "It is noting how the game stands.", 1, take_the_snapshot),
        Stage("text", "It is writing the file.", 19, write),
    ]
    if stages.advance(job, to_do):
        head: exporter.Head = taken[0]
        for older in exporting.finished(game):
            exporting.expire(older)
        job.finish(job.given["address"], download=True, posts=head.posts, clock=head.fields["game"]["clock"])


def _up_to_a_batch(taken: Spool, start: int, end: int) -> list[exporter.Head | str | exporter.Batch]:
    """Most parts are a few brackets, which are not worth a transaction each."""
    parts = []
    for place in range(start, end):
        parts.append(taken[place])
        if isinstance(parts[-1], exporter.Batch):
            break
    return parts


class File:
    """What a job has made, for a streamed response, which closes it. Sending it needs no database."""

    def __init__(self, made: Job) -> None:
        self._parts = LocalCopy(Spool(made.pk, "text"), made.state["written"])

    def __iter__(self) -> Iterator[str]:
        return exporter.pieces(self._parts)

    def close(self) -> None:
        self._parts.close()


def _shows_it_now(made: Job, game: Game) -> bool:
    return bool(made.result["posts"] >= game.last_post and datetime.fromisoformat(made.result["clock"]) >= game.clock)


def _has_what_was_hidden_since(made: Job, game: Game) -> bool:
    return game.posts.filter(changed_by__gt=made.result["posts"], hidden=True).exists()


def _ready(game: Game, *, as_made: bool) -> Job | None:
    made = exporting.finished(game).last()
    if made is None or _shows_it_now(made, game):
        return made
    return made if as_made and not _has_what_was_hidden_since(made, game) else None


def file_of(game: Game, *, in_browser: bool, as_made: bool = False) -> File:
    """The game as it was when its row was read, or later. Raises a DoorError."""
    while True:
        if made := _ready(game, as_made=as_made):
            try:
                return File(made)
            except SpooledValue.DoesNotExist:
                # It has expired this moment, or a newer one has taken its place.
                exporting.expire(made)
        else:
            # To work out one address, a worker would load every page's code.
            given = {"address": f"{game.url('export')}?{AS_MADE}=yes"}
            title, state = f"Making the download of {game.name}", {"form_at": game.url("export")}
            started = exporting.start(title, scope=game, game=game, given=given, state=state)
            waiting.outcome_of(started, in_browser=in_browser)
