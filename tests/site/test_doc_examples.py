"""What the README and the manual tell a reader to type, and the files that they name."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from games.engine.actions.definitions import ACTIONS
from games.proposals.reader.ballots import read_proposals
from nomicsite.accounts.tokens import new_token
from nomicsite.cli import USAGE, VERSION, split_env_file
from tests.changes import enact
from tests.engine.record.test_record import canonical, sha
from tests.factories import UserFactory
from tests.table import Table

ROOT = Path(__file__).parents[2]
PAGES = {page.stem: page.read_text() for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]}
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
FOLDERS = "bench|scripts|tests|docs|nomicsite|games|scrabble|apto|mornington|static|templates|\\.ci"


def blocks(page, language):
    return [code for named, code in BLOCK.findall(PAGES[page]) if named == language]


def typed(program):
    """Each command line that begins with it, from a shell block or from between backticks."""
    lines = [line for page in PAGES for code in blocks(page, "sh") for line in code.splitlines()]
    lines += [span for text in PAGES.values() for span in re.findall("`([^`\n]+)`", BLOCK.sub("", text))]
    lines += [line for text in PAGES.values() for line in re.findall(r"ExecStart=\S*/(.*)", text)]
    found = {line for line in lines if line.startswith(f"{program} ")}
    assert found
    return sorted(found)


def test_every_nomicsite_command_is_one_that_its_own_parser_takes():
    for line in typed("nomicsite") + re.findall(r"(?m)^  (nomicsite .*?)  ", USAGE):
        # With all that is optional, and the first of any alternatives.
        plain = re.sub(r"\\?\|\w+|[\[\]]| > .*", "", line).replace("HOST:PORT", "127.0.0.1:8000")
        _, (name, *arguments) = split_env_file(shlex.split(plain, comments=True)[1:])
        if name in VERSION:
            continue
        name = name.replace("-", "_")
        command = load_command_class(get_commands()[name], name)
        # Prose also names a command with nothing after it.
        if arguments:
            command.create_parser("nomicsite", name).parse_args(arguments)


def test_every_make_target_exists():
    targets = set(re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text()))
    assert {line.split()[1] for line in typed("make")} <= targets


def test_every_file_and_benchmark_that_is_named_exists():
    spans = " ".join(span for text in PAGES.values() for span in re.findall("`([^`\n]+)`", BLOCK.sub("", text)))
    named = set(
        re.findall(rf"(?<![\w/.-])(?:{FOLDERS})/[\w/-]+\.\w+|(?<![\w/])(?:tests|\.ci)/[\w/-]+(?![\w/.-])", spans)
    )
    for name in re.findall(r"-m bench\.([a-z_]+)", spans):
        is_a_package = (ROOT / "bench" / name).is_dir()
        named.add(f"bench/{name}/__main__.py" if is_a_package else f"bench/{name}.py")
    assert len(named) > 5
    assert [name for name in sorted(named) if not (ROOT / name).exists()] == []


def test_every_action_in_the_tables_of_inventions_exists():
    rows = PAGES["routes"].partition("## House actions")[2].partition("\n## ")[0].splitlines()
    named = {name for row in rows if row.startswith("| `") for name in re.findall("`(.+?)`", row.split("|")[1])}
    assert {"perform", "roll"} <= named <= set(ACTIONS)


@pytest.mark.process
def test_the_curl_lines_run(live_server):
    token = new_token(UserFactory(), "test")
    Table("blank", slug="example-aptomic")
    for line in typed("curl"):
        assert "http://127.0.0.1:8000/" in line
        command = shlex.split(line.replace("http://127.0.0.1:8000", live_server.url).replace("$TOKEN", token))
        done = subprocess.run([*command, "--fail-with-body", "--noproxy", "*"], capture_output=True, text=True)
        assert done.returncode == 0, (line, done.stdout, done.stderr)


def test_the_rule_of_the_readme_runs_once_it_is_voted_in(db):
    table = Table("blank").join("ada")
    (script,) = blocks("README", "python")
    table.carry(table.ada.proposes(enact(settings={"tracker.coins": {}, "script.dig": script})))
    table.keeper.does("load-dice", rolls=[6, 6, 6, 2])
    for coins in (6, 12, 18):
        table.ada.does("perform", name="dig")
        assert table.read("scores/")["ada"] == {"coins": coins}
        table.ada.is_refused("perform", name="dig")
        table.wait(days=1)
    assert "ada wins" not in table.said(2)
    table.ada.does("perform", name="dig")
    assert "ada wins" in table.said(2)


def test_the_example_of_a_house_action_sells_hats(db):
    table = Table("blank").join("ada")
    action = json.loads(*blocks("inventions", "json"))
    settings = {"tracker.coins": {"start": 10}, "tracker.hats": {}, "action.buy": action}
    table.carry(table.ada.proposes(enact(settings=settings)))
    table.ada.does("perform", name="buy", inputs={"count": 2})
    assert table.read("scores/")["ada"] == {"coins": 4, "hats": 2}


def test_the_example_of_a_proposal_to_bring_in_is_read():
    (proposal,) = read_proposals(*blocks("moving-in", "")).proposals
    assert (proposal.number, [change["kind"] for change in proposal.changes]) == (41, ["enact", "amend"])


def test_the_outline_of_an_export_has_the_keys_of_a_real_one(db):
    shown, real = json.loads(*blocks("record", "json")), Table("blank").read("export/")
    assert (shown["format"], shown["version"], set(shown)) == (real["format"], real["version"], set(real))
    assert set(shown["game"]) <= set(real["game"])
    assert set(shown["sections"]["thread"]) <= set(real["sections"]["thread"])


def test_the_example_of_checking_a_draw_gives_what_was_drawn(db):
    table = Table("blank").join("ada")
    table.ada.does("shuffle", options=list("abcdefgh"), reason="For the order of play.")
    (draw,) = table.read("draws/")["results"]
    names = draw | {"sha": sha, "canonical": canonical, "count": len(draw["picked"]), "picked": None}
    exec(*blocks("record", "python"), names)
    assert names["picked"] == draw["picked"]


def test_the_example_of_an_action_is_from_the_sub_game_that_a_test_plays():
    example, *_ = blocks("extending", "python")
    assert example in PAGES["sub-games"]
