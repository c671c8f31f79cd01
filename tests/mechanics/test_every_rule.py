"""`sample.csv` lists the real rules that the cookbook counts, with the test that plays each and what it lacks, if anything."""

import csv
from pathlib import Path

from tests.mechanics.play import COOKBOOK, RULES

HERE = Path(__file__).parent
TESTS = "".join(path.read_text() for path in HERE.glob("test_*.py"))
SAMPLE = list(csv.DictReader((HERE / "sample.csv").read_text().splitlines()))


def test_every_rule_that_is_written_out_has_words_and_is_played():
    assert [title for title, rule in RULES.items() if not rule.words or f'"{title}"' not in TESTS] == []


def test_each_rule_of_the_sample_has_its_test():
    assert [each["rule"] for each in SAMPLE if f"def {each['played_by']}(" not in TESTS] == []


def test_the_cookbook_gives_the_samples_count_and_what_the_rest_lack():
    page = COOKBOOK.read_text()
    lacking = [each["lacks"] for each in SAMPLE if each["lacks"]]
    assert f"{len(SAMPLE) - len(lacking)} of the {len(SAMPLE)} run in full" in page
    assert [each for each in lacking if each not in page] == []
