"""Rate limits, counted in the cache that all the site's processes share."""

from dataclasses import dataclass

from django.conf import settings

from games.engine.errors import TooOften
from games.engine.infra import shared_cache
from games.engine.time import clock


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    seconds: int
    span: str

    def spend(self, who: object) -> None:
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(int(clock.now().timestamp()), self.seconds)
        # A count for each window, so that two machines whose clocks differ do not reset each other's.
        if shared_cache.shared.count(f"{self.what}:{who}:{window}", self.seconds) > self.most:
            wait = self.seconds - elapsed
            raise TooOften(f"The limit is {self.most} {self.what} {self.span}. Try again in {wait} seconds.", wait)


ACTIONS = Rate("actions", 120, 60, "a minute")
PRACTICE_ACTIONS = Rate("practice actions", 1200, 60, "a minute")
PREVIEWS = Rate("previews and saves", 120, 60, "a minute")
FOUNDINGS = Rate("new games", 60, 3600, "an hour")
DOWNLOADS = Rate("downloads of one game", 10, 60, "a minute")
