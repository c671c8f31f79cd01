"""Puts a seeded sample of small bugs into the rules, the language and the stores, one at a time, and counts those that the tests catch.

    python scripts/deliberate_bugs.py [--count 100] [--seed 0] [--only scrabble]

It works on a copy of the project. A bug meets only those tests of its own feature that call its function.
"""

import argparse
import ast
import copy
import importlib
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
# The modules of each feature, and then the folders of its tests.
FEATURES = {
    "engine": ("record/verifiable_draws record/hashes time/durations time/pauses", "engine members"),
    "rulebook": ("changes/draft_rulebook text/word_search precedence", "rulebook proposals"),
    "language": (
        "formulas dice periods program parse/* check/* run/*",
        "language scripts mechanics secrets engine/schema inventions/dice inventions/house_actions",
    ),
    "ledger": ("amounts store declarations/value_rules", "ledger state"),
    "state": ("store", "state secrets"),
    "proposals": ("voting/tally", "proposals"),
    "rounds": ("eligibility/calculation", "rounds"),
    "court": ("judge_choice", "court"),
    "scrabble": ("play/placement", "scrabble"),
    "apto": ("board/ring board/track_layout", "apto"),
    "mornington": ("play/* rules/**/*", "mornington"),
}
PAIRS = [
    *[(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)],
    *[(ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv)],
]
SWAPS = dict(PAIRS) | {other: one for one, other in PAIRS} | {ast.Div: ast.Mult, ast.Mod: ast.FloorDiv}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}
# Each test's seconds, and the lines of the functions that it called.
Runs = dict[str, tuple[float, set[tuple[str, int]]]]


@dataclass(frozen=True)
class Bug:
    feature: str
    path: str
    tree: ast.Module
    right: ast.expr
    wrong: ast.expr

    def __str__(self) -> str:
        return f"{self.path}:{self.right.lineno}: {ast.unparse(self.right)}  →  {ast.unparse(self.wrong)}"

    def source(self) -> str:
        return ast.unparse(copy.deepcopy(self.tree, {id(self.right): self.wrong}))


def slips(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Compare(left, signs, rights):
            for at, sign in enumerate(signs):
                yield ast.Compare(left, [*signs[:at], SWAPS[type(sign)](), *signs[at + 1 :]], rights)
        case ast.BoolOp(sign, operands):
            yield ast.BoolOp(SWAPS[type(sign)](), operands)
            yield from (ast.BoolOp(sign, [each for each in operands if each is not dropped]) for dropped in operands)
        case ast.BinOp(left, sign, right) if type(sign) in SWAPS:
            yield ast.BinOp(left, SWAPS[type(sign)](), right)
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
        case ast.Constant(int(value)):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Call(ast.Name(name), arguments, keywords) if name in NAMES:
            yield ast.Call(ast.Name(NAMES[name]), arguments, keywords)


def files_of(feature: str) -> Iterator[Path]:
    package = Path(feature) if Path(feature).is_dir() else Path("games", feature)
    for pattern in FEATURES[feature][0].split():
        yield from sorted(package.glob(f"{pattern}.py")) or sys.exit(f"{package} has no {pattern}.py.")


def every_bug(features: list[str]) -> Iterator[Bug]:
    for feature in features:
        for path in files_of(feature):
            tree = ast.parse(path.read_text())
            lines = [line for each in ast.walk(tree) if isinstance(each, ast.FunctionDef) for line in each.body]
            for node in dict.fromkeys(node for line in lines for node in ast.walk(line)):
                yield from (Bug(feature, str(path), tree, node, wrong) for wrong in slips(node))


class Watcher:
    def __init__(self) -> None:
        self.runs: Runs = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Iterator[None]:
        called, began, here = set(), time.monotonic(), f"{Path.cwd()}/"
        sys.settrace(lambda frame, *_: called.add(frame.f_code))
        outcome = yield
        sys.settrace(None)
        own = [(code.co_filename.removeprefix(here), code) for code in called if code.co_filename.startswith(here)]
        lines = {(path, line) for path, code in own for *_, line in code.co_lines()}
        self.runs[item.nodeid] = time.monotonic() - began, lines
        return outcome


@dataclass(eq=False)
class Picker:
    tests: list[str]

    # Last, since pytest-django would put the tests that need a database first.
    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self.tests]


def _pytest(paths: list[str], plugin: Watcher | Picker) -> tuple[int, Watcher | Picker]:
    """For a child process, so that each run imports the project afresh."""
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        return pytest.main(["-x", "--tb=no", "-m", "not (browser or process or soak)", *paths], [plugin]), plugin
    except Exception:
        # The bug is in code that runs as the site starts.
        return pytest.ExitCode.TESTS_FAILED, plugin


def sound_runs(feature: str) -> Runs:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        status, watcher = pool.apply(_pytest, [[f"tests/{each}" for each in FEATURES[feature][1].split()], Watcher()])
    if status != pytest.ExitCode.OK:
        sys.exit(f"The tests of {feature} fail with no bug put in.")
    return watcher.runs


def is_caught(bug: Bug, runs: Runs) -> bool:
    # A function that no test calls may still run on import.
    tests = [test for test, (_, lines) in runs.items() if (bug.path, bug.right.lineno) in lines] or list(runs)
    tests.sort(key=lambda test: runs[test][0])
    path, sound = Path(bug.path), Path(bug.path).read_text()
    path.write_text(bug.source())
    try:
        with multiprocessing.get_context("fork").Pool(1) as pool:
            run = pool.apply_async(_pytest, [sorted({test.partition("::")[0] for test in tests}), Picker(tests)])
            status, _ = run.get(60 + 3 * sum(runs[test][0] for test in tests))
        if status == pytest.ExitCode.INTERNAL_ERROR:
            sys.exit(f"pytest itself failed on {bug}.")
        return status != pytest.ExitCode.OK
    except multiprocessing.TimeoutError:
        return True
    finally:
        path.write_text(sound)


def try_sample(count: int, seed: int, features: list[str]) -> None:
    sample, caught = random.Random(seed).sample(list(every_bug(features)), count), []
    for feature in features:
        if bugs := [bug for bug in sample if bug.feature == feature]:
            runs = sound_runs(feature)
            for bug in bugs:
                caught.append(is_caught(bug, runs))
                print("caught" if caught[-1] else "MISSED", bug, flush=True)
    print(f"{sum(caught)} of {len(caught)} were caught.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=FEATURES, default=list(FEATURES), help="the features to sample")
    asked = parser.parse_args()
    # Every run is forked from here, and so need not import these again.
    for library in ("django.test", "django.contrib.admin", "hypothesis.strategies", "markdown_it", "icalendar"):
        importlib.import_module(library)
    with tempfile.TemporaryDirectory() as tempfile.tempdir:
        os.chdir(shutil.copytree(ROOT, Path(tempfile.tempdir, "copy"), ignore=lambda *_: [".git", ".venv", ".tools"]))
        try_sample(asked.count, asked.seed, asked.only)
