"""Founding a game from another's export."""

import hashlib
import io
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from django.contrib.auth import get_user_model
from django.urls import reverse
from django.utils.text import slugify

from games.archive.exports import file_text, verification, verify_pictures
from games.archive.exports.errors import InvalidExport
from games.archive.exports.importer import CHECKING, Import
from games.engine import limits, player_names
from games.engine.actions import seats
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.rate_limits import Rate
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import GameImported
from games.engine.infra.writers import transaction_in_turn
from games.engine.jobs import stages
from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job
from games.engine.jobs.pulse import Pulse, TooMuchWork
from games.engine.jobs.spools import Spool
from games.engine.models import Account, Game, Member
from games.engine.record import staged_games
from games.engine.schema.fields import UNSTORABLE
from games.members.admission.seat_claims import TIME_TO_CLAIM, invite_to, seats_to_claim, unclaimed
from games.members.admission.watchers import end_leavers_invitations
from games.members.clock_corrections import stop_the_clocks
from games.presets import arrivals
from games.presets.founding import SLUG_CHARACTERS, free_slug

LARGE_IMPORTS = Rate("large imports", 10, 86_400, "a day")
# Each check reads the whole file in one step. That is some seconds' work, which a busy machine can stretch to minutes.
BUSY_MACHINE_SECONDS = 600


def slug_in(export: dict[str, Any]) -> str:
    game = export.get("game")
    return slugify(str(game.get("slug", "") if isinstance(game, dict) else ""))[:SLUG_CHARACTERS] or "game"


def import_for_accounts(export: dict[str, Any], slug: str) -> Game:
    """For the site's operator, who vouches that its players are the accounts of those names."""
    with staged_games.staged() as key:
        arriving = Import(export, slug, lambda: key, {})
        stages.run_to_the_end(arriving.stages())
        with transaction_in_turn():
            return _seat_the_accounts(arriving.reveal())


def _seat_the_accounts(game: Game) -> Game:
    end_leavers_invitations(game)
    waiting = {member.folded_name: member for member in game.members.filter(claimable=True)}
    for key, name in get_user_model().objects.values_list("pk", "username").iterator():
        if member := waiting.pop(player_names.folded(name), None):
            game.members.filter(pk=member.pk).update(user=key, claimable=False)
    with locked(game.pk) as seated:
        turn = Turn(seated, seated.clock, cause="import", stale_summaries={unclaimed.name})
        turn.emit(GameImported())
        if turn.posts:
            turn.post.text = "This game was brought here from a download, which holds nothing secret."
        finish(turn)
    return seated


def digest_of(file: IO[bytes]) -> str:
    file.seek(0)
    total = hashlib.sha256()
    while block := file.read(file_text.READ_BYTES):
        total.update(block)
    file.seek(0)
    return total.hexdigest()


def import_as_keeper(caller: Caller, upload: IO[bytes] | bytes) -> Game:
    """Its players become seats to claim, and it begins paused. Raises a DoorError."""
    arrivals.spend(importing, caller)
    file = io.BytesIO(upload) if isinstance(upload, bytes) else upload
    if file.seek(0, io.SEEK_END) > limits.IMPORT_BYTES:
        detail = f"This is over {limits.IMPORT_BYTES:,} bytes. The site's operator can import it on the command line."
        raise Malformed.at("file", message=detail)
    digest = digest_of(file)
    once = IdempotentRequest.of(caller.user, caller.key, "import", digest)
    if first := once.first_answer():
        return first.game
    receive = partial(_receive, file)
    return arrivals.game_made(importing, caller, once, {"file": digest}, title="Bringing in a game", prepare=receive)


def _malformed(error: InvalidExport) -> Malformed:
    """The reason may quote the file, and is stored with the job."""
    return Malformed.at("file", message=UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", str(error)))


def _receive(file: IO[bytes], job: Job) -> None:
    def chunks() -> Iterator[str]:
        for number, chunk in enumerate(file_text.chunks_of(file, limits.IMPORT_BYTES)):
            if number == limits.LARGE_IMPORT_BYTES // file_text.CHUNK_CHARACTERS + 1:
                LARGE_IMPORTS.spend(job.account_id)
            yield chunk

    try:
        job.state["chunks"] = Spool(job.pk, "file").write(chunks())
    except InvalidExport as error:
        raise _malformed(error) from None
    # If it fails or is cancelled, its page leads back to the form.
    job.state["form_at"] = reverse("import")
    job.report(0, 1, CHECKING)


@job("import", tidy=arrivals.tidy, timeout=BUSY_MACHINE_SECONDS, if_stopped="Nothing of the game was stored.")
def importing(job: Job) -> None:
    try:
        if "slug" in job.state:
            _bring_in(job)
        else:
            _read(job)
    except TooMuchWork:
        detail = "It takes too long to check. The site's operator can import it on the command line."
        raise Malformed.at("file", message=detail) from None
    except InvalidExport as error:
        raise _malformed(error) from None


def _read(job: Job) -> None:
    if "chunks" not in job.state:
        raise InvalidExport("The site stopped while it was taking the file. Send it again.")
    text = file_text.Text(Spool(job.pk, "file"), job.state["chunks"])
    text.on_reading = Pulse(job)
    export = verification.parsed_text(text, limits.IMPORT_ROW_CHARACTERS)
    _check_pictures(export)
    Spool(job.pk, "export").write([(text, export)])
    job.state |= {"slug": free_slug(slug_in(export), guessable=False), "found": {}}


def _bring_in(job: Job) -> None:
    text, export = Spool(job.pk, "export")[0]
    text.on_reading = Pulse(job)
    arriving = Import(export, job.state["slug"], partial(staged_games.key_for, job), job.state["found"])
    if not stages.advance(job, arriving.stages()):
        return
    once = arrivals.request_of(job)
    with transaction_in_turn():
        # The same request, sent twice, may have finished meanwhile.
        post = once.first_answer()
        if post is None:
            with locked(arriving.reveal().pk) as game:
                post = _take_charge(game, once.user).posts[0]
                once.remember(post)
        job.finish(post.game.url("members"), game=post.game_id)


def _check_pictures(export: dict[str, Any]) -> None:
    """Each takes time to read, however few bytes it has."""
    try:
        count = len(verify_pictures.pictures_in(export["sections"]))
    except (LookupError, TypeError, AttributeError):
        # Verifying it will say what is wrong.
        return
    if count > limits.IMPORT_PICTURES:
        raise InvalidExport(
            f"It has over {limits.IMPORT_PICTURES:,} pictures. The site's operator can import it on the command line."
        )


def _take_charge(game: Game, user: Account) -> Turn:
    """In public, as a keeper does everything."""
    keeper = Member(game=game, user=user, name=user.username, keeper=True)
    seats.take_seat(keeper)
    turn = Turn(game, game.now(), keeper, cause="import")
    turn.begin_post(keeper, "import")
    turn.did("brought this game here, and keeps it")
    if game.practice:
        game.members.update(claimable=False)
        unclaimed.outdate(turn)
    else:
        # From where it left off, so that no deadline falls for the time that it spent in a file.
        game.paused_at = game.paused_at or game.clock
        stop_the_clocks(turn)
        turn.note("It is paused until a keeper resumes it.")
        invite_to(turn, list(seats_to_claim(game)), TIME_TO_CLAIM)
    turn.emit(GameImported())
    finish(turn)
    return turn
