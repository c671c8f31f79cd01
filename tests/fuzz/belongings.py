"""What a route names by a key that no made-up request would guess. One player owns one of each."""

from games.engine.jobs.models import Job
from games.push.devices import EXAMPLE_AUTH, EXAMPLE_P256DH
from nomicsite.accounts.models import Token
from nomicsite.accounts.tokens import new_token
from tests.pictures.photos import upload

NOWHERE = "https://hooks.example.invalid/nomic"


def belongings_of(player):
    """By a part of the route, the values of its parameters."""
    user, game = player.caller.user, f"games/{player.table.game.slug}"

    def made(path, **data):
        response = player.api.post(f"/api/v1/{path}/", data, format="json")
        assert response.status_code == 201, response.text
        return response.json()["id"]

    new_token(user, "A spare")
    device = made("notices/devices", endpoint=NOWHERE, p256dh=EXAMPLE_P256DH, auth=EXAMPLE_AUTH)
    return {
        "/drafts/{key}/": {"key": made(f"{game}/drafts", title="Hats")},
        "/webhooks/{number}/": {"number": made(f"{game}/webhooks", url=NOWHERE)},
        "/pictures/{name}": {"name": upload(player)[0]},
        "/recipes/{name}/": {"name": "shop"},
        "/devices/{number}/": {"number": device},
        "/jobs/{key}/": {"key": Job.objects.create(kind="advance-clock", title="A job", account=user).key},
        "/tokens/{key}/": {"key": Token.objects.get(user=user, name="A spare").token_key},
    }
