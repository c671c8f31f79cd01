"""The operator's applications at Discord and GitHub, as the environment gives them. A message never quotes a value."""

import os
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from nacl.bindings import crypto_core_ed25519_is_valid_point

from nomicsite import environment

# For each variable: its form, and that in words.
DISCORD = {
    "NOMICSITE_DISCORD_APPLICATION_ID": ("[0-9]{15,20}", "the application's id, which is 15 to 20 digits"),
    "NOMICSITE_DISCORD_PUBLIC_KEY": ("[0-9a-fA-F]{64}", "the application's public key, which is 64 hexadecimal digits"),
    "NOMICSITE_DISCORD_BOT_TOKEN": (r"[\w-]+(\.[\w-]+){2}", "the bot's token, which has three parts with dots between"),
    "NOMICSITE_DISCORD_CLIENT_SECRET": (r"[\w-]{16,}", "the OAuth2 client secret, which has no dots or spaces"),
}
GITHUB = {
    "NOMICSITE_GITHUB_CLIENT_ID": (r"[\w.]{16,32}", "the OAuth app's client id, which is about 20 letters and digits"),
    "NOMICSITE_GITHUB_CLIENT_SECRET": (
        r"\w{33,}",
        "the OAuth app's client secret, which is about 40 letters and digits",
    ),
}
# Signing in can be tried at these without HTTPS.
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
PROVIDER_NAMES = {"discord": "Discord", "github": "GitHub"}
# Where the form that begins a sign-in is sent on to.
SIGN_IN_PAGES = {"discord": "https://discord.com", "github": "https://github.com"}


@dataclass(frozen=True)
class DiscordApplication:
    id: str
    public_key: str
    bot_token: str = field(repr=False)
    client_secret: str = field(repr=False)
    api: str = "https://discord.com/api/v10"


@dataclass(frozen=True)
class GitHubApplication:
    id: str
    client_secret: str = field(repr=False)


def discord(site_url: str) -> DiscordApplication | None:
    given = _all_or_none("NOMICSITE_DISCORD", DISCORD, site_url)
    if not given:
        return None
    application = DiscordApplication(*given)
    if not crypto_core_ed25519_is_valid_point(bytes.fromhex(application.public_key)):
        raise ImproperlyConfigured("NOMICSITE_DISCORD_PUBLIC_KEY is not an Ed25519 public key. Copy it again.")
    address = urlsplit(site_url)
    if address.scheme != "https" and address.hostname not in THIS_MACHINE:
        raise ImproperlyConfigured(
            "NOMICSITE_URL must begin with https, since Discord sends commands to no other address."
        )
    return application


def github(site_url: str) -> GitHubApplication | None:
    given = _all_or_none("NOMICSITE_GITHUB", GITHUB, site_url)
    return GitHubApplication(*given) if given else None


def _all_or_none(prefix: str, forms: dict[str, tuple[str, str]], site_url: str) -> list[str]:
    for name in sorted(os.environ):
        if name.startswith(prefix) and name not in forms and environment.text(name):
            raise ImproperlyConfigured(f"{name} is not a setting. The keys are {', '.join(forms)}.")
    given = [name for name in forms if environment.text(name)]
    if not given:
        return []
    if missing := [name for name in forms if name not in given]:
        raise ImproperlyConfigured(f"{given[0]} needs {' and '.join(missing)} too.")
    for name, (form, in_words) in forms.items():
        if not re.fullmatch(form, environment.text(name), re.ASCII):
            raise ImproperlyConfigured(f"{name} must be {in_words}.")
    if not site_url:
        raise ImproperlyConfigured(f"{given[0]} needs NOMICSITE_URL, the address that players are sent back to.")
    return [environment.text(name) for name in forms]


def for_allauth(on_discord: DiscordApplication | None, on_github: GitHubApplication | None) -> dict[str, Any]:
    """Each is asked only who the player is, and not for a mail address."""
    providers = {}
    for name, application, scope in (("discord", on_discord, ["identify"]), ("github", on_github, [])):
        if application:
            keys = {"client_id": application.id, "secret": application.client_secret}
            providers[name] = {"APPS": [keys], "SCOPE": scope}
    return providers
