from collections import Counter
from fractions import Fraction

from games.language.run.weighted_draws import weighted_place


def place_after(weights, *rolls):
    """Also gives the sides of each die that was rolled."""
    sides = []

    def roll(dice):
        sides.append(dice.sides)
        return rolls[len(sides) - 1]

    return weighted_place(weights, roll), sides


def test_each_item_has_its_share_of_one_dies_faces():
    weights = [Fraction(1, 4), 0, 1, Fraction(1, 2)]
    assert Counter(place_after(weights, face)[0] for face in range(1, 8)) == {0: 1, 2: 4, 3: 2}
    assert place_after(weights, 1) == (0, [7])


def test_a_face_that_two_items_share_is_settled_by_another_die():
    weights = [1, 1999]
    assert place_after(weights, 2) == (1, [1000])
    assert place_after(weights, 1, 500) == (0, [1000, 1000])
    assert place_after(weights, 1, 501) == (1, [1000, 1000])


def test_a_lone_item_takes_the_smallest_die():
    assert place_after([5], 2) == (0, [2])
