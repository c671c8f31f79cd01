from dataclasses import dataclass


@dataclass(frozen=True)
class RulesCorrected:
    """By a keeper. Their settings are in force."""

    changed_settings: bool
