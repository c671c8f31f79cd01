from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from games.discord import registration
from games.engine.text.words import listed
from nomicsite import applications


class Command(BaseCommand):
    help = "Checks the Discord application's keys, and registers the site's slash commands with it."
    requires_system_checks = ()

    def handle(self, *_: Any, **__: Any) -> None:
        application = settings.DISCORD
        if application is None:
            raise CommandError(f"Discord is off. Set {listed(applications.DISCORD)}.")
        try:
            names = registration.register(application.id, application.public_key)
        except registration.NotRegistered as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Registered {listed(f'/{name}' for name in names)}.")
        self.stdout.write("With the site running, save these in Discord's developer portal, if you have not yet:")
        self.stdout.write(f"  Interactions Endpoint URL  {settings.SITE_URL}{reverse('discord-interactions')}")
        self.stdout.write(f"  OAuth2 redirect            {settings.SITE_URL}{reverse('discord_callback')}")
        self.stdout.write(f"This link adds the bot to a server: {registration.install_url(application.id)}")
