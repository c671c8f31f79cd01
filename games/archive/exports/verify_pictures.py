"""Whether an export has exactly the pictures that its posts show. It needs no database."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.archive.exports.reader import as_list
from games.archive.exports.scratch import Scratch
from games.engine.text import picture_names


def pictures_in(sections: Mapping[str, Any]) -> Sequence[dict[str, Any]]:
    return as_list(sections.get("pictures", {}).get("pictures", ()))


def faults(sections: Mapping[str, Any]) -> Iterator[str]:
    scratch = Scratch()
    shown_in = scratch.dictionary()
    for post in sections["thread"]["posts"]:
        for name in post["input"].get(picture_names.PICTURES, ()):
            shown_in[name] = post["number"]
    pictures = pictures_in(sections)
    places = scratch.dictionary((row["name"], place) for place, row in enumerate(pictures))
    for name, number in shown_in.pairs():
        if name not in places:
            yield f"a picture of post {number} is missing"
        elif not _is_named_for_its_file(pictures[places[name]]):
            yield f"a picture of post {number} has been altered"
    unshown = min((name for name in places if name not in shown_in), default=None)
    if unshown is not None:
        yield f"no post shows the picture {unshown}"


def _is_named_for_its_file(row: dict[str, Any]) -> bool:
    file = base64.b64decode(row["file"], validate=True)
    return bool(picture_names.name_of(file, picture_names.size_in(row["name"])) == row["name"])
