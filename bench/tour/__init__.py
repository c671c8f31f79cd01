"""A walk through a long game that asks for every page, route and action, for `bench.scaling` and its test."""

from collections.abc import Iterator

from bench.big_game import Club
from bench.tour import accounts, discord, keeping, playing, reading, side_games, writing
from bench.tour.stops import Guide, Stop


def tour(club: Club) -> Iterator[Stop]:
    """Before asking for the next stop, make this one's request, and keep its effects only if it is `kept`."""
    guide = Guide(club)
    for part in (
        *(playing.proposing, playing.rounds, playing.cases, playing.market, playing.by_hand),
        *(playing.scripts, playing.questions, writing.pictures),
        *(side_games.scrabble, side_games.mornington, side_games.apto, playing.the_ballot),
        *(reading.everything, accounts.own_things, discord.stops, playing.elections, playing.other_schedules),
        *(keeping.members, keeping.corrections, keeping.practice),
    ):
        yield from part(guide)
