"""A game is deleted while it is being played, read, settled and delivered."""

import contextlib
import random
import secrets
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from tests.changes import enact
from tests.faults.audit import audit
from tests.faults.crowd import Crowd
from tests.lengths import length
from tests.pictures.photos import saved
from tests.processes import COMMAND, eventually
from tests.push.service import PushService
from tests.webhooks.conftest import receiver  # noqa: F401

pytestmark = [pytest.mark.process, pytest.mark.slow, pytest.mark.soak]

HOUR = 3600
PAGES = ("", "proposals/", "rules/", "members/", "feed.atom", "search/?" + urlencode({"q": "hats"}))
ROUTES = ("", "posts/", "proposals/", "scores/", "export/", "ledger/")
# These are the site's or an account's. Every other table must be empty once no game is left.
NO_GAMES = {"games_job", "games_mailbox", "games_maillock", "games_queuedmail", "games_device", "games_picturefile"}


class Racers:
    """Unlike a crowd, they go on whatever they are told."""

    def __init__(self, crowd):
        self.crowd, self.answers, self.faults = crowd, Counter(), []
        self.stop, self.is_deleted = threading.Event(), False

    def _request(self, name, chance):
        """Gives whether it was for the game alone, and its answer."""
        crowd, web = self.crowd, chance.choice(self.crowd.site.web)

        def act(action, **data):
            return crowd.send(name, crowd.path(f"actions/{action}/"), data, secrets.token_hex(8))

        match chance.randrange(8):
            case 0:
                return True, act("say", text=f"Hats, @{chance.choice(crowd.names)}?")
            case 1:
                return True, act("propose", title="Hats", text="Why not?", changes=[enact()])
            case 2:
                return True, act("transfer", tracker="coins", to=crowd.keeper, amount=1)
            case 3:
                return True, crowd.send(name, crowd.path("drafts/"), {"title": "Hats", "text": "Perhaps."})
            case 4:
                return True, web.ask("GET", f"/games/{crowd.slug}/{chance.choice(PAGES)}")
            case 5:
                return False, crowd.send(name, f"/api/v1/{chance.choice(['games/', 'due/', 'notices/'])}")
        return True, crowd.send(name, crowd.path(chance.choice(ROUTES)))

    def _race(self, name):
        chance = random.Random(f"{name} {self.crowd.slug}")
        while not self.stop.wait(0.3 if self.is_deleted else 0.02):
            was_deleted = self.is_deleted
            is_the_games, answer = self._request(name, chance)
            status = answer and answer.status
            self.answers[status] += 1
            expected = {200}
            if is_the_games:
                expected = {404} if was_deleted else {200, 201, 400, 404, 409, 429, 503}
            if status not in expected:
                self.faults.append((status, answer and answer.body[:300]))

    @contextlib.contextmanager
    def racing(self):
        with ThreadPoolExecutor(len(self.crowd.names)) as pool:
            racers = [pool.submit(self._race, name) for name in self.crowd.names]
            try:
                yield
            finally:
                self.stop.set()
        for racer in racers:
            racer.result()


def left_over(site):
    listing = "sqlite_master WHERE type = 'table' AND sql NOT LIKE '%VIRTUAL%' AND name NOT LIKE '%search%'"
    if site.postgres:
        listing = "(SELECT tablename AS name FROM pg_tables) AS tables"
    with contextlib.closing(site.connect()) as link:
        names = [name for (name,) in link.execute(f"SELECT name FROM {listing}") if name.startswith("games_")]
    assert "games_post" in names
    return {name: count for name in names if name not in NO_GAMES and (count := site.count(name))}


def delete(site, slug):
    headers = {"Authorization": f"Bearer {site.tokens['player0']}"}
    assert site.web[0].ask("DELETE", f"/api/v1/operator/games/{slug}/", None, headers).status == 204


def with_an_operator(site):
    made = "from nomicsite.accounts.models import User; User.objects.filter(username='player0').update(is_staff=True, is_superuser=True)"
    subprocess.run([*COMMAND, "shell", "--no-imports", "-c", made], env=site.env, check=True)
    return site


