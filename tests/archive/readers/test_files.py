import gzip
import io
import json
import os
import subprocess
import sys
import unicodedata

import pytest

from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.text_files import decoded, decoded_files
from games.engine import limits
from games.engine.text.source import Unreadable
from games.proposals.reader.ballots import read_proposals
from tests.archive.samples import REVISIONED, WEEK


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_encoding_and_line_end_gives_the_same(encoding, line_end):
    for reader, text in ((read_rules, REVISIONED), (read_proposals, WEEK)):
        assert reader(decoded(text.replace("\n", line_end).encode(encoding)).text) == reader(text)


def test_what_cannot_be_seen_makes_no_difference():
    worn = unicodedata.normalize("NFD", REVISIONED).replace("Rule ", "Rule\xa0").replace("\n", " \t\n") + "\x1a"
    assert read_rules(f"\x1b[32m{worn}".replace("Kites ", "Kites\x1b[0m ")) == read_rules(REVISIONED)


def test_a_file_that_windows_saved_keeps_its_letters_and_says_how_it_was_read():
    read = decoded("„Fuß“ im “CAFÉ”".encode("cp1252"))
    assert read.text == "„Fuß“ im “CAFÉ”"
    assert "read as Windows-1252" in read.notes[0]
    assert decoded("„Fuß“".encode()).notes == decoded("„Fuß“".encode("utf-16")).notes == []


def test_several_files_are_one_text_with_their_names():
    files = [("a.md", io.BytesIO(b"One.\n")), ("b.md", io.BytesIO(b"Caf\xe9."))]
    read = decoded_files(files)
    assert read.text == "==> a.md <==\nOne.\n\n==> b.md <==\nCafé.\n"
    assert [note[:5] for note in read.notes] == ["b.md:"]
    with pytest.raises(Unreadable, match="500 files"):
        decoded_files(("a.md", io.BytesIO(b"One.")) for _ in range(limits.READ_FILES + 1))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gzip.compress(WEEK.encode(), mtime=0), "binary"),
        (bytes(range(256)), "binary"),
        (bytes(500), "binary"),
        (WEEK.encode("utf-16-le"), "UTF-16 text with no byte-order mark"),
        (b"PK\x03\x04 words", "no Excel workbook"),
        (b"%PDF-1.7 words", "PDF"),
        (b"", "empty"),
        (b"a" * (limits.READ_BYTES + 1), "4,000,000 bytes"),
        (b"a" * (limits.READ_CHARACTERS + 1), "1,500,000 characters"),
        (b"a\r" * (limits.READ_LINES + 1), "60,000 lines"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_file_that_is_not_text_is_told(data, message):
    with pytest.raises(Unreadable, match=message):
        decoded_files([("week.txt", io.BytesIO(data))])


@pytest.fixture
def run(tmp_path):
    def runs(*arguments, given=b""):
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        environment["NOMICSITE_DATA_DIR"] = str(tmp_path / "data")
        command = [sys.executable, "-m", "nomicsite", *arguments]
        done = subprocess.run(command, input=given, env=environment, capture_output=True, check=False)
        assert not (tmp_path / "data").exists()
        return done

    return runs


@pytest.mark.slow
@pytest.mark.process
def test_the_commands_print_json_and_make_no_data_folder(run, tmp_path):
    (tmp_path / "rules.txt").write_text(REVISIONED, "utf-16")
    rule = json.loads(run("parse-rules", tmp_path / "rules.txt").stdout)["rules"][1]
    assert (rule["number"], rule["title"], rule["revision"], rule["mutable"]) == ("17", "The Warden’s Café", 0, True)
    assert rule["history"] == [{"revision": 0, "text": "Created by Proposal 17", "date": "1999-07-06"}]
    proposal = json.loads(run("parse-proposals", "-", given=WEEK.encode()).stdout)["proposals"][1]
    assert list(proposal) == ["number", "title", "type", "text", "parts", "comments", "changes", "headers"]


@pytest.mark.process
@pytest.mark.parametrize(("file", "cause"), [("no-such-file", b"No such file"), ("-", b"This is empty")])
def test_a_failure_names_its_cause(run, file, cause):
    done = run("parse-rules", file)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert cause in done.stderr
