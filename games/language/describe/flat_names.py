"""A formula's flat names, such as `coins` and `total_coins`, called by their trackers' titles."""

from games.engine.text.words import Titles

# By the prefix of a name, as in `target_coins`.
OWNERS = {"target": "the target's", "game": "the game's", "total": "the members' total"}


def tracker_in_words(name: str, titles: Titles, whose: str) -> str:
    """`whose` is for a name with no prefix, which belongs to the member whom the formula is about."""
    prefix, _, tracker = name.partition("_")
    if tracker and prefix in OWNERS:
        return f"{OWNERS[prefix]} {titles[tracker]}"
    return f"{whose} {titles[name]}"
