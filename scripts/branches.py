"""Reads coverage's JSON, and holds branches alone to the floor: its own total mixes them with lines, which flatters."""

import json
import sys

FLOOR = 95

totals = json.load(sys.stdin)["totals"]
branches = totals["percent_branches_covered"]
print(
    f"{branches:.1f}% of {totals['num_branches']:,} branches, and {totals['percent_statements_covered']:.1f}% of lines."
)
sys.exit(f"That is under {FLOOR}%." if branches < FLOOR else 0)
