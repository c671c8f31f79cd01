"""Just enough English. It goes by how a word ends, so an odd noun may come out odd, but never misleading."""

import re

ORDINALS = {0: "first", 1: "second", 2: "third", -1: "last"}


def spaced(name: str) -> str:
    return name.replace("_", " ")


# Plurals that the rules below would get wrong, among the things that games count.
SINGULARS = {
    **{word: word for word in ("kudos", "series", "species", "news", "chaos", "goods")},
    **{f"{word}s": word for word in ("axe", "cookie", "zombie", "pixie", "brownie")},
    **{f"{word}es": word for word in ("potato", "tomato", "hero", "volcano", "bonus", "virus")},
    **{f"{word[:-1]}ves": word for word in ("leaf", "loaf", "wolf", "elf", "dwarf", "thief", "shelf", "calf")},
    "lives": "life",
    "knives": "knife",
}


def is_plural(noun: str) -> bool:
    return bool(re.search("[^siu]s$", noun))


def plural(noun: str) -> str:
    if is_plural(noun):
        return noun
    if re.search("(s|x|ch|sh)$", noun):
        return f"{noun}es"
    return re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"


def singular(noun: str) -> str:
    if not is_plural(noun):
        return noun
    start, space, last = noun.rpartition(" ")
    if one := SINGULARS.get(last.lower()):
        # The first letter is the player's own, capital or not.
        return f"{start}{space}{last[0]}{one[1:]}"
    if noun.endswith("ies"):
        return re.sub("(?<=..)ies$", "y", noun)
    return re.sub("(?:(?<=ss|ch|sh)|(?<=x))es$|s$", "", noun)


def with_its_verb(noun: str) -> str:
    """Gives "coins are" or "the stake is"."""
    return f"{noun} are" if is_plural(noun) else f"{noun} is"


def possessive(owner: str) -> str:
    return f"{owner}'" if is_plural(owner) else f"{owner}'s"
