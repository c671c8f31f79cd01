from decimal import Decimal
from fractions import Fraction

import pytest

from games.ledger import amounts


@pytest.mark.parametrize(
    ("amount", "millionths"),
    [
        (3, 3_000_000),
        (Decimal("-0.25"), -250_000),
        (Fraction(2, 3), 666_667),
        (Fraction(-1, 3), -333_333),
        (Decimal("0.0000005"), 1),
        (Decimal("-0.0000001"), 0),
    ],
)
def test_an_amount_is_kept_to_the_nearest_millionth(amount, millionths):
    assert amounts.scaled(amount) == millionths


@pytest.mark.parametrize(
    ("title", "one"),
    [("points", "point"), ("berries", "berry"), ("kudos", "kudos"), ("Extra Lives", "Extra Life"), ("gold", "gold")],
)
def test_an_amount_of_one_is_in_the_singular(title, one):
    assert (amounts.of(1, title), amounts.of(2, title)) == (f"1 {one}", f"2 {title}")
