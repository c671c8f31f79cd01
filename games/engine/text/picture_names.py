"""A picture's name, which Markdown gives as `![words](picture:NAME)`. docs/record.md describes it for other programs.

It begins with the file's hash, so a post's hash covers the file. It ends with the size, so a text is laid out with no query.
"""

import hashlib
import re

SCHEME = "picture:"
NAME = "[0-9a-f]{40}-[1-9][0-9]{0,3}x[1-9][0-9]{0,3}"
ADDRESS = re.compile(rf"{SCHEME}({NAME})\b")
# The key, in a post's input, of the names of the pictures that it shows.
PICTURES = "pictures"
# A text shows a copy that fits in this, and links to the whole picture.
SMALL_WIDTH = 720
SMALL_HEIGHT = 520

Size = tuple[int, int]


def name_of(file: bytes, size: Size) -> str:
    width, height = size
    return f"{hashlib.sha256(file).hexdigest()[:40]}-{width}x{height}"


def size_in(name: str) -> Size:
    width, height = name.partition("-")[2].split("x")
    return int(width), int(height)


def scaled(size: Size, scale: float) -> Size:
    """Never larger, and never down to nothing."""
    width, height = (max(1, int(side * min(scale, 1))) for side in size)
    return width, height


def small_size(size: Size) -> Size:
    width, height = size
    return scaled(size, min(SMALL_WIDTH / width, SMALL_HEIGHT / height))


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(ADDRESS.findall(text)))
