"""The hourly task that erases the pictures which nobody has posted."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django_q.models import Schedule

from games.engine.infra import task_queue
from games.engine.time import clock
from games.pictures.models import Picture, PictureFile, Upload

# An import stores a file some moments before the row that refers to it.
GRACE = timedelta(hours=1)


@task_queue.waits_out_outages
def sweep() -> None:
    now = clock.now()
    Upload.objects.filter(posted=False, waits_until__lte=now).delete()
    unused = PictureFile.objects.filter(stored_at__lt=now - GRACE)
    for table in (Upload, Picture):
        unused = unused.exclude(Exists(table.objects.filter(name=OuterRef("name"))))
    unused.delete()


def schedule_sweep(**_: object) -> None:
    Schedule.objects.update_or_create(
        name="pictures", defaults={"func": f"{__name__}.sweep", "schedule_type": Schedule.HOURLY}
    )
