"""What scripts cost, against a plain post and against a game with none: `python -m bench.scripts`."""

from typing import Any

from bench.hosting import temporary_site
from bench.medians import median_times

REPEATS = 30
SCRIPTS = 100
THINGS = 2_000
DECLARED = {"tracker.coins": {"start": 1000, "min": 0}, "tracker.points": {}, "kind.card": {"fields": [{"name": "n"}]}}
SCRIPT = f"""
@action("Buy")
def buy(me, count: Whole = 1):
    require(count < 5)
    me.coins -= 2 * count
    me.points += count

@action("Count")
def on_numbers(me):
    total = 0
    for a in range(1000):
        for b in range(1000):
            total += a * b

@action("Deal")
def deal(me):
    for n in range({THINGS}):
        Card(owner=me, n=n)

@action("Add up")
def on_things(me):
    total = 0
    for a in range(1000):
        for card in Card.all():
            total += card.n
"""


def numbered_script(number: int) -> str:
    occasion = f'@action("Deed {number}")' if number % 2 else '@when("member joined")'
    return f"{occasion}\ndef deed{number}(me):\n    require(me.coins > 0)\n    me.points += 1"


def report(times: dict[str, float]) -> None:
    first = next(iter(times.values()))
    for name, took in times.items():
        print(f"{name:32} {took:7.1f} ms (x{took / first:.2f})")


def measure() -> None:
    from django.test import Client

    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from games.presets.founding import found
    from nomicsite.accounts.models import User
    from nomicsite.accounts.tokens import new_token

    ada = door.Caller(User.named_or_new("ada"), rate_limited=False)

    def game_with(scripts: dict[str, str]) -> Any:
        game = found(ada, {"name": f"{len(scripts)} scripts", "preset": "blank", "settings": DECLARED | scripts})
        door.act(game, ada, ACTIONS["join"], {})
        for _ in range(50):
            door.act(game, ada, ACTIONS["say"], {"text": "A few words."})
        return game

    played = game_with({"script.all": SCRIPT})
    api = Client(headers={"Host": "localhost", "Authorization": f"Bearer {new_token(ada.user, 'Benchmark')}"})

    def send(action: str, status: int, **data: str) -> None:
        answer = api.post(f"/api/v1/games/{played.slug}/actions/{action}/", data, "application/json")
        if answer.status_code != status:
            raise RuntimeError(answer.text)

    send("perform", 201, name="deal")
    actions = {
        "say": lambda: send("say", 201, text="A few words."),
        "a typical action": lambda: send("perform", 201, name="buy"),
        "a whole budget, on numbers": lambda: send("perform", 409, name="on_numbers"),
        "a whole budget, on things": lambda: send("perform", 409, name="on_things"),
    }
    report(median_times(actions, REPEATS))

    plain = game_with({})
    scripted = game_with({f"script.s{number}": numbered_script(number) for number in range(SCRIPTS)})
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(ada.user)

    def read(game: Any) -> None:
        if (status := browser.get(game.get_absolute_url()).status_code) != 200:
            raise RuntimeError(f"The thread answered {status}.")

    pages = {"the thread": lambda: read(plain), f"with {SCRIPTS} scripts": lambda: read(scripted)}
    report(median_times(pages, REPEATS))


if __name__ == "__main__":
    with temporary_site():
        measure()
