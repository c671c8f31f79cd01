"""The stops of a site that has Discord's keys. Commands are answered in other threads, which cannot see the tour's game."""

from collections.abc import Iterator

from django.test import override_settings
from nacl.signing import SigningKey

from bench.tour.stops import Guide, Stop
from games.engine.time import clock
from nomicsite.applications import DiscordApplication

KEY = SigningKey.generate()
PING = b'{"type": 1}'
WITH_KEYS = override_settings(DISCORD=DiscordApplication("1" * 18, KEY.verify_key.encode().hex(), "", ""))


class Page(Stop):
    def make(self) -> tuple[int, bytes]:
        with WITH_KEYS:
            return super().make()


class Ping(Stop):
    def make(self) -> tuple[int, bytes]:
        timestamp = str(int(clock.now().timestamp()))
        signature = KEY.sign(timestamp.encode() + PING).signature.hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}
        with WITH_KEYS:
            response = self.client.post(self.path, PING, "application/json", headers=headers)
        if response.status_code != 200:
            raise RuntimeError(f"{self.name} answered {response.status_code}")
        return response.status_code, response.content


def stops(guide: Guide) -> Iterator[Stop]:
    """No channel is tied, so no request is made to Discord."""
    keeper = guide.client("keeper", False)
    yield Page(guide.club, keeper, "GET", f"/games/{guide.slug}/discord/")
    yield Ping(guide.club, keeper, "POST", "/discord/interactions/")
