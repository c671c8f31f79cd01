"""Runs every benchmark, each in a process of its own. It needs DATABASE_URL, and its last line is the forum's JSON."""

import os
import subprocess
import sys

SQLITE, POSTGRESQL, NEITHER = "SQLite", "PostgreSQL", ""
RUNS = [
    ("dictionary", NEITHER),
    ("legal_moves", NEITHER),
    ("readers", NEITHER),
    ("markdown", NEITHER),
    ("closing_a_turn", SQLITE),
    ("idling", SQLITE),
    ("idling", POSTGRESQL),
    ("lateness", SQLITE),
    ("lateness", POSTGRESQL),
    ("crowding", SQLITE),
    ("crowding", POSTGRESQL),
    ("things", SQLITE),
    ("things", POSTGRESQL),
    ("scripts", SQLITE),
    ("scripts", POSTGRESQL),
    ("neighbours", SQLITE),
    ("neighbours", POSTGRESQL),
    ("search", POSTGRESQL),
    ("archives", POSTGRESQL),
    ("scaling", POSTGRESQL),
    ("forum", POSTGRESQL),
]


def passes(name: str, database: str) -> bool:
    print(f"\n== {name}{database and f', on {database}'}", flush=True)
    env = os.environ | ({} if database == POSTGRESQL else {"DATABASE_URL": ""})
    return subprocess.run([sys.executable, "-m", f"bench.{name}"], env=env, check=False).returncode == 0


def main(names: list[str]) -> None:
    if unknown := set(names) - {name for name, _ in RUNS}:
        sys.exit(f"There is no benchmark called {unknown.pop()}.")
    if failed := [name for name, database in RUNS if name in (names or [name]) and not passes(name, database)]:
        sys.exit(f"These did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
