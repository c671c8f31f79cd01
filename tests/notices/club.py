"""A real game on a held clock, with the worker's queue run by the test."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import OrmQ

from games.engine.infra import tasks as deadlines
from games.notices import tasks
from games.notices.mail import mailer
from tests.table import Table

SITE = "https://nomic.example.org"


def run_the_queue():
    while row := OrmQ.objects.filter(lock__lte=timezone.now()).order_by("lock", "pk").first():
        task = row.task
        row.delete()
        run = import_string(task["func"])
        # Another thread would not see the test's transaction.
        (mailer.send if run is mailer.start else run)(*task["args"])


def work():
    """What the worker does in a minute."""
    deadlines.sweep()
    run_the_queue()
    tasks.sweep()
    run_the_queue()


def give_address(player, *, verified=True):
    address = f"{player.name}@example.org"
    EmailAddress.objects.create(user=player.caller.user, email=address, verified=verified, primary=True)


def notices(player, query=""):
    """Oldest first."""
    return player.api.get(f"/api/v1/notices/{query}").json()["results"][::-1]


def told(player, *kinds):
    return [notice["headline"] for notice in notices(player) if not kinds or notice["kind"] in kinds]


class Club(Table):
    def __init__(self, clock, preset, settings=None, **asked):
        super().__init__(preset, settings, practice=False, **asked)
        self.clock = clock

    @classmethod
    def blank(cls, clock, **asked):
        """A vote lasts four days, so its reminder comes after three."""
        return cls(clock, "blank", {"proposals.period": "4 days"}, **asked).join("ada", "bob", "cy")

    def wait(self, **period):
        self.clock.shift(timedelta(**period))
        work()

    def says(self, name, text, **more):
        self[name].does("say", text=text, **more)
        return self.game.last_post
