"""Each fault befalls real servers. The site must recover by itself, lose nothing, and say what happened."""

import contextlib
import os
import random
import re
import resource
import time
from datetime import datetime, timedelta

import pytest
from django_q.models import Schedule

from tests.faults.audit import audit, wait_for_the_worker
from tests.faults.crowd import Crowd
from tests.faults.postgres import ON_POSTGRES, needs_postgres
from tests.lengths import SOAKING, length
from tests.processes import eventually

pytestmark = [pytest.mark.process, pytest.mark.slow, pytest.mark.soak]
only_soaking = pytest.mark.skipif(not SOAKING, reason="Only in `make soak`.")

HOUR, DAY = 3600, 86_400
# The web server, and the cluster's sentinel, pusher, monitor and two workers.
PROCESSES = 6


def time_of(post):
    return datetime.fromisoformat(post["at"])


def assert_told_in_a_few_lines(site, outages, began):
    said = site.said()
    assert "The database failed" in said
    assert "The database works again" in said
    assert "Traceback" not in said
    assert "reincarnated" not in said
    assert len(site.log) <= PROCESSES * (4 * outages + (time.monotonic() - began) / 60)


def test_a_worker_that_was_stopped_for_a_week_catches_up_and_dates_each_result_at_its_deadline(site):
    site.stop()
    web = site.serve("web").ready()
    crowds = [Crowd(site, period="1 day") for _ in range(length(1, 3))]
    for crowd in crowds:
        with crowd.playing():
            crowd.makes(length(8, 300))
        crowd.proposes(crowd.keeper)
    visited = Crowd(site, period="1 day")
    for _ in range(7):
        visited.proposes(visited.keeper)
        site.step_clock(DAY)
    assert {each["status"] for each in visited.lists("proposals/")} == {"rejected"}
    assert web.health()["worker_behind_seconds"] > 6 * DAY - HOUR
    assert not site.count(f"{crowds[0].rows('post')} AND action = 'vote-closes'")

    site.serve("worker")
    for crowd in (*crowds, visited):
        posts = audit(crowd)
        closed = [time_of(post) for post in posts if post["action"] == "vote-closes"]
        assert closed == [time_of(post) + timedelta(days=1) for post in posts if post["action"] == "propose"]
    eventually(lambda: web.health()["worker_behind_seconds"] < 60)
    assert re.search(r"No worker has run for about [67] days", site.said())
    assert "Traceback" not in site.said()
    print(*crowds, sep="\n")


def test_a_clock_that_is_stepped_back_takes_no_game_with_it_and_stops_no_other(site):
    crowd = Crowd(site.running())
    with crowd.playing():
        for _ in range(length(1, 5)):
            crowd.makes(length(6, 60))
            site.step_clock(-HOUR)
        crowd.makes(length(6, 60))
    assert site.web[0].health()["clock_behind_seconds"] > HOUR / 2
    eventually(lambda: "The clock has gone back by about" in site.said())
    for kind, minutes in ((Schedule.MINUTES, 5), (Schedule.HOURLY, 65)):
        soon = f"{(site.now() + timedelta(minutes=minutes)).replace(tzinfo=None)}{'+00' if site.postgres else ''}"
        late = f"django_q_schedule WHERE schedule_type = '{kind}' AND next_run > '{soon}'"
        eventually(lambda late=late: not site.count(late))

    founded_since = Crowd(site)
    founded_since.proposes(founded_since.keeper)
    audit(founded_since)
    site.step_clock(length(1, 5) * HOUR)
    audit(crowd)
    assert site.web[0].health()["clock_behind_seconds"] == 0
    assert "Traceback" not in site.said()
    print(crowd)


def test_a_deadline_that_raises_in_the_worker_is_undone_and_announced_and_can_be_tried_again(site):
    crowd, other = Crowd(site.running()), Crowd(site)
    site.break_votes_of(crowd.slug)
    with crowd.playing():
        crowd.makes(length(6, 300))
    for each in (crowd, other):
        each.proposes(each.keeper)
        wait_for_the_worker(each)
    audit(other)
    notes = [post["text"] for post in crowd.lists("posts/") if post["author"] is None]
    assert len(notes) == len(crowd.proposals)
    assert all("could not settle the deadline" in note for note in notes)
    assert len(list(crowd.lists("rules/"))) == 1
    eventually(lambda: site.said().count(f"of game {crowd.slug} failed") == len(notes))
    assert "ZeroDivisionError: rigged" in site.said()

    site.break_votes_of("")
    for number in crowd.proposals:
        assert crowd.does(crowd.keeper, "retry-deadline", deadline=f"vote-closes:{number}")
    audit(crowd)
    print(crowd)


