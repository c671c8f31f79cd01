"""What can go wrong with a script. Every message is in a player's words."""

import difflib
from collections.abc import Iterable

from games.language.tree import Expression


class Mistake(Exception):
    """Something wrong in a script's text, found before it runs."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"Line {line}: {message}")
        self.line = line
        self.message = message


class Stop(Exception):
    """Ends a run. The runner fills in where, as it passes up through the statements."""

    line = 0
    function = ""


class Fault(Stop):
    """The run cannot go on.

    The message quotes no text or number that the run handled. It may be a secret, and the clerk's notes cannot be hidden.
    """


class OverBudget(Fault):
    pass


class Unmet(Stop):
    """A `require` has failed. The message is the script's own, and is empty if it gave none."""

    def __init__(self, message: str, condition: Expression) -> None:
        super().__init__(message)
        self.message = message
        self.condition = condition


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a space before it, or else nothing."""
    by_spelling = {each.lower(): each for each in known}
    for near in difflib.get_close_matches(name[:60].lower(), by_spelling, n=1):
        return f" Did you mean {by_spelling[near]}?"
    return ""
