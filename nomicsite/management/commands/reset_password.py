from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management import CommandError
from django.urls import reverse

from nomicsite import database
from nomicsite.accounts.models import User
from nomicsite.management.link_command import LinkCommand


class Command(LinkCommand):
    help = "Prints a link that sets an account's password, once, within three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *_: Any, name: str, **__: Any) -> None:
        database.migrate()
        named = User.objects.filter(username__iexact=User.normalize_username(name))
        user = named.first() if name.isprintable() else None
        if user is None:
            raise CommandError(f"No account is called {name!r}.")
        if not user.is_active:
            raise CommandError(f"The account {user} is shut. Make it active at /admin/ first.")
        parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        self.print_link(reverse("account_reset_password_from_key", kwargs=parts))
