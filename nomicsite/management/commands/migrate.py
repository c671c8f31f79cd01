from typing import Any

from django.core.management.commands import migrate

from nomicsite import database


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        """Django's own, with the check and the notice that come before any other command's migration."""
        database.check()
        only_asks = options["plan"] or options["check_unapplied"]
        if options["verbosity"] and not only_asks:
            database.tell_if_new()
        super().handle(*args, **options)
