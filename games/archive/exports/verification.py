"""Checking an export's checksum, hashes, draws and tables, with no database."""

import io
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import IO, Any

from games.archive.exports import file_text, reader, verify_numbered, verify_pictures, verify_standing, verify_tables
from games.archive.exports.errors import InvalidExport
from games.archive.exports.reader import is_a_list
from games.archive.exports.scratch import Groups, Scratch
from games.engine.record import hashes, verifiable_draws
from games.engine.record.facts import digest_of_rows

FORMAT = "nomicsite"
VERSION = 1
HASHED = (
    "number",
    "author",
    "via",
    "action",
    "headline",
    "notes",
    "digest",
    "result",
    "reply_to",
    "commitments",
    "facts",
)


@dataclass(frozen=True)
class Findings:
    posts: int
    # Hidden or sealed, and given without their words.
    withheld: int
    draws: int
    # The posts that committed to a seed: the founding, and the first after each import or copy.
    seeded_in: list[int]
    last_hash: str
    # Given without what is under their seals, which therefore has not been checked.
    sealed_posts: int = 0
    sealed_draws: int = 0


def checksum(export: dict[str, Any]) -> str:
    """Each list of rows counts by a sum of its own, so that a file can be written with one row in memory."""
    sections = {
        name: {table: digest_of_rows(rows) if is_a_list(rows) else rows for table, rows in section.items()}
        for name, section in export["sections"].items()
    }
    rest = {name: part for name, part in export.items() if name != "checksum"}
    return digest_of_rows([rest | {"sections": sections}])


def parsed(file: IO[bytes] | bytes, most_unzipped: int = 2**30) -> dict[str, Any]:
    """Its lists of rows stay in a temporary file, and can only be read."""
    opened = io.BytesIO(file) if isinstance(file, bytes) else file
    chunks = Scratch().dictionary(enumerate(file_text.chunks_of(opened, most_unzipped)))
    return parsed_text(file_text.Text(chunks, len(chunks)))


def parsed_text(text: file_text.Text, most_held: float = math.inf) -> dict[str, Any]:
    export = reader.read(text, most_held)
    if not isinstance(export, dict) or export.get("format") != FORMAT or type(export.get("version")) is not int:
        raise InvalidExport(reader.NOT_AN_EXPORT)
    if export["version"] > VERSION:
        raise InvalidExport(
            f"This was made by a newer Nomicsite (format {export['version']}), and this one reads up to {VERSION}."
        )
    return export


def verify(export: dict[str, Any]) -> Findings:
    findings = verify_thread(export)
    for check in further_checks(export).values():
        check()
    return findings


def verify_thread(export: dict[str, Any]) -> Findings:
    with _explaining_damage():
        thread = export["sections"]["thread"]
        return _verify(thread["posts"], thread["draws"])


def further_checks(export: dict[str, Any]) -> dict[str, Callable[[], None]]:
    """By name, for an export whose thread is sound. Each stands alone, so that a job can make them one at a time."""
    sections: Any = export.get("sections")
    record = verify_tables.ExportedGame(sections)
    checks: dict[str, Callable[[], None]] = {"checksum": partial(_check_the_sum, export)}
    for faults in (*verify_tables.CHECKS, *verify_numbered.CHECKS):
        checks[faults.__name__] = partial(_bear_out, "tables", faults, record)
    checks["standing"] = partial(_bear_out, "tables", partial(verify_standing.faults, export), record)
    checks["pictures"] = partial(_bear_out, "pictures", verify_pictures.faults, sections)
    return checks


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise InvalidExport(f"It is damaged: it lacks {str(error)[:80]}.") from None
    except (TypeError, ValueError, AttributeError, IndexError, ArithmeticError, RecursionError):
        raise InvalidExport("It is damaged: a part of it is not of the right type.") from None


def _check_the_sum(export: dict[str, Any]) -> None:
    with _explaining_damage():
        if checksum(export) != export["checksum"]:
            raise InvalidExport(
                "Its posts are sound, but its checksum is wrong: something else in it has been altered or damaged."
            )


