"""Letters that a reader may type in a plainer form, and that the databases do not both simplify by themselves.

Both take the accent off a Latin letter such as ó. But Unicode counts ł, ø and ß as letters of their own, and SQLite
leaves the accents on Greek and Cyrillic.
"""

_SMALL = {
    **{"ł": "l", "ŀ": "l", "ø": "o", "ǿ": "o", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ı": "i", "ŋ": "n", "ſ": "s"},
    **{"ǥ": "g", "ƀ": "b", "ɓ": "b", "ɗ": "d", "ɖ": "d", "ƙ": "k", "ƴ": "y", "ɨ": "i", "ʉ": "u"},
    **{"ß": "ss", "þ": "th", "æ": "ae", "ǽ": "ae", "ǣ": "ae", "œ": "oe", "ĳ": "ij"},
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
    **dict(zip("άέήίϊΐόύϋΰώςё", "αεηιιιουυυωσе", strict=True)),
}


def _with_capitals(small: dict[str, str]) -> dict[str, str]:
    # Python's capital of ß is SS.
    letters = small | {"ẞ": "ss"}
    for letter, plain_form in small.items():
        capital = letter.upper()
        if len(capital) == 1 and not capital.isascii():
            letters[capital] = plain_form
    return letters


# A change here changes each index's definition, so the next start builds the indexes again.
PLAIN_FORMS = _with_capitals(_SMALL)
_TABLE = str.maketrans(PLAIN_FORMS)


def plain(text: str) -> str:
    return text.translate(_TABLE)
