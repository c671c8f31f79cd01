"""The rulebook's table that posts' hashes cover. `verify` reads this too, so it imports no Django."""

from games.engine.record.facts import vouched_table

# What a rule and each line of its history have in common.
RULE_COLUMNS = ("number", "title", "text", "category", "mutable", "precedence", "settings", "in_force", "revision")

HISTORY = vouched_table(
    "history",
    section="rulebook",
    title="rule changes",
    columns=(*RULE_COLUMNS, "event", "date", "has_wording"),
)
