"""Finding the choice that a player has typed. Discord lets them send any text in place of a suggestion."""

from collections.abc import Iterable, Sequence

from games.discord.wire.components import Choice


def matching(typed: str, choices: Iterable[Choice]) -> list[Choice]:
    """Those that have every word of it. Any that begin with it come first."""
    wanted = typed.strip().casefold()
    found = []
    for value, label in choices:
        if value.casefold() == wanted or all(word in label.casefold() for word in wanted.split()):
            found.append((value, label))
    return sorted(found, key=lambda pair: (pair[0].casefold() != wanted, not pair[1].casefold().startswith(wanted)))


def exactly(typed: str, choices: Sequence[Choice]) -> str | None:
    """The value of the one choice that has this as its value or its whole label."""
    typed = typed.strip()
    if any(value == typed for value, _ in choices):
        return typed
    alike = [value for value, label in choices if typed.casefold() in (value.casefold(), label.casefold())]
    return alike[0] if len(alike) == 1 else None


def meant(typed: str, choices: Sequence[Choice]) -> str | None:
    """As `exactly`, or else the only one that matches. It is for reading, where a wrong guess does no harm."""
    if value := exactly(typed, choices):
        return value
    found = matching(typed, choices)
    return found[0][0] if len(found) == 1 and not typed.strip().isdecimal() else None
