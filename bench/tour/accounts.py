"""The stops that make no post: an account's own things, and founding another game."""

import socket
from collections.abc import Iterator
from datetime import timedelta
from ipaddress import ip_network
from urllib.parse import urlsplit

from django.test import RequestFactory, override_settings

from bench.tour.playing import PROPOSAL
from bench.tour.stops import Guide, Stop
from games.archive.exports.exporter import export
from games.engine.actions.door import Caller
from games.engine.jobs.models import Job, JobStatus
from games.notices import links
from games.notices.models import Mailbox
from games.presets.founding import found
from games.proposals.models import Draft
from games.push.devices import EXAMPLE_AUTH, EXAMPLE_P256DH
from nomicsite.accounts import sign_up_links
from nomicsite.accounts.models import Token, User

NEW_GAME = {"name": "Another", "preset": "blank", "practice": True}


def own_things(guide: Guide) -> Iterator[Stop]:
    ada = guide.club.user("ada")
    yield guide.api("ada", "POST", "drafts/", PROPOSAL, kept=True)
    draft = f"drafts/{Draft.objects.get(user=ada).pk}/"
    yield guide.api("ada", "PUT", draft, PROPOSAL)
    yield guide.api("ada", "DELETE", draft)
    yield guide.ask("ada", "POST", f"{draft}discard/", {})

    yield guide.ask("ada", "POST", "/api/v1/tokens/", {"name": "spare"}, kept=True)
    yield guide.ask("ada", "DELETE", f"/api/v1/tokens/{Token.objects.get(user=ada, name='spare').token_key}/")
    yield guide.page("ada", sign_up_links.new_path(timedelta(days=365)))

    feeds = links.Feeds.of(Mailbox.of(ada), RequestFactory(headers={"Host": "localhost"}).get("/"))
    yield guide.page("ada", urlsplit(feeds.calendar).path)
    yield guide.page("ada", links.unsubscribe(ada))
    yield guide.ask("ada", "POST", "/api/v1/notices/read/")
    yield guide.ask("ada", "PUT", "/api/v1/notices/mail/", {"mail": "never"})
    yield guide.ask("ada", "POST", "/api/v1/notices/feeds/renew/")

    yield guide.ask("ada", "POST", "/api/v1/games/", NEW_GAME)
    small = found(Caller(guide.club.user("newcomer")), NEW_GAME)
    yield guide.ask("ada", "POST", "/api/v1/imports/", export(small, secrets=False))
    yield from _deletion(guide, small.slug)
    yield from _jobs(guide)
    yield from _webhooks(guide)
    yield from _devices(guide)


def _deletion(guide: Guide, practice: str) -> Iterator[Stop]:
    yield guide.page("newcomer", f"/games/{practice}/delete/")
    yield guide.ask("newcomer", "POST", f"/games/{practice}/delete/", {})
    yield guide.ask("newcomer", "DELETE", f"/api/v1/games/{practice}/")
    User.objects.filter(pk=guide.club.user("operator").pk).update(is_staff=True, is_superuser=True)
    yield guide.ask("operator", "GET", "/api/v1/operator/games/")
    yield guide.ask("operator", "DELETE", f"/api/v1/operator/games/{guide.slug}/")


def _devices(guide: Guide) -> Iterator[Stop]:
    """No worker runs, so the address is never called."""
    with socket.create_server(("127.0.0.1", 0)) as own, override_settings(WEBHOOK_NETWORKS=[ip_network("127.0.0.1")]):
        phone = {
            "endpoint": f"http://127.0.0.1:{own.getsockname()[1]}/",
            "p256dh": EXAMPLE_P256DH,
            "auth": EXAMPLE_AUTH,
        }
        yield guide.ask("ada", "POST", "/api/v1/notices/devices/", phone, kept=True)
        number = guide.club.user("ada").devices.get().pk
        yield guide.ask("ada", "POST", f"/inbox/devices/{number}/", {"test": "yes"})
        yield guide.ask("ada", "PUT", f"/api/v1/notices/devices/{number}/", {"kinds": ["talk"]})
        yield guide.ask("ada", "POST", f"/api/v1/notices/devices/{number}/test/")
        yield guide.ask("ada", "DELETE", f"/api/v1/notices/devices/{number}/", kept=True)


def _jobs(guide: Guide) -> Iterator[Stop]:
    job = Job.objects.create(kind="advance-clock", account=guide.club.user("ada"), status=JobStatus.CANCELLED)
    yield guide.page("ada", job.get_absolute_url())
    yield guide.ask("ada", "POST", f"{job.get_absolute_url()}cancel/", {})
    yield guide.ask("ada", "GET", "/api/v1/jobs/")
    yield guide.ask("ada", "GET", f"/api/v1/jobs/{job.key}/")
    yield guide.ask("ada", "DELETE", f"/api/v1/jobs/{job.key}/")


def _webhooks(guide: Guide) -> Iterator[Stop]:
    """No worker runs, so the address is never called."""
    with socket.create_server(("127.0.0.1", 0)) as own, override_settings(WEBHOOK_NETWORKS=[ip_network("127.0.0.1")]):
        yield guide.api("ada", "POST", "webhooks/", {"url": f"http://127.0.0.1:{own.getsockname()[1]}/"}, kept=True)
        hook = f"webhooks/{guide.club.game.webhooks.get().pk}/"
        yield guide.ask("ada", "POST", hook, {"test": "yes"})
        yield guide.api("ada", "GET", hook)
        yield guide.api("ada", "GET", f"{hook}deliveries/")
        yield guide.api("ada", "POST", f"{hook}test/")
        yield guide.api("ada", "DELETE", hook, kept=True)