@contextlib.contextmanager
def no_file_may_be_written(site):
    def limit(size):
        for server in site.servers:
            for pid in server.family():
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, hard))

    usual, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    limit(0)
    try:
        yield
    finally:
        limit(usual)


@contextlib.contextmanager
def disk_is_full(site):
    with (site.disk / "ballast").open("wb", buffering=0) as ballast, contextlib.suppress(OSError):
        while ballast.write(bytes(2**20)):
            pass
    assert os.statvfs(site.disk).f_bavail < 16
    try:
        yield
    finally:
        (site.disk / "ballast").unlink()


def run_out_of_space(site, no_room, times):
    crowd, began = Crowd(site.running()), time.monotonic()
    with crowd.playing():
        for _ in range(times):
            crowd.makes(length(6, 60))
            with no_room(site):
                crowd.is_turned_away(length(12, 100))
                eventually(lambda: site.web[0].health()["status"] == "the database failed lately")
                assert site.web[0].ask("GET", "/").status == 200
        crowd.makes(length(6, 60))
    audit(crowd)
    assert site.web[0].health()["status"] == "ok"
    assert_told_in_a_few_lines(site, times, began)
    print(crowd)


@pytest.mark.skipif(ON_POSTGRES or not hasattr(resource, "prlimit"), reason="Only for SQLite's file, on Linux.")
def test_with_a_limit_on_the_size_of_files_the_site_can_be_read_and_then_recovers(site):
    run_out_of_space(site, no_file_may_be_written, length(1, 3))


@only_soaking
def test_on_a_full_disk_the_site_can_be_read_and_then_recovers(own_site):
    run_out_of_space(own_site(tmpfs_megabytes=200), disk_is_full, 2)


@needs_postgres
def test_postgresql_is_restarted_under_load(site):
    crowd, began, modes = Crowd(site.running()), time.monotonic(), ["immediate", "fast"] * length(1, 5)
    web = site.web[0]
    with crowd.playing():
        for mode in modes:
            crowd.makes(length(10, 100))
            site.postgres.stop(mode)
            try:
                crowd.is_turned_away(length(12, 200))
                health, page = web.ask("GET", "/healthz"), web.ask("GET", f"/games/{crowd.slug}/")
            finally:
                site.postgres.start()
            assert (health.status, page.status, page.headers["Retry-After"]) == (503, 503, "2")
            assert b"database is away" in page.body
        crowd.makes(length(10, 100))
    audit(crowd)
    assert_told_in_a_few_lines(site, len(modes), began)
    print(crowd)


@needs_postgres
@only_soaking
def test_a_lock_that_a_hung_machine_holds_is_not_waited_for_for_ever(site):
    crowd = Crowd(site.running())
    with site.connect() as hung:
        hung.execute("SELECT 1 FROM games_game WHERE slug = %s FOR UPDATE", [crowd.slug])
        assert crowd.send(crowd.keeper, crowd.path("actions/say/"), {"text": "Anyone?"}).status == 503
    assert crowd.does(crowd.keeper, "say", text="Anyone?")
    audit(crowd)


def test_killing_every_process_at_random_moments_loses_nothing_and_leaves_nothing_half_done(site):
    chance = random.Random(9)
    if SOAKING:
        site.stop()
    crowd = Crowd(site.running())
    with crowd.playing():
        for kills in range(1, length(1, 50) + 1):
            crowd.makes(chance.randint(10, 40))
            time.sleep(chance.random() / 2)
            for server in site.servers:
                server.kill()
            for server in site.servers:
                server.start()
            if kills % 10 == 0:
                # And once more, as it starts.
                time.sleep(2 * chance.random())
                site.servers[0].kill()
                site.servers[0].start()
        crowd.makes(10)
    audit(crowd)
    assert None in crowd.answers
    assert "Traceback" not in site.said()
    print(crowd)
