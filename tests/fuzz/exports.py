"""A sound export with one thing spoilt, and its hashes made good again, as anyone who writes a file can."""

import contextlib
import json
from datetime import datetime

from games.archive.exports import verification
from games.engine.record import hashes
from tests.fuzz import junk


def spoilt(file, random):
    """Every table is as likely as any other, however few its rows. Gives the file, and where it was spoilt."""
    made = json.loads(file)
    tables = [(section, name) for section in made["sections"].values() for name, rows in section.items() if rows]
    holder, name = random.choice([*tables, (made, "game")])
    if isinstance(holder[name], int) or random.random() < 0.1:
        inner, key = holder, name
    else:
        row = holder[name] if name == "game" else random.choice(holder[name])
        inner, key = row, random.choice(list(row))
        inner, key = random.choice([(inner, key), *junk.places(inner[key])])
    junk.spoil(inner, key, random)
    # Where the damage is too great for that, the file goes as it is.
    with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        _reseal(made)
    return json.dumps(made).encode(), (name, key, inner.get(key) if isinstance(inner, dict) else inner)


def _reseal(made):
    thread, previous = made["sections"]["thread"], ""
    for post in thread["posts"]:
        if post["salt"]:
            post["digest"] = hashes.digest(post["salt"], post["text"], post["input"])
        draws = [hashes.draw_record(each) for each in thread["draws"] if each["post"] == post["number"]]
        hashed = {name: post[name] for name in verification.HASHED}
        post["hash"] = previous = hashes.post_hash(
            previous=previous, at=datetime.fromisoformat(post["at"]), draws=draws, **hashed
        )
    made["checksum"] = verification.checksum(made)
