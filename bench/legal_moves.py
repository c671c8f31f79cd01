"""Times the listing of legal Moves, from every station at every LV, under the preset `mornington`."""

import functools
import statistics
import time
import timeit

from bench.hosting import temporary_site


def main() -> None:
    from games.engine.settings.definitions import Settings
    from games.presets.catalogue import presets
    from mornington.play import choices
    from mornington.play.document import Document, Hat, Piece
    from mornington.play.tokens import Colour
    from mornington.rules.movement.velocity import MOST_LV
    from mornington.settings import rules_of
    from mornington.tube.network import STATIONS, ways

    rules = rules_of(Settings([key, value, "1"] for key, value in presets()["mornington"].settings.items()))
    homes = ["Epping", "Angel", "Victoria", "Holborn", "Paddington", "Mile End"]
    state = Document([Piece(home, home, home, "CN", tokens=dict.fromkeys(Colour, 5)) for home in homes], turn=homes[0])
    mover = state.pieces[0]
    mover.hats = (Hat("Verdant"), Hat("Compass"))
    listing, times = functools.partial(choices.legal_moves, state, rules), []
    for mover.station in STATIONS:
        for mover.velocity in range(rules[MOST_LV] + 1):
            # Each time as for a process that has never seen this station.
            tries = timeit.repeat(listing, ways.cache_clear, time.process_time, repeat=2, number=1)
            times.append((min(tries) * 1000, len(listing()), mover.station, mover.velocity))
    spent = sorted(each[0] for each in times)
    print(f"{len(times)} positions, {len(homes)} players, in ms of processor time, the better of two tries")
    print(f"median {statistics.median(spent):.1f}, 99th percentile {spent[len(spent) * 99 // 100]:.1f}")
    print("slowest {:.1f}: {} Moves from {} at LV {}".format(*max(times)))


if __name__ == "__main__":
    with temporary_site():
        main()
