"""A site is run by an earlier release's own code, stopped in the middle of play, and started again with today's.

It installs that release from the repository's history, so only `make soak` runs it.
"""

import json
import re
import subprocess
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from tests.faults.conftest import new_site
from tests.faults.servers import ROOT
from tests.lengths import SOAKING
from tests.notices.conftest import MailServer
from tests.processes import COMMAND, eventually
from tests.releases.comparing import losses
from tests.releases.surveying import KEEPER
from tests.releases.test_promises import read
from tests.webhooks.conftest import receiver  # noqa: F401

pytestmark = [
    pytest.mark.process,
    pytest.mark.slow,
    pytest.mark.soak,
    pytest.mark.skipif(not SOAKING, reason="Only `make soak` installs an earlier release."),
]

COMMITS = {"0.1.0": "131e460", "0.2.0": "ef201f1"}
PASSWORD = "an example of a password"
CONFIRM_ADDRESSES = "from allauth.account.models import EmailAddress; EmailAddress.objects.update(verified=True)"
HATS = {
    "title": "Hats",
    "text": "",
    "changes": [{"kind": "enact", "number": "2", "title": "Hats", "text": "Hats are worn."}],
}


def installed(commit, folder):
    """The command of the release, with the dependencies that it was locked to."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    subprocess.run([ROOT / ".tools/bin/uv", "sync", "--quiet", "--frozen", "--no-dev"], cwd=folder, check=True)
    return [str(folder / ".venv/bin/nomicsite")]


class Program:
    def __init__(self, site, name):
        self.site = site
        self.headers = {"Authorization": f"Bearer {site.run('token', name)}", "Content-Type": "application/json"}

    def reads(self, path):
        answer = self.site.web[0].ask("GET", f"/api/v1/{path}", headers=self.headers)
        assert answer.status == 200, answer.body
        return answer.json()

    def sends(self, path, data=None, **headers):
        answer = self.site.web[0].ask("POST", f"/api/v1/{path}", json.dumps(data or {}), self.headers | headers)
        assert answer.status == 201, answer.body
        return answer.json()


class Browser:
    def __init__(self, site):
        self.site = site
        self.cookies = SimpleCookie()

    def _asks(self, method, path, body=None):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        answer = self.site.web[0].ask(method, path, body, headers)
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return answer

    def opens(self, path):
        """Gives the function that sends a form of that page."""
        page = self._asks("GET", path)
        assert page.status == 200
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.body.decode())[1]
        return lambda to=path, **fields: self._asks("POST", to, urlencode(fields | {"csrfmiddlewaretoken": token}))


def start(site, command, only=None):
    site.stop()
    site.command = command
    site.serve(only).ready()


def game_with_a_vote(ada, bob, slug, period):
    ada.sends("games/", {"name": slug, "slug": slug, "preset": "blank", "settings": {"proposals.period": period}})
    for player in (ada, bob):
        player.sends(f"games/{slug}/actions/join/")
    ada.sends(f"games/{slug}/actions/propose/", HATS)
    ada.sends(f"games/{slug}/actions/vote/", {"proposal": 1, "choice": "yes"})


def survey(keeper, release):
    """All that the API lists of the example games, by the routes that the release had."""
    games = read(ROOT / "tests/releases" / release, "site")["found"]["games"]
    return {(slug, path): keeper.reads(f"games/{slug}/{path}") for slug, lists in games.items() for path in lists}


def without_the_time(lists):
    return {name: {key: value for key, value in answer.items() if key != "now"} for name, answer in lists.items()}


def assert_verifies(site, slug):
    file = site.folder / f"{slug}.json"
    file.write_text(site.run("export", slug))
    site.run("verify", file)


@pytest.fixture
def post_office():
    server = MailServer()
    yield server
    server.stop()


@pytest.fixture
def site(post_office):
    env = {
        "DJANGO_SETTINGS_MODULE": "nomicsite.settings",
        "PYTHONPATH": "",
        "EMAIL_URL": f"smtp://127.0.0.1:{post_office.port}",
        "NOMICSITE_URL": "http://127.0.0.1",
        "NOMICSITE_WEBHOOK_NETWORKS": "127.0.0.1",
        "NOMICSITE_RATE_LIMITS": "off",
    }
    with new_site(players=0, **env) as site:
        yield site
        assert "Traceback" not in site.said()


@pytest.mark.parametrize("release", COMMITS)
def test_a_site_in_the_middle_of_play_loses_nothing_and_plays_on(release, site, post_office, receiver, tmp_path):  # noqa: F811
    # The old worker runs only long enough to write its schedules, so that all later tasks are left in the queue.
    old = installed(COMMITS[release], tmp_path)
    start(site, old)
    eventually(lambda: site.count("django_q_schedule") >= 2)
    start(site, old, only="web")
    site.run("demo")
    bobs_browser = Browser(site)
    sign_up = bobs_browser.opens("/accounts/signup/")
    assert sign_up(username="bob", email="bob@example.org", password1=PASSWORD, password2=PASSWORD).status == 302
    site.run("shell", "--command", CONFIRM_ADDRESSES)
    ada, bob, keeper = (Program(site, name) for name in ("ada", "bob", KEEPER))
    game_with_a_vote(ada, bob, "slow", "P3D")
    ada.sends("games/slow/webhooks/", {"url": receiver.url, "sends": "posts"})
    mention = ("games/slow/actions/say/", {"text": "@bob, your vote is wanted."})
    mentioned = ada.sends(*mention, **{"Idempotency-Key": "once"})
    rude = bob.sends("games/slow/actions/say/", {"text": "Hats are for fools."})["post"]["number"]
    ada.sends("games/slow/actions/hide/", {"post": rude, "reason": "It is rude."})
    form_left_open = bobs_browser.opens("/games/slow/actions/say/")
    before = without_the_time(survey(keeper, release))
    backup = site.run("backup", site.folder / "old.tar.gz").splitlines()[-1]
    game_with_a_vote(ada, bob, "quick", "PT5S")
    site.stop()
    assert site.count("django_q_ormq") > 0
    assert site.count("games_proposal WHERE title = 'Hats' AND status = 'open'") == 2
    assert (receiver.got, post_office.received) == ([], [])

    start(site, COMMAND)
    # With nobody visiting.
    eventually(lambda: site.count("games_proposal WHERE title = 'Hats' AND status = 'adopted'") == 1)
    eventually(lambda: any("your vote is wanted" in mail.text for mail in post_office.received))
    eventually(lambda: any("your vote is wanted" in json.dumps(body) for body in receiver.bodies))
    eventually(lambda: site.web[0].health()["tasks_waiting"] == 0)

    assert list(losses(before, survey(keeper, release))) == []
    assert list(losses(mentioned, ada.sends(*mention, **{"Idempotency-Key": "once"}))) == []
    assert ada.reads("games/quick/rules/2/")["text"] == "Hats are worn."
    assert "fools" not in json.dumps(ada.reads("games/slow/posts/"))
    assert form_left_open(text="I am still signed in.").status == 302
    bob.sends("games/slow/actions/vote/", {"proposal": 1, "choice": "no"})
    assert len(ada.reads("games/slow/proposals/1/")["ballots"]) == 2
    for slug in {"slow", "quick", *(slug for slug, _ in before)}:
        assert_verifies(site, slug)

    site.stop()
    site.run("restore", backup)
    start(site, COMMAND)
    assert site.count("games_game WHERE slug = 'quick'") == 0
    assert list(losses(before, survey(keeper, release))) == []
    assert len(ada.reads("games/slow/proposals/1/")["ballots"]) == 1
    assert bobs_browser.opens("/games/slow/actions/say/")(text="I am back at the backup.").status == 302
    assert_verifies(site, "slow")

    # The way back.
    site.stop()
    site.command = old
    site.run("restore", backup)
    start(site, old)
    assert list(losses(before, survey(keeper, release))) == []
    bob.sends("games/slow/actions/vote/", {"proposal": 1, "choice": "no"})
