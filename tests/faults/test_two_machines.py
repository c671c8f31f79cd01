"""Two `serve` processes, each with its cluster, on one PostgreSQL."""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine.actions import rate_limits
from tests.faults.audit import audit
from tests.faults.conftest import new_site
from tests.faults.crowd import Crowd
from tests.faults.postgres import needs_postgres
from tests.lengths import length
from tests.notices.conftest import MailServer
from tests.processes import eventually

pytestmark = [pytest.mark.process, pytest.mark.slow, pytest.mark.soak, needs_postgres]


@pytest.fixture(scope="module")
def post_office():
    server = MailServer()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def shared_site(post_office):
    env = {
        "EMAIL_URL": f"smtp://127.0.0.1:{post_office.port}",
        "NOMICSITE_URL": "http://localhost",
        "NOMICSITE_SECRET_KEY": "one key for both machines, which share no folder",
        "NOMICSITE_RATE_LIMITS": "on",
    }
    with new_site(**env) as site:
        for machine in ("first", "second"):
            site.env["NOMICSITE_DATA_DIR"] = str(site.disk / machine)
            site.serve()
        yield site.running()


def passwords(text):
    return re.findall(r"word[0-9a-f]{12}", text)


def test_posts_have_no_gaps_each_deadline_settles_once_and_each_mail_is_sent_once(site, post_office):
    crowd, began = Crowd(site), time.monotonic()
    with crowd.playing():
        crowd.makes(length(120, 1000))
    played = time.monotonic() - began
    posts = audit(crowd)

    spoken = Counter(
        (f"{post['text'].split()[0][1:]}@example.org", word) for post in posts for word in passwords(post["text"])
    )

    def mailed():
        return Counter(
            (*mail.recipients, word)
            for mail in list(post_office.received)
            for line in mail.text.splitlines()
            for word in passwords(line)
        )

    eventually(lambda: mailed().keys() >= spoken.keys() and not site.count("games_notice WHERE to_mail"))
    eventually(lambda: site.web[0].health()["tasks_waiting"] == 0)
    assert spoken
    assert mailed() == spoken
    assert set(Counter(mail["Message-ID"] for mail in post_office.received).values()) == {1}
    assert set(crowd.answers) <= {200, 201, 409, 429, 503}
    # On a busy machine, votes can close faster than they are settled.
    assert crowd.reasons_to_wait <= {"catching_up"}
    assert "Traceback" not in site.said()
    print(f"{crowd}; in {played:.0f} s; {len(spoken)} mentions in {len(post_office.received)} mails")


def test_mail_still_goes_after_the_clock_is_stepped_back(site, post_office):
    for word in ("before", "after"):
        crowd = Crowd(site)
        crowd.does(crowd.keeper, "say", text=f"@player1 this is {word} the step.")
        eventually(lambda word=word: any(f"{word} the step" in mail.text for mail in list(post_office.received)))
        site.step_clock(-3600)


def test_a_rate_limit_is_shared_and_exact(site):
    crowd, limit = Crowd(site), rate_limits.FOUNDINGS
    site.step_clock(limit.seconds - site.now().timestamp() % limit.seconds)
    with ThreadPoolExecutor(length(8, 32)) as pool:
        # A founding that is refused counts too, and is quick.
        answers = pool.map(lambda _: crowd.send("player1", "/api/v1/games/", {}).status, range(limit.most + 40))
    assert Counter(answers) == {400: limit.most, 429: 40}
