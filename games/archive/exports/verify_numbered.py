"""Whether each timer, motion, poll, box, election and overrule is as the last post to change it left it."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from games.archive.exports.verify_tables import ExportedGame, Row
from games.engine.record import facts
from games.inventions.vouched_tables import digest_of_box, digest_of_election, digest_of_poll
from games.scripts.vouched_tables import MOTION_COLUMNS, TIMER_COLUMNS, digest_of_waiting

# Posts began to vouch for these rows when they began to state this table, which a game's next post always does.
STATED_SINCE_THEN = facts.TABLE.format("proposals.keeper_votes")


class Found(NamedTuple):
    number: int
    # The one that made it.
    post: int
    # Those that a post could have stated for it.
    digests: tuple[str, ...]


def _waiting(rows: Iterable[Row], columns: tuple[str, ...]) -> Iterator[Found]:
    """One that was sealed when it was stated may have been unsealed since, but none is ever sealed again."""
    for row in rows:
        # A file from before there were seals has no such column.
        may_have_been = (True, row.get("is_sealed", False))
        digests = tuple(digest_of_waiting(row, columns, is_sealed=is_sealed) for is_sealed in may_have_been)
        yield Found(row["number"], row["post"], digests)


def _timers(record: ExportedGame) -> Iterator[Found]:
    return _waiting(record.rows("scripts", "timers"), TIMER_COLUMNS)


def _motions(record: ExportedGame) -> Iterator[Found]:
    return _waiting(record.rows("scripts", "motions"), MOTION_COLUMNS)


def _polls(record: ExportedGame) -> Iterator[Found]:
    votes = record.grouped("inventions", "poll_votes", "question")
    for poll in record.rows("inventions", "polls"):
        yield Found(poll["number"], poll["post"], (digest_of_poll(poll, votes.of(poll["number"])),))


def _boxes(record: ExportedGame) -> Iterator[Found]:
    entries = record.grouped("inventions", "sealed_entries", "question")
    for box in record.rows("inventions", "boxes"):
        yield Found(box["number"], box["post"], (digest_of_box(box, entries.of(box["number"])),))


def _elections(record: ExportedGame) -> Iterator[Found]:
    candidates = enumerate(record.rows("inventions", "candidates"), 1)
    standing = record.groups((candidate | {"place": place} for place, candidate in candidates), "election")
    votes = record.grouped("inventions", "election_votes", "candidate")
    for election in record.rows("inventions", "elections"):
        own = list(standing.of(election["number"]))
        cast = []
        for candidate in own:
            cast += [vote | {"candidate": candidate["member"]} for vote in votes.of(candidate["place"])]
        yield Found(election["number"], election["post"], (digest_of_election(election, own, cast),))


def _overrules(record: ExportedGame) -> Iterator[Found]:
    posts = record.dictionary((each["number"], each["post"]) for each in record.rows("proposals", "proposals"))
    for overrule in record.rows("rounds", "overrules"):
        digest = facts.digest(overrule["fantasy_rule"], overrule["verdict"])
        yield Found(overrule["proposal"], posts[overrule["proposal"]], (digest,))


FINDERS: dict[str, Callable[[ExportedGame], Iterator[Found]]] = {
    facts.TIMER: _timers,
    facts.MOTION: _motions,
    facts.POLL: _polls,
    facts.BOX: _boxes,
    facts.ELECTION: _elections,
    facts.OVERRULE: _overrules,
}


def _first_post_to_vouch(record: ExportedGame) -> float:
    return next((post["number"] for post in record.posts if STATED_SINCE_THEN in post["facts"]), math.inf)


def _altered_rows(record: ExportedGame) -> Iterator[str]:
    first = _first_post_to_vouch(record)
    for fact, find in FINDERS.items():
        stated = record.stated(fact)
        for number, post, digests in find(record):
            digest = stated.pop(str(number), None)
            is_from_before = digest is None and 1 <= post < first
            if not is_from_before and digest not in digests:
                yield f"{fact.format(number)} is not as its last post left it"
        # A timer's row goes when it has run, which may be with no post.
        if fact != facts.TIMER:
            yield from (f"{fact.format(number)} is missing" for number in stated)


def _missing_timers(record: ExportedGame) -> Iterator[str]:
    timers = record.dictionary((str(timer["number"]), True) for timer in record.rows("scripts", "timers"))
    for deadline in record.rows("clock", "deadlines"):
        if deadline["kind"] == "timer-ends" and deadline["subject"] not in timers:
            yield f"timer {deadline['subject']} is missing"


def _reworded_polls(record: ExportedGame) -> Iterator[str]:
    """No digest has their words, which go when their post is hidden."""
    for poll in record.rows("inventions", "polls"):
        post = record.post(poll["post"])
        has_its_words = post["salt"] and not post["hidden"]
        if has_its_words and any(poll[name] != post["input"].get(name) for name in ("title", "options")):
            yield f"poll {poll['number']} is not what was asked"


def _forged_secret_answers(record: ExportedGame) -> Iterator[str]:
    """No digest has these, so each must cite a post in which its member gave it."""
    for noun, table in (("poll", "poll_votes"), ("box", "sealed_entries")):
        for answer in record.rows("inventions", table):
            if answer.get("option") is not None:
                continue
            post = record.post(answer["post"])
            is_for_another = post["salt"] and post["input"].get(noun) != answer["question"]
            if is_for_another or post["author"] != answer["member"]:
                yield f"{answer['member']}'s answer in {noun} {answer['question']} is not one that they gave"


def count_from_before(record: ExportedGame) -> int:
    """How many have not changed since before posts vouched for them."""
    count = 0
    for fact, find in FINDERS.items():
        count += sum(fact.format(found.number) not in record.last_word for found in find(record))
    return count


# Each gives the faults that it finds.
CHECKS = (_altered_rows, _missing_timers, _reworded_polls, _forged_secret_answers)
