"""Each package declares which of its columns the posts' hashes cover."""

import subprocess
import sys

from games.engine.record.facts import VOUCHED_TABLES


def test_the_hashed_columns_never_change():
    assert {name: " ".join(table.columns) for name, table in VOUCHED_TABLES.items()} == {
        "entries": "member tracker change_millionths millionths words rule reason",
        "wins": "member",
        "things": "number kind owner fields destroyed rule reason",
        "hand_changes": "is_correction is_amount undoes",
        "history": "number title text category mutable precedence settings in_force revision event date has_wording",
    }


def test_verify_knows_every_table_without_django():
    program = (
        "import sys; sys.modules['django'] = None\n"
        "import games.archive.exports.verification\n"
        "from games.engine.record.facts import VOUCHED_TABLES\n"
        "print(*VOUCHED_TABLES)"
    )
    known = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert set(known.split()) == set(VOUCHED_TABLES)
