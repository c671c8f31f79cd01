"""Rule numbers, such as 7a, 347 and 1.4.1."""

import re

PATTERN = r"[0-9]{1,9}[a-z]{0,2}(?:\.[0-9]{1,9}[a-z]{0,2}){0,5}"
TOO_HIGH = 10**9


def checked(number: str) -> str:
    """Raises ValueError, in words for the player."""
    number = number.lower()
    if not re.fullmatch(PATTERN, number):
        raise ValueError("A rule's number looks like 7, 7a or 1.4.1.")
    return number


def order(number: str) -> list[tuple[int, str]]:
    return [(int(digits), letters) for digits, letters in re.findall(r"([0-9]+)([a-z]*)", number)]


def whole(number: str) -> int:
    return order(number)[0][0]
