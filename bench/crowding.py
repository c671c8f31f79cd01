"""How many posts a second a site takes, in one game and in many, as web processes are added.

`python -m bench.crowding`. One game's posts take its lock in turn, and on SQLite so do all games'.
"""

import contextlib
import json
import time
from concurrent.futures import ThreadPoolExecutor

from bench.hosting import Server, serving, temporary_site

CLIENTS = 8
SECONDS = 5


def posts_a_second(server: Server, token: str, slugs: list[str]) -> float:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    began = time.monotonic()

    def post(slug: str) -> int:
        made = 0
        with contextlib.closing(server.connect()) as link:
            while time.monotonic() < began + SECONDS:
                link.request("POST", f"/api/v1/games/{slug}/actions/say/", json.dumps({"text": "Hear, hear."}), headers)
                answer = link.getresponse()
                if (body := answer.read()) and answer.status != 201:
                    raise RuntimeError(f"A post was refused: {body!r}")
                made += 1
        return made

    with ThreadPoolExecutor(len(slugs)) as pool:
        return sum(pool.map(post, slugs)) / (time.monotonic() - began)


def main() -> None:
    with temporary_site():
        from games.engine.actions.door import Caller
        from games.presets.founding import found
        from nomicsite.accounts.models import User
        from nomicsite.accounts.tokens import new_token

        user = User.named_or_new("ada")
        token = new_token(user, "bench")
        slugs = [found(Caller(user), {"name": "Crowded", "preset": "blank"}).slug for _ in range(CLIENTS)]
        for processes in (1, 2):
            with serving("web", NOMICSITE_WEB_WORKERS=str(processes)) as server:
                # Warms every thread.
                posts_a_second(server, token, slugs)
                one, many = (posts_a_second(server, token, each) for each in (slugs[:1] * CLIENTS, slugs))
            print(f"Web processes: {processes}. Posts a second: {one:.0f} in one game, {many:.0f} in {CLIENTS} games.")


if __name__ == "__main__":
    main()
