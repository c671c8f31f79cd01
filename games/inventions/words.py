"""Small phrases that the descriptions of inventions share."""

from datetime import timedelta

from games.engine.time import durations

USUAL_PERIODS = {
    timedelta(weeks=1): "once a week",
    timedelta(days=1): "once a day",
    timedelta(hours=1): "once an hour",
    timedelta(minutes=1): "once a minute",
}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def how_often(every: timedelta) -> str:
    if every in USUAL_PERIODS:
        return USUAL_PERIODS[every]
    return f"once in {durations.in_words(every)}"
