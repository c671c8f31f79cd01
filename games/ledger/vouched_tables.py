"""The ledger's tables that posts' hashes cover. `verify` reads this too, so it imports no Django."""

from games.engine.record.facts import vouched_table

ENTRIES = vouched_table(
    "entries",
    section="ledger",
    title="ledger entries",
    columns=("member", "tracker", "change_millionths", "millionths", "words", "rule", "reason"),
)
WINS = vouched_table("wins", section="ledger", title="wins", columns=("member",))
