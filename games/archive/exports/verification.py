"""Checking an export's checksum, hashes, draws and tables, with no database."""

import hashlib
import json
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NoReturn

from games.archive.exports import verify_tables
from games.engine.record import hashes, verifiable_draws

FORMAT = "nomicsite"
VERSION = 1
GZIP = b"\x1f\x8b"
DRAWN = ("number", "purpose", "options", "picked", "loaded", "secret", "commitment")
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


class InvalidExport(Exception):
    """Says what is wrong with the file."""


@dataclass(frozen=True)
class Findings:
    posts: int
    # Hidden or sealed, and given without their words.
    withheld: int
    draws: int
    # The posts that committed to a seed: the founding, and the first after each import or copy.
    seeded_in: list[int]
    last_hash: str


def sum_of_rows(rows: Iterable[Any]) -> str:
    total = hashlib.sha256()
    for row in rows:
        total.update(hashes.canonical(row))
    return total.hexdigest()


def checksum(export: dict[str, Any]) -> str:
    """Each list of rows counts by a sum of its own, so that a file can be written with one row in memory."""
    sections = {
        name: {table: sum_of_rows(rows) if isinstance(rows, list) else rows for table, rows in section.items()}
        for name, section in export["sections"].items()
    }
    rest = {name: part for name, part in export.items() if name != "checksum"}
    return sum_of_rows([rest | {"sections": sections}])


def _no_fraction(text: str) -> NoReturn:
    raise ValueError(f"it holds the number {text[:20]}, and an export has only whole numbers")


def _unzipped(file: bytes, most: int) -> bytes:
    unzipper = zlib.decompressobj(wbits=31)
    try:
        file = unzipper.decompress(file, most)
    except zlib.error:
        raise InvalidExport("This gzip file is damaged.") from None
    if unzipper.unconsumed_tail:
        raise InvalidExport(
            f"Unpacked, this is over {most:,} bytes. The site's operator can import it, unpacked, on the command line."
        )
    return file


def parsed(file: bytes, most_unzipped: int = 2**30) -> dict[str, Any]:
    file = _unzipped(file, most_unzipped) if file.startswith(GZIP) else file
    try:
        export = json.loads(file, parse_float=_no_fraction, parse_constant=_no_fraction)
    except json.JSONDecodeError as error:
        raise InvalidExport(
            f"This is not JSON, or it is cut short: it breaks off at line {error.lineno}, column {error.colno}."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InvalidExport(f"This is not JSON that can be read: {str(error)[:120]}.") from None
    if not isinstance(export, dict) or export.get("format") != FORMAT or type(export.get("version")) is not int:
        raise InvalidExport("This is not the export of a game.")
    if export["version"] > VERSION:
        raise InvalidExport(
            f"This was made by a newer Nomicsite (format {export['version']}), and this one reads up to {VERSION}."
        )
    return export


def verify(export: dict[str, Any]) -> Findings:
    try:
        thread = export["sections"]["thread"]
        findings = _verify(thread["posts"], thread["draws"])
        if checksum(export) != export["checksum"]:
            raise InvalidExport(
                "Its posts are sound, but its checksum is wrong: something else in it has been altered or damaged."
            )
        if fault := next(verify_tables.faults(export["sections"]), None):
            raise InvalidExport(f"Its thread does not bear out its tables: {fault[:300]}.")
    except KeyError as error:
        raise InvalidExport(f"It is damaged: it lacks {str(error)[:80]}.") from None
    except (TypeError, ValueError, AttributeError, IndexError, ArithmeticError, RecursionError):
        raise InvalidExport("It is damaged: a part of it is not of the right type.") from None
    return findings


def _verify(posts: list[dict[str, Any]], draws: list[dict[str, Any]]) -> Findings:
    if not posts:
        raise InvalidExport("It has no posts.")
    of_post = defaultdict(list)
    for draw in draws:
        of_post[draw["post"]].append({name: draw[name] for name in DRAWN})
    previous, latest, practice, drawn = "", hashes.EPOCH, False, 0
    promised: deque[str] = deque()
    seeded = []
    for number, post in enumerate(posts, 1):
        at = datetime.fromisoformat(post["at"])
        if post["number"] != number or at < latest:
            raise InvalidExport(f"Post {number} is missing or out of order.")
        _check_words(post)
        if post["hash"] != hashes.post_hash(
            previous=previous, at=at, draws=of_post[number], **{name: post[name] for name in HASHED}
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
        for draw in of_post[number]:
            drawn += 1
            _check_draw(draw, drawn, promised.popleft() if promised else None, practice=practice)
            promised.append(draw["commitment"])
    if drawn != len(draws):
        raise InvalidExport("It has a draw that belongs to no post.")
    return Findings(len(posts), sum(not post["salt"] for post in posts), drawn, seeded, previous)


def _check_words(post: dict[str, Any]) -> None:
    if post["salt"]:
        sound = post["digest"] == hashes.digest(post["salt"], post["text"], post["input"])
    else:
        sound = (post["hidden"] or post["sealed"]) and not (post["text"] or post["input"])
    if not sound:
        raise InvalidExport(f"The words of post {post['number']} do not match their digest: they have been altered.")


def _check_draw(draw: dict[str, Any], number: int, promised: str | None, *, practice: bool) -> None:
    if draw["number"] != number or verifiable_draws.commitment(draw["secret"]) != promised:
        raise InvalidExport(f"The secret of draw {number} is not the one that was promised.")
    if draw["loaded"]:
        fair = practice and all(0 <= position < len(draw["options"]) for position in draw["picked"])
    else:
        fair = draw["picked"] == verifiable_draws.pick(draw["secret"], draw["options"], len(draw["picked"]))
    if not fair:
        raise InvalidExport(f"The outcome of draw {number} does not follow from its secret.")
