from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

from games.engine.infra.autodiscovery import import_modules

FEATURES = (
    "engine",
    "rest",
    "pages",
    "panel",
    "members",
    "jobs",
    "pictures",
    "rulebook",
    "ledger",
    "state",
    "scripts",
    "proposals",
    "rounds",
    "court",
    "inventions",
    "composer",
    "thread",
    "notices",
    "webhooks",
    "push",
    "discord",
    "archive",
    "presets",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for feature in FEATURES:
            import_modules(f"games.{feature}")
        from games.engine.infra.broker import index_the_queue  # noqa: PLC0415
        from games.engine.infra.tasks import schedule_sweep  # noqa: PLC0415
        from games.notices import tasks as notices  # noqa: PLC0415
        from games.pictures import tasks as pictures  # noqa: PLC0415
        from games.push import tasks as push  # noqa: PLC0415
        from games.thread.search.indexes import put_in_place  # noqa: PLC0415

        post_migrate.connect(put_in_place, sender=self)
        post_migrate.connect(notices.schedule_sweep, sender=apps.get_app_config("django_q"))
        post_migrate.connect(pictures.schedule_sweep, sender=apps.get_app_config("django_q"))
        post_migrate.connect(push.schedule_sweep, sender=apps.get_app_config("django_q"))
        post_migrate.connect(index_the_queue, sender=apps.get_app_config("django_q"))
        post_migrate.connect(schedule_sweep, sender=apps.get_app_config("django_q"))
