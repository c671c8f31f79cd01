import json
import lzma
from pathlib import Path

from games.language.formulas import Formula
from tests.releases.old_language import formula_results, house_action_results

THEN = json.loads(lzma.decompress((Path(__file__).parent / "offered-by-0.1.0/language.json.xz").read_bytes()))


def test_each_formula_gives_what_it_gave():
    assert formula_results(Formula.parse, THEN["formulas"]) == THEN["formulas"]


def test_each_house_action_does_what_it_did(db):
    assert house_action_results() == THEN["house_actions"]
