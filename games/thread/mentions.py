"""Whom a post names with an @.

A name can hold underscores, asterisks or tildes, which Markdown may have taken for emphasis: `@*ada*` is drawn as an @
and "ada" in italics. So each @ is read as it is drawn, and also as it may have been typed.
"""

import itertools
import re
from collections.abc import Collection, Iterator
from html import unescape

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

TAG = re.compile(r"""<(/?)(\w+)(?:"[^"]*"|[^">])*>""")
# An @ in a quotation or in code tells nobody, and a link has a look of its own.
NOT_HIGHLIGHTED = ("blockquote", "code", "a")
CHARACTER = re.compile(r"&#?\w+;|.", re.DOTALL)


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


def highlighted(html: str, known: Collection[str], own: str) -> str:
    """A post's HTML with its mentions marked, for the reader whose folded name is `own`. Stored HTML never has them."""
    parts, position = [], 0
    for sign in itertools.islice(_signs_in(html), limits.MENTIONS):
        found = _name_after(sign, known)
        if found is None or sign.start() < position:
            continue
        name, end = found
        look = "mention own" if name == own else "mention"
        parts += [html[position : sign.start()], f'<span class="{look}">{html[sign.start() : end]}</span>']
        position = end
    return "".join([*parts, html[position:]])


def _signs_in(html: str) -> Iterator[re.Match[str]]:
    """Each is sought in one run of text between two tags, so a name that emphasis has cut in two stays as it is."""
    start = depth = 0
    for tag in TAG.finditer(html):
        if not depth:
            yield from MENTION.finditer(html, start, tag.start())
        if tag[2] in NOT_HIGHLIGHTED:
            depth += -1 if tag[1] else 1
        start = tag.end()


def _name_after(sign: re.Match[str], known: Collection[str]) -> tuple[str, int] | None:
    """The longest known name there, and where it ends in the HTML."""
    following = CHARACTER.finditer(sign.string, sign.end(), sign.endpos)
    characters = list(itertools.islice(following, limits.NAME_CHARACTERS + 2))
    words = unescape(sign.string[sign.end() : characters[-1].end()])
    for end in reversed(list(NAME_ENDS.finditer(words))):
        name = player_names.folded(words[: end.start()])
        if name in known:
            return name, characters[end.start() - 1].end()
    return None
