"""`python -m tests.faults.accounts N` migrates, makes N accounts with confirmed addresses, and prints their tokens."""

import json
import sys

import django

django.setup()

from allauth.account.models import EmailAddress  # noqa: E402

from nomicsite import database  # noqa: E402
from nomicsite.accounts.models import User  # noqa: E402
from nomicsite.accounts.tokens import new_token  # noqa: E402

database.migrate()
users = [User.named_or_new(f"player{number}") for number in range(int(sys.argv[1]))]
EmailAddress.objects.bulk_create(
    EmailAddress(user=user, email=f"{user.username}@example.org", verified=True, primary=True) for user in users
)
json.dump({user.username: new_token(user, "faults") for user in users}, sys.stdout)
