from games.engine.jobs import steps
from games.engine.jobs.models import Job


def work_to_the_end(job):
    while steps.take_a_step(job.pk):
        pass
    return Job.objects.get(pk=job.pk)
