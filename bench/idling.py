"""What `serve` costs with little to do: its start, its memory, open pages that poll, and a first view. Linux only."""

import compileall
import os
import re
import time
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import urljoin

from bench import hosting, talk
from bench.hosting import Server
from bench.talk import Answer, Browser

ROOT = Path(__file__).parents[1]
READERS, SECONDS = 500, 30
SETTLING_SECONDS = 10


def family(pid: int) -> Iterator[int]:
    yield pid
    for thread in Path(f"/proc/{pid}/task").iterdir():
        for child in (thread / "children").read_text().split():
            yield from family(int(child))


def megabytes(server: Server) -> float:
    """The proportional set size, which counts a shared page once."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in family(server.process.pid))
    return sum(int(re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)[0]) for rollup in rollups) * 1024 / 1e6


def work_seconds(pids: list[int]) -> float:
    ticks = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13] for pid in pids)
    return sum(int(user) + int(system) for user, system in ticks) / os.sysconf("SC_CLK_TCK")


def postgresql_processes() -> list[int]:
    """Those that serve this site, where the database is on this machine."""
    from django.db import connection

    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute("SELECT pid FROM pg_stat_activity WHERE datname = current_database()")
        return [pid for (pid,) in cursor.fetchall() if Path(f"/proc/{pid}").exists()]


def seconds_to_start(**env: str) -> float:
    began = time.perf_counter()
    with hosting.serving(**env):
        return time.perf_counter() - began


def first_view(browser: Browser, path: str) -> str:
    """The page and all that it loads, as sent."""
    sizes, waiting = {}, [path]
    while waiting:
        address = waiting.pop()
        answer = browser.get(address)
        if answer.status != 200:
            raise RuntimeError(f"{address} gave {answer.status}.")
        sizes[address] = answer.size
        loads = r'<(?:script|img)[^>]* src="([^"]+)|<link rel="(?:stylesheet|icon)" href="([^"]+)|url\(["\']?([^"\')]+)'
        found = {unescape("".join(parts)) for parts in re.findall(loads, answer.body.decode(errors="replace"))}
        imports = re.findall(r'(?m)^import [^"]*"([^"]+)"', answer.body.decode(errors="replace"))
        found |= {urljoin(address, each) for each in imports}
        if elsewhere := [each for each in found if re.match("(https?:)?//", each)]:
            raise RuntimeError(f"{address} loads {elsewhere[0]} from another site.")
        waiting += [each for each in found - sizes.keys() - set(waiting) if each.startswith("/")]
    return (
        f"A first view of the thread is {sum(sizes.values()) / 1000:.0f} kB in {len(sizes)} requests, all to this site."
    )


def _number_in_the_script(name: str) -> int:
    return int(re.findall(rf"{name} = (\d+)", (ROOT / "static/js/live.js").read_text())[0])


def _key_in(answer: Answer) -> str:
    return str(re.findall(r'data-watch="([^"]+)"', answer.body.decode())[0])


def polling(server: Server, session: str, path: str) -> str:
    """Each reader has a connection of its own, and asks as often as the page says."""
    key = _key_in(Browser(server, session).get(path))
    every = _number_in_the_script("POLL_MS") // 1000
    readers, address, gap = [Browser(server, session) for _ in range(READERS)], f"{path}?watch={key}", every / READERS
    for reader in readers:
        reader.get(address)
    own, database = list(family(server.process.pid)), postgresql_processes()
    began, before = time.perf_counter(), (work_seconds(own), work_seconds(database))
    for turn in range(round(SECONDS / gap)):
        time.sleep(max(0, began + turn * gap - time.perf_counter()))
        if (status := readers[turn % READERS].get(address).status) != 204:
            raise RuntimeError(f"An empty poll gave {status}.")
    took = time.perf_counter() - began
    shares = [(work_seconds(pids) - was) / took for pids, was in zip((own, database), before, strict=True)]
    return f"{READERS} readers polling every {every} s take {shares[0]:.1%} of a core, and {shares[1]:.1%} more in PostgreSQL."


def following(server: Server, session: str, path: str) -> float:
    """The site's work in each round of polls, when the same readers find a new post at every one."""
    browser = Browser(server, session)
    most_waits, gap = _number_in_the_script("MOST_WAITS"), _number_in_the_script("POLL_MS") / 1000 / READERS
    keys, waits = [_key_in(browser.get(path))] * READERS, [0] * READERS
    processes = list(family(server.process.pid)) + postgresql_processes()
    before, rounds = work_seconds(processes), most_waits + 1
    for number in range(rounds):
        if (status := browser.send(path, text=f"News {number}.").status) != 302:
            raise RuntimeError(f"A post gave {status}.")
        began = time.perf_counter()
        for reader in range(READERS):
            time.sleep(max(0, began + reader * gap - time.perf_counter()))
            answer = browser.get(f"{path}?watch={keys[reader] if waits[reader] < most_waits else 'none'}")
            if answer.status == 429:
                waits[reader] += 1
            else:
                keys[reader], waits[reader] = _key_in(answer), 0
    return (work_seconds(processes) - before) / rounds


def main() -> None:
    # As installing does.
    for package in ("nomicsite", "games", "scrabble", "apto", "mornington"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with hosting.temporary_site() as folder:
        with hosting.database("new") as address:
            first = seconds_to_start(NOMICSITE_DATA_DIR=str(folder / "new"), DATABASE_URL=address)
        path, session = talk.game_of(talk.conversation(1000)).get_absolute_url(), talk.session_of(talk.PLAYERS[0])
        print(f"`serve` is ready in {seconds_to_start():.1f} s, or {first:.1f} s when it first makes its database.")
        with hosting.serving() as server:
            print(first_view(Browser(server, session), path))
            time.sleep(SETTLING_SECONDS)
            print(f"Idle, its {len(list(family(server.process.pid)))} processes hold {megabytes(server):.0f} MB.")
            print(polling(server, session, path))
            unlimited = following(server, session, path)
        with hosting.serving(NOMICSITE_RATE_LIMITS="on") as server:
            limited = following(server, session, path)
        print(f"With a post at every poll, a round of polls takes {limited:.1f} s of work.")
        print(f"That is {limited / unlimited:.0%} of the {unlimited:.1f} s that it takes with no limit on refreshes.")


if __name__ == "__main__":
    main()
