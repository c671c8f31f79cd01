from django.conf import settings
from django.core.management import BaseCommand

from nomicsite.management.commands.serve import DEFAULT_BIND


class LinkCommand(BaseCommand):
    """Prints a link, alone on standard output, for the operator to pass on."""

    requires_system_checks = ()

    def print_link(self, path: str) -> None:
        if not settings.SITE_URL:
            self.stderr.write(f"NOMICSITE_URL is not set, so this link takes the site to be at {DEFAULT_BIND}.")
        self.stdout.write((settings.SITE_URL or f"http://{DEFAULT_BIND}") + path)
