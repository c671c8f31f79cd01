"""Reads rights.txt, the table of who may do what."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

GUESTS = {"stranger", "other-keeper", "operator"}
ACCOUNTS = ("stranger", "member", "judge", "keeper", "other-keeper", "banned", "operator")
BROWSERS = ("signed-out", *ACCOUNTS)
# Both are the keeper's, who has the most to give away.
TOKENS = ("read-only-token", "other-games-token")
INSIDERS = {"member", "judge", "keeper", "read-only-token"}
# The routes that the rows of the actions stand for.
ACTING = re.compile(r".*/actions/.+|/panel/games/game/<key>/<name>/")
GROUPS = {who: {who} for who in BROWSERS} | {
    "anyone": set(BROWSERS),
    "accounts": set(ACCOUNTS),
    "guests": GUESTS,
    "members": {"member", "judge"},
    "unbanned": set(ACCOUNTS) - {"banned"},
    "nobody": set(),
    "practice": set(),
}


@dataclass
class Row:
    method: str
    subject: str
    who: str
    values: dict

    @property
    def allowed(self):
        return set().union(*(GROUPS[group] for group in self.who.split(",")))

    def __str__(self):
        return f"{self.method} {self.subject}"


def _rows():
    for text in (Path(__file__).parent / "rights.txt").read_text().splitlines():
        if words := shlex.split(text, comments=True):
            values = dict(each.split("=", 1) for each in words[3:])
            yield from (Row(method, *words[1:3], values) for method in words[0].split(","))


ROWS = list(_rows())
ACTION_ROWS = {row.subject: row for row in ROWS if row.method == "ACT"}
ROUTE_ROWS = [row for row in ROWS if row.method != "ACT"]
