"""Compares the word list with WordNet's own program, `wn`, on a seeded sample.

    python scripts/check_wordnet.py [HOW_MANY]

The sample is every irregular form and every word of two letters, and then that many lemmas, most of them
given a suffix or a wrong letter.
"""

import itertools
import random
import re
import string
import subprocess
import sys
from pathlib import Path

from scrabble.words import wordnet

DATABASE = Path("/usr/share/wordnet")
SUFFIXES = ["", "", "s", "s", "es", "ies", "ed", "d", "ing", "er", "r", "est", "st", "men", "ful", "sful"]


def heads(pattern: str) -> list[str]:
    lines = (line for path in sorted(DATABASE.glob(pattern)) for line in path.read_text().splitlines())
    return [letters for line in lines if (letters := re.sub("[^a-z]", "", line.partition(" ")[0]))]


def sample(size: int) -> list[str]:
    chance = random.Random(0)
    words = {*heads("*.exc"), *map("".join, itertools.product(string.ascii_lowercase, repeat=2))}
    for lemma in chance.sample([each for each in heads("index.*") if len(each) <= 12], size):
        stem = chance.choice([lemma, lemma, lemma, lemma[:-1], lemma[:-1] + chance.choice(string.ascii_lowercase)])
        words.add(stem + chance.choice(SUFFIXES))
    return sorted(words - {""})


def wn_finds(word: str) -> bool:
    """Whether some sense that `wn` prints has its lemma with no capital."""
    lemma = ""
    for line in subprocess.run(["wn", word, "-over"], capture_output=True, text=True).stdout.splitlines():
        if heading := re.match(r"The \w+ (.+) has \d+ senses?", line):
            lemma = heading[1]
        elif (sense := re.match(r"\d+\. (?:\(\d+\) )?(.+?) -- ", line)) and lemma in sense[1].split(", "):
            return True
    return False


if __name__ == "__main__":
    words = sample(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
    answers = {word: wn_finds(word) for word in words}
    wrong = [word for word in words if wordnet.look_up(word).playable != answers[word]]
    print(f"{len(words):,} words, {sum(answers.values()):,} found by wn, {len(wrong)} answered otherwise", *wrong)
    sys.exit(bool(wrong))
