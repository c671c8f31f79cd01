"""What a player may be called."""

import re
import unicodedata

from games.engine import limits

RESERVED = {"clerk", "the clerk"}
JOINERS = "\u200c\u200d"
SELECTORS = "\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"
TAGS = "\U000e0020-\U000e007f"
# Python calls these printable, though they show nothing.
BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
UNSEEN = re.compile(f"[{JOINERS}{SELECTORS}{TAGS}{BLANKS}]")
# Where one of them shapes its neighbours: in a regional flag, a keycap, a joined emoji, or a Persian or Indian word.
SHAPED = rf"[^\0-\u02ff\s{JOINERS}{SELECTORS}{TAGS}]"
SHAPING = re.compile(
    f"(?<=\U0001f3f4)[{TAGS}]{{3,7}}|\ufe0f(?=\u20e3)|(?<=[\xa9\xae])\ufe0f"
    f"|(?<={SHAPED})(?:[{SELECTORS}]?[{JOINERS}](?={SHAPED})|[{SELECTORS}])"
)


def folded(name: str) -> str:
    """Two names that fold alike would be taken for one person, so what cannot be seen tells none apart."""
    return " ".join(unicodedata.normalize("NFKC", UNSEEN.sub("", name)).casefold().split())


def checked(name: str) -> str:
    """The name tidied. Raises ValueError, in words for the player."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not re.search(r"[^\W_]", name):
        raise ValueError("A name needs a letter or a digit.")
    if len(name) > limits.NAME_CHARACTERS:
        raise ValueError(f"A name can have {limits.NAME_CHARACTERS} characters at the most.")
    bare = SHAPING.sub("", name)
    if not bare.isprintable() or UNSEEN.search(bare):
        raise ValueError("A name cannot hold control or invisible characters.")
    if folded(name) in RESERVED:
        raise ValueError("That is the clerk's own name. Choose another.")
    return name
