"""Adding a webhook, doing the worker's part, and reading the log."""

from django.utils import timezone
from django_q.models import OrmQ

from games.webhooks import tasks as webhooks_tasks


def ask(player, path="", method="post", **data):
    return getattr(player.api, method)(f"/api/v1{player.table.url()}webhooks/{path}", data or None, format="json")


def add(player, receiver, **data):
    answer = ask(player, url=receiver.url, **data)
    assert answer.status_code == 201, answer.text
    return answer.json()


def work():
    """Runs the queued tasks that are due, as the worker would, but on this thread."""
    while row := next((each for each in OrmQ.objects.filter(lock__lte=timezone.now()) if "webhook" in each.func()), 0):
        row.delete()
        if call := webhooks_tasks.begin(*row.args()):
            call.record(call.make())


def log(player, hook):
    rows = player.reads(f"webhooks/{hook['id']}/deliveries/")["results"]
    return [(row["progress"], row["tries"], row["status"]) for row in rows]
