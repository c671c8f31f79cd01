"""How much a run may still do. It is spent before the work is done, and never goes by the clock."""

from dataclasses import dataclass

from games.language import limits
from games.language.errors import OverBudget


@dataclass
class Budget:
    steps: int = 0
    changes: int = 0
    draws: int = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.STEPS:
            # Work that was refused was never done, so it counts towards nothing.
            self.steps = limits.STEPS
            raise OverBudget(f"This takes more than the {limits.STEPS:,} steps that are allowed.")

    def spend_changes(self, count: int = 1) -> None:
        self.changes += count
        if self.changes > limits.CHANGES:
            raise OverBudget(f"This makes more than the {limits.CHANGES:,} changes that are allowed.")

    def spend_draws(self, count: int = 1) -> None:
        self.draws += count
        if self.draws > limits.DRAWS:
            raise OverBudget(f"This makes more than the {limits.DRAWS} draws that are allowed.")
