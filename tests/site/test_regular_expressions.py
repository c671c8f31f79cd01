"""Before 3.11.5, Python mismatches a possessive quantifier on a group, and Debian 12 has 3.11.2."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def test_a_group_is_made_atomic_and_never_possessive():
    assert POSSESSIVE_GROUP.search("(?:ab)*+")
    packages = ("games", "nomicsite", "scrabble", "apto", "mornington")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    assert [file.name for file in files if POSSESSIVE_GROUP.search(file.read_text())] == []
