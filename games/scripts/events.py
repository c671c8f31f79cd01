from dataclasses import dataclass


@dataclass(frozen=True)
class ScriptFaulted:
    """A script or a formula could not be worked out, and the latest post says so. The keepers should look."""

    rule: str | None
