import os
import random as randomness
import secrets
import socket

import pytest
import time_machine
from django.core import signals
from django.db import close_old_connections, transaction

from games.webhooks import http_client
from tests.fuzz.club import Club, Findings
from tests.table import day

SEED = int(os.environ.get("NOMICSITE_SEED", "0"))


@pytest.fixture
def random():
    return randomness.Random(SEED)


@pytest.fixture
def findings():
    return Findings()


@pytest.fixture(scope="module")
def _club(django_db_setup, django_db_blocker):
    seeded = randomness.Random(SEED)
    with django_db_blocker.unblock(), transaction.atomic(), time_machine.travel(day(0), tick=False):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(secrets, "token_hex", lambda size: seeded.randbytes(size).hex())
            club = Club()
        yield club
        transaction.set_rollback(True)


@pytest.fixture
def club(_club, db, monkeypatch):
    """No worker runs. Were anything to look up a made-up name or call a webhook, it would get no further than here."""
    tried = []

    def refuse(where, *_, **__):
        tried.append(where)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(http_client, "post", refuse)
    # As Django's own test client does, or the first request would end the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield _club
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)
    assert not tried
