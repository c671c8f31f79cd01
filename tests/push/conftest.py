from ipaddress import ip_network

import pytest

from games.push import tasks
from tests.notices.conftest import clock, club  # noqa: F401
from tests.push.service import PushService


@pytest.fixture
def service(settings, monkeypatch):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]

    def on_this_thread(call):
        """Another would not see the test's transaction."""
        call.record(call.make())
        tasks.calls.free_threads.release()

    monkeypatch.setattr(tasks.calls, "hand_to_a_thread", on_this_thread)
    with PushService() as running:
        yield running
