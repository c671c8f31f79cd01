import itertools
import math

import pytest

from apto.board.ring import Kind, event_squares, lay_out, travel
from apto.board.track_layout import COLUMNS, LARGEST_CIRCLE, PITCH, track

START, EVENT = Kind.START, Kind.EVENT


@pytest.mark.parametrize(
    ("rounds", "squares"),
    [
        ([[]], [START, EVENT]),
        ([["0.1"]], [START, EVENT, "0.1", EVENT]),
        ([["0.1", "0.3"], [], ["2.1", "2.2"]], [START, EVENT, "0.1", "0.3", EVENT, EVENT, "2.1", "2.2"]),
    ],
)
def test_an_odd_ring_is_closed_by_one_more_event_square(rounds, squares):
    assert lay_out(rounds) == squares
    assert event_squares(len(rounds), sum(map(len, rounds))) == squares.count(EVENT)


@pytest.mark.parametrize(
    ("position", "steps", "end"),
    [
        (4, 1, (5, False)),
        (4, 2, (0, True)),
        (4, 3, (1, True)),
        (1, -1, (0, False)),
        (1, -2, (5, False)),
        (0, 0, (0, False)),
    ],
)
def test_start_counts_only_forwards(position, steps, end):
    assert travel(6, position, steps) == end


def test_no_ring_from_two_squares_to_two_hundred_is_crowded_broken_or_too_wide():
    for size in range(2, 202, 2):
        drawn = track(size)
        assert len(drawn.places) == len(drawn.arrows) == size
        assert drawn.width <= (COLUMNS + 1) * PITCH
        assert min(min(x, y, drawn.width - x, drawn.height - y) for x, y in drawn.places) >= PITCH / 2
        assert bool(drawn.radius) == (size <= LARGEST_CIRCLE)
        assert min(itertools.starmap(math.dist, itertools.combinations(drawn.places, 2))) > PITCH - 2
        if not drawn.radius:
            assert set(map(math.dist, drawn.places, drawn.places[1:] + drawn.places[:1])) == {PITCH}


def test_each_arrow_lies_between_two_squares_and_points_to_the_next():
    for size in range(4, 202, 2):
        drawn = track(size)
        for here, (*spot, degrees), there in zip(
            drawn.places, drawn.arrows, drawn.places[1:] + drawn.places[:1], strict=True
        ):
            assert math.dist(here, spot) == pytest.approx(math.dist(spot, there), abs=2)
            assert math.dist(here, spot) < 0.6 * math.dist(here, there)
            heading = math.degrees(math.atan2(there[1] - here[1], there[0] - here[0]))
            assert abs((degrees - heading + 180) % 360 - 180) < 1.5
    assert [degrees for *_, degrees in track(4).arrows] == [45, 135, 225, 315]


@pytest.mark.parametrize(("size", "rows"), [(26, 4), (40, 4), (42, 6), (200, 20)])
def test_a_large_ring_is_folded_no_more_than_it_must_be(size, rows):
    assert len({y for _, y in track(size).places}) == rows
