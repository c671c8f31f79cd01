"""Whom a post names with an @.

A name can hold underscores, asterisks or tildes, which Markdown may have taken for emphasis: `@*ada*` is drawn as an @
and "ada" in italics. So each @ is read as it is drawn, and also as it may have been typed.
"""

import itertools
import re
from collections.abc import Collection, Iterator

from games.engine import limits, player_names

# Unicode's noncharacters stand in a post's words where emphasis begins or ends.
ITALIC, BOLD, STRUCK = "\ufdd0", "\ufdd1", "\ufdd2"
MARKS = {"em": ITALIC, "strong": BOLD, "s": STRUCK}
EMPHASIS = re.compile(r"</?(em|strong|s)>")
AS_DRAWN = str.maketrans(dict.fromkeys(MARKS.values(), ""))
AS_TYPED = [str.maketrans({ITALIC: sign, BOLD: sign * 2, STRUCK: "~~"}) for sign in "_*"]

# Not the @ in a mail address or in a link's path.
MENTION = re.compile(rf"(?<![\w/@])@(?=(\S.{{0,{limits.NAME_CHARACTERS + 1}}}))")
NAME_ENDS = re.compile(r"(?<=\S)(?!\w|(?<=\w)[.-]\w)")


def with_emphasis_marked(html: str) -> str:
    return EMPHASIS.sub(lambda tag: MARKS[tag[1]], html)


def readings(words: str, source: str = "") -> list[list[str]]:
    """For each @, the folded names that it could mean, longest first, since a name may hold spaces.

    `words` is the post as plain text with its emphasis marked, and `source` is the Markdown that was typed.
    """
    typed, found = player_names.folded(source), []
    for match in itertools.islice(MENTION.finditer(words), limits.MENTIONS):
        possible = set(_names_beginning(match[1].translate(AS_DRAWN)))
        following = _inside_emphasis(words[: match.start()][-1:], match[1])
        for signs in AS_TYPED:
            possible |= {name for name in _names_beginning(following.translate(signs)) if f"@{name}" in typed}
        found.append(sorted(possible, key=lambda name: (-len(name), name)))
    return found


def _inside_emphasis(before: str, following: str) -> str:
    """In `_@ada_` the second underscore closes the first, and is no part of the name."""
    if before in MARKS.values() and not following.startswith(before):
        return following.partition(before)[0]
    return following


def _names_beginning(words: str) -> Iterator[str]:
    for end in NAME_ENDS.finditer(words):
        yield player_names.folded(words[: end.start()])


def meant(possible: list[list[str]], known: Collection[str]) -> set[str]:
    return {name for each in possible if (name := next((name for name in each if name in known), None))}