def _bear_out(what: str, faults: Callable[[Any], Iterator[str]], given: Any) -> None:
    with _explaining_damage():
        if fault := next(faults(given), None):
            raise InvalidExport(f"Its thread does not bear out its {what}: {fault[:300]}.")


def _verify(posts: Sequence[dict[str, Any]], draws: Sequence[dict[str, Any]]) -> Findings:
    if not posts:
        raise InvalidExport("It has no posts.")
    of_post = Groups(Scratch(), draws, "post")
    previous, latest, practice, drawn = "", hashes.EPOCH, False, 0
    promised: deque[str] = deque()
    seeded = []
    withheld = sealed_posts = 0
    for number, post in enumerate(posts, 1):
        at = datetime.fromisoformat(post["at"])
        if post["number"] != number or at < latest:
            raise InvalidExport(f"Post {number} is missing or out of order.")
        _check_words(post)
        _check_seal(post)
        withheld += not post["salt"]
        sealed_posts += verify_tables.lacks_its_seal(post)
        own_draws = list(of_post.of(number))
        records = [hashes.draw_record(draw) for draw in own_draws]
        if post["hash"] != hashes.post_hash(
            previous=previous, at=at, draws=records, **{name: post[name] for name in HASHED}
        ):
            raise InvalidExport(f"Post {number} does not match its hash: it has been altered.")
        previous, latest = post["hash"], at
        practice |= post["action"] == "copy" or (
            number == 1 and (not post["salt"] or post["input"].get("practice") is True)
        )
        if post["commitments"]:
            # A post can also promise more draws of the same seed, and then it repeats those that were promised.
            if not promised or post["commitments"][: len(promised)] != list(promised):
                seeded.append(number)
            promised = deque(post["commitments"])
        for draw in own_draws:
            drawn += 1
            _check_draw(draw, drawn, promised.popleft() if promised else None, practice=practice)
            promised.append(draw["commitment"])
    if drawn != len(draws):
        raise InvalidExport("It has a draw that belongs to no post.")
    sealed_draws = sum(not draw["secret"] for draw in draws)
    return Findings(len(posts), withheld, drawn, seeded, previous, sealed_posts, sealed_draws)


def _check_words(post: dict[str, Any]) -> None:
    if post["salt"]:
        sound = post["digest"] == hashes.digest(post["salt"], post["text"], post["input"])
    else:
        sound = (post["hidden"] or post["sealed"]) and not (post["text"] or post["input"])
    if not sound:
        raise InvalidExport(f"The words of post {post['number']} do not match their digest: they have been altered.")


def _check_seal(post: dict[str, Any]) -> None:
    """A file from before there were seals has none of these columns."""
    seal_salt = post.get("seal_salt")
    if seal_salt and post["salt"]:
        found = hashes.seal_digest(post["salt"], seal_salt, post["sealed_input"])
        sound = post["facts"].get(hashes.SEALED_INPUT) == found
    else:
        sound = not post.get("sealed_input") and (seal_salt or not post.get("unsealed"))
    if not sound:
        raise InvalidExport(f"What was sealed in post {post['number']} does not match its digest: it has been altered.")


def _check_draw(draw: dict[str, Any], number: int, promised: str | None, *, practice: bool) -> None:
    if draw.get("sealed") and not draw["digest"]:
        raise InvalidExport(f"Draw {number} was never sealed.")
    if draw.get("sealed") and not draw["secret"]:
        if draw["number"] != number or promised is None or draw["purpose"] or draw["options"] or draw["picked"]:
            raise InvalidExport(f"Draw {number} is sealed, and has something that cannot be checked.")
        return
    if draw.get("digest") and draw["digest"] != hashes.draw_digest(draw):
        raise InvalidExport(f"Draw {number} does not match its digest: it has been altered.")
    if draw["number"] != number or verifiable_draws.commitment(draw["secret"]) != promised:
        raise InvalidExport(f"The secret of draw {number} is not the one that was promised.")
    if draw["loaded"]:
        fair = practice and all(0 <= position < len(draw["options"]) for position in draw["picked"])
    else:
        fair = draw["picked"] == verifiable_draws.pick(draw["secret"], draw["options"], len(draw["picked"]))
    if not fair:
        raise InvalidExport(f"The outcome of draw {number} does not follow from its secret.")
