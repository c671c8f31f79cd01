"""Every process is killed in the middle of a job's step. After a restart the job ends by itself, with the right result."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from games.archive.exports.verification import parsed, verify
from games.engine.jobs.kinds import LEASE
from tests.faults.crowd import Crowd
from tests.processes import eventually

pytestmark = [pytest.mark.process, pytest.mark.slow]

POSTS = 1500
MINUTES = 300


@pytest.fixture
def crowd(site):
    crowd = Crowd(site.running(), period="30 days")
    crowd.does("player1", "transfer", tracker="coins", to="player2", amount=7)
    proposal = crowd.proposes("player1")["result"]["number"]
    crowd.does("player2", "vote", proposal=proposal, choice="yes")
    subprocess.check_call([sys.executable, "-m", "tests.faults.long_game", crowd.slug, str(POSTS)], env=site.env)
    return crowd


def with_a_restart(crowd, kind, path, data=None):
    """The answer that the same request gets afterwards."""
    site = crowd.site
    site.stall_jobs_of(kind)
    with ThreadPoolExecutor(1) as beside:
        first = beside.submit(crowd.send, crowd.keeper, path, data, kind)
        eventually(lambda: site.has_stalled() or first.done())
        site.stop()
    assert first.result() is None
    own = f"games_job WHERE id = (SELECT max(id) FROM games_job WHERE kind = '{kind}')"
    assert site.count(f"{own} AND status = 'running' AND percent > 0")

    site.stall_jobs_of("")
    # The site is away for long enough that the dead worker's lease runs out.
    site.step_clock(2 * LEASE.total_seconds())
    site.running()
    eventually(lambda: not site.count(f"{own} AND status = 'running'"))
    answer = crowd.send(crowd.keeper, path, data, kind)
    assert site.count(f"{own} AND status = 'done'"), site.said()
    assert "Traceback" not in site.said()
    return answer


def assert_it_is_the_game_and_the_only_one(crowd, answer, original, games_before):
    assert answer.status == 201
    made = crowd.insist(crowd.keeper, f"/api/v1/games/{answer.json()['slug']}/export/").json()
    assert verify(made).posts == POSTS + 1
    assert made["sections"]["thread"]["posts"][:POSTS] == original["sections"]["thread"]["posts"]
    for section in ("ledger", "rulebook"):
        assert made["sections"][section] == original["sections"][section]
    assert made["sections"]["proposals"]["ballots"] == original["sections"]["proposals"]["ballots"]
    assert crowd.site.count("games_game") == games_before + 1
    spooled = "games_spooledvalue JOIN games_job ON games_job.id = job_id WHERE kind != 'export'"
    eventually(lambda: not crowd.site.count(spooled))


def test_a_download(crowd):
    answer = with_a_restart(crowd, "export", crowd.path("export/"))
    found = verify(parsed(answer.body))
    assert (found.posts, found.last_hash) == (POSTS, list(crowd.lists("posts/"))[-1]["hash"])
    assert json.loads(answer.body)["game"]["slug"] == crowd.slug


def test_an_upload(crowd):
    original, games = crowd.reads("export/"), crowd.site.count("games_game")
    answer = with_a_restart(crowd, "import", "/api/v1/imports/", original)
    assert_it_is_the_game_and_the_only_one(crowd, answer, original, games)


def test_a_practice_copy(crowd):
    original, games = crowd.reads("export/"), crowd.site.count("games_game")
    answer = with_a_restart(crowd, "copy", crowd.path("copies/"), {})
    assert_it_is_the_game_and_the_only_one(crowd, answer, original, games)


def test_a_long_move_of_the_clock(site):
    crowd = Crowd(site.running())
    wages = {"title": "Wages", "who": "clerk", "every": "PT1M", "effects": [{"tracker": "coins", "add": "1"}]}
    settings = {"tracker.coins": {}, "action.wages": wages}
    asked = {"name": "Wages", "preset": "blank", "practice": True, "settings": settings}
    game = crowd.insist(crowd.keeper, "/api/v1/games/", asked).json()
    crowd.slug = game["slug"]
    crowd.does(crowd.keeper, "join")
    to = datetime.fromisoformat(game["now"]) + timedelta(minutes=MINUTES)

    answer = with_a_restart(crowd, "advance-clock", crowd.path("actions/advance-clock/"), {"to": to.isoformat()})
    assert datetime.fromisoformat(answer.json()["result"]["now"]) == to
    assert crowd.reads("scores/") == {crowd.keeper: {"coins": MINUTES}}
    assert site.count(f"{crowd.rows('post')} AND action = 'advance-clock'") == 1
    assert verify(crowd.reads("export/")).posts == answer.json()["post"]["number"]
