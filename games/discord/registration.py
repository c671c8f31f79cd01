"""Telling Discord of the slash commands, after checking that the operator's keys are of one application."""

import json
from typing import Any
from urllib.parse import urlencode

from games.discord.handlers import COMMANDS
from games.discord.wire import client
from games.discord.wire.interactions import Permission

BOTS_PERMISSIONS = Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES | Permission.SEND_MESSAGES_IN_THREADS


class NotRegistered(Exception):
    pass


def install_url(application: str) -> str:
    """Where someone who manages a server adds the bot to it."""
    query = {"client_id": application, "scope": "bot applications.commands", "permissions": BOTS_PERMISSIONS.value}
    return f"https://discord.com/oauth2/authorize?{urlencode(query)}"


def register(application: str, public_key: str) -> list[str]:
    """Replaces whatever commands the application had, and gives the names of the new ones."""
    known = _ask("GET", "/applications/@me")
    if known.get("id") != application:
        raise NotRegistered("NOMICSITE_DISCORD_APPLICATION_ID is not that of the application whose bot has this token.")
    if str(known.get("verify_key")).lower() != public_key.lower():
        raise NotRegistered("NOMICSITE_DISCORD_PUBLIC_KEY is not this application's public key.")
    _ask("PUT", f"/applications/{application}/commands", [command.for_discord() for command in COMMANDS.values()])
    return sorted(COMMANDS)


def _ask(method: str, path: str, data: Any = None) -> dict[str, Any]:
    answer = client.send(client.request(method, path, data))
    try:
        said = json.loads(answer.body)
    except ValueError:
        said = None
    fields = said if isinstance(said, dict) else {}
    match answer.status:
        case None:
            raise NotRegistered(f"Discord could not be reached. {answer.fault}")
        case 200 if said is not None:
            return fields
        case 401:
            raise NotRegistered("Discord does not know the token in NOMICSITE_DISCORD_BOT_TOKEN.")
        case 429:
            raise NotRegistered(f"Discord asks for a wait. Try again in {fields.get('retry_after', 60)} seconds.")
    raise NotRegistered(f"Discord answered {answer.status}: {str(said)[:500]}")
