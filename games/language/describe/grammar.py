"""Just enough English. It goes by how a word ends, so an odd noun may come out odd, but never misleading."""

import re

ORDINALS = {0: "first", 1: "second", 2: "third", -1: "last"}


def spaced(name: str) -> str:
    return name.replace("_", " ")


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
    if noun.endswith("ies"):
        return re.sub("(?<=..)ies$", "y", noun)
    return re.sub("(?:(?<=ss|ch|sh)|(?<=x))es$|s$", "", noun)


def with_its_verb(noun: str) -> str:
    """Gives "coins are" or "the stake is"."""
    return f"{noun} are" if is_plural(noun) else f"{noun} is"


def possessive(owner: str) -> str:
    return f"{owner}'" if is_plural(owner) else f"{owner}'s"
