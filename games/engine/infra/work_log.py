"""How long each game's changes have taken lately. It is kept in the game's row, which they write anyway."""

from datetime import timedelta

from games.engine.models import Game
from games.engine.time import clock

DAYS = 7


def recent_days() -> list[str]:
    today = clock.now().date()
    return [(today - timedelta(days=ago)).isoformat() for ago in range(DAYS)]


def add(game: Game, seconds: float) -> None:
    days = recent_days()
    kept = {day: spent for day, spent in game.work_by_day.items() if day in days}
    game.work_by_day = kept | {days[0]: round(kept.get(days[0], 0) + seconds, 4)}
