"""Times the rendering of a post of the greatest length, for ordinary prose and for the slowest that are known."""

import time

from bench.hosting import temporary_site

PROSE = "Each player who holds a *spoon* must stir the pot, as rule 4 says, and may then drink.\n\n"
HOSTILE = [
    "[",
    "![",
    "![[]",
    "*[",
    "_*",
    "a\n",
    "a\n\n",
    "- a\n",
    "1. a\n",
    "- - - - a\n",
    "<a@b.c>",
    "[a](b)",
    "rule 1 ",
]


def seconds(piece: str) -> float:
    from games.engine import limits
    from games.engine.models import Game
    from games.engine.text import markup

    text, times = piece * (limits.POST_CHARACTERS // len(piece)), []
    for _ in range(3):
        start = time.process_time()
        markup.rendered(text, Game(slug="spoons"))
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    with temporary_site():
        prose, (slowest, piece) = seconds(PROSE), max((seconds(piece), piece) for piece in HOSTILE)
    print(f"Prose: {prose:.3f} s. The slowest, all {piece!r}: {slowest:.3f} s, or {slowest / prose:.1f} times as long.")