def busy_game(site, hook):
    crowd = Crowd(site, period="1 second")
    assert crowd.insist(crowd.keeper, crowd.path("webhooks/"), {"url": hook, "for_game": True}).status == 201
    headers = {"Authorization": f"Bearer {site.tokens[crowd.keeper]}", "Content-Type": "image/png"}
    picture = site.web[0].ask("POST", crowd.path("pictures/"), saved(), headers).json()
    crowd.does(crowd.keeper, "say", text=picture["markdown"])
    return crowd


def test_a_game_that_is_deleted_in_full_play_faults_nobody_and_leaves_nothing(own_site, receiver):  # noqa: F811
    site = own_site(NOMICSITE_WEBHOOK_NETWORKS="127.0.0.1", NOMICSITE_RATE_LIMITS="off")
    bystanders = Crowd(with_an_operator(site).running())
    files = {path for path in site.disk.glob("data/**/*") if "sqlite3" not in path.name}
    with PushService() as service:
        key = bystanders.insist(bystanders.keeper, "/api/v1/notices/push-key/").json()["public_key"]
        for name in bystanders.names:
            bystanders.insist(name, "/api/v1/notices/devices/", service.subscribe(key).fields)
        for _ in range(length(2, 20)):
            racers = Racers(busy_game(site, receiver.url))
            receiver.got.clear()
            closed = f"{racers.crowd.rows('post')} AND action = 'vote-closes'"
            # A delivery is on its way as the game goes, and is answered only afterwards.
            receiver.free.clear()
            racers.crowd.proposes(racers.crowd.keeper)
            eventually(lambda: receiver.got)
            with racers.racing():
                with bystanders.playing():
                    eventually(lambda racers=racers, closed=closed: racers.answers[201] > 10 and site.count(closed))
                    delete(site, racers.crowd.slug)
                    racers.is_deleted = True
                    receiver.free.set()
                    bystanders.makes(4)
                eventually(lambda: site.count("games_game") == 1)
                eventually(lambda racers=racers: racers.answers[404] > 20)
            assert racers.faults == []
            print(dict(racers.answers))
        assert service.requests
        audit(bystanders)
        delete(site, bystanders.slug)
        eventually(lambda: not site.count("games_game"))
    # These are left for the next sweep: the marks of dues that were met, and what a job had made.
    assert left_over(site).keys() <= {"games_notifieddue", "games_spooledvalue"}
    assert site.count("games_picturefile") == 1
    site.step_clock(2 * HOUR)
    eventually(lambda: not site.count("games_picturefile") and not site.count("games_job") and not left_over(site))
    assert {path for path in site.disk.glob("data/**/*") if "sqlite3" not in path.name} == files
    assert "Traceback" not in site.said()
    assert "ERROR" not in site.said()


def cut_the_power_while_erasing(site, posts):
    """Gives whether any post was left at the cut."""
    crowd = Crowd(site)
    more = (
        "from games.engine.models import Game, Post; game = Game.objects.get(); "
        f"Post.objects.bulk_create(Post(game=game, number=100 + n, at=game.clock, text='Hats. ' * 50) for n in range({posts}))"
    )
    subprocess.run([*COMMAND, "shell", "--no-imports", "-c", more], env=site.env, check=True)
    delete(site, crowd.slug)
    eventually(lambda: site.count("games_post") < posts)
    site.stop()
    was_in_time = site.count("games_post") > 0
    # Past the lease of the worker that was killed.
    site.step_clock(120)
    site.running()
    assert crowd.send(crowd.keeper, crowd.path("")).status == 404
    eventually(lambda: not site.count("games_game"))
    assert left_over(site) == {}
    assert "Traceback" not in site.said()
    return was_in_time


def test_erasing_goes_on_after_a_power_cut(own_site):
    site = with_an_operator(own_site()).running()
    # On a busy machine the erasing can end before the cut comes, and then a longer game is tried.
    assert any(cut_the_power_while_erasing(site, posts) for posts in (10_000, 40_000))
