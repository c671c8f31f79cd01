"""Amounts are exact fractions, stored as whole millionths: SQLite would round a long decimal."""

from decimal import Decimal
from fractions import Fraction

from games.engine import limits
from games.engine.text.words import plain_number
from games.language.describe.grammar import singular
from games.language.run.values import half_away_from_zero

SCALE = 10**limits.DECIMAL_PLACES
Number = Fraction | Decimal | int


def scaled(amount: Number) -> int:
    top, bottom = amount.as_integer_ratio()
    if SCALE % bottom == 0:
        return int(top * SCALE // bottom)
    return half_away_from_zero(Fraction(top * SCALE, bottom))


def unscaled(millionths: int) -> Fraction:
    return Fraction(millionths, SCALE)


def rounded(amount: Number, decimals: int) -> Fraction:
    return Fraction(half_away_from_zero(Fraction(amount) * 10**decimals), 10**decimals)


def figures(amount: Number) -> str:
    return figures_of_scaled(scaled(amount))


def figures_of_scaled(millionths: int) -> str:
    if millionths % SCALE == 0:
        return str(millionths // SCALE)
    return plain_number(Decimal(f"{millionths}e-{limits.DECIMAL_PLACES}"))


def signed(amount: Number) -> str:
    if amount > 0:
        return f"+{figures(amount)}"
    return figures(amount).replace("-", "\u2212")


def unit(amount: Number, title: str) -> str:
    """A tracker's title as it follows that amount: "point" after 1, and "points" after any other."""
    return singular(title) if abs(amount) == 1 else title


def of(amount: Number, title: str) -> str:
    return f"{figures(amount)} {unit(amount, title)}"


def change_of(amount: Number, title: str) -> str:
    return f"{signed(amount)} {unit(amount, title)}"


def as_json(amount: Number) -> int | float:
    """A tracker's limits keep it to 15 digits, which a float holds exactly."""
    return int(amount) if amount == int(amount) else float(figures(amount))


def shares(points: Fraction, sharers: int, decimals: int = 0) -> tuple[Fraction, Fraction]:
    """The author's share, which takes the remainder, and each other player's."""
    each = Fraction(int(points * 10**decimals / (sharers + 1)), 10**decimals)
    return points - each * sharers, each
