from dataclasses import dataclass


@dataclass(frozen=True)
class RulesCorrected:
    """By a keeper. Their settings are in force."""

    # Off where it is known that only words changed.
    may_change_settings: bool = True
