from games.push import tasks
from tests.notices.club import run_the_queue

DEVICES = "/api/v1/notices/devices/"


def subscribed(player, service):
    return service.subscribe(player.api.get("/api/v1/notices/push-key/").json()["public_key"])


def phone_of(player, service, **asked):
    phone = subscribed(player, service)
    answer = player.api.post(DEVICES, phone.fields | asked, format="json")
    assert answer.status_code == 201, answer.text
    phone.route = f"{DEVICES}{answer.json()['id']}/"
    return phone


def devices_of(player):
    return player.api.get(DEVICES).json()["results"]


def work():
    tasks.sweep()
    run_the_queue()
