"""A setting's value in plain words."""

import dataclasses
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any

from games.engine.registry import Registry
from games.engine.schema.fields import Script
from games.engine.settings.definitions import Setting, Settings, declared
from games.engine.text.words import plain_number, stamp
from games.engine.time import durations

# By a value's class: what describes one that names other settings, and so must be given those in force.
DESCRIBERS: Registry[type, Callable[[Any, Settings], str]] = Registry("describer of")
# By its setting: what puts a formula into words. Only the setting tells what its names mean.
FORMULA_READERS: Registry[Setting[Any], Callable[[Any, Settings], str]] = Registry("reader of the formula")


def in_words(value: Any) -> str:
    """A dataclass or an enum can speak for itself, with a method `in_words`."""
    if type(value) in DESCRIBERS:
        return DESCRIBERS[type(value)](value, Settings(()))
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case timedelta():
            return durations.in_words(value)
        case datetime():
            return stamp(value)
        case Decimal() | int():
            return plain_number(value)
        case Enum() if not hasattr(value, "in_words"):
            return str(value.value).replace("_", " ")
        case list() | tuple():
            joiner = ", " if all(isinstance(each, str | int | Enum) for each in value) else "; "
            return joiner.join(in_words(each) for each in value) or "none"
        case Mapping():
            entries = sorted(value.items(), key=str)
            return "; ".join(f"{in_words(key)}: {in_words(each)}" for key, each in entries) or "none"
    if hasattr(value, "in_words"):
        return str(value.in_words())
    if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
        parts = []
        for name, each in vars(value).items():
            if each is not None:
                parts.append(f"{name.replace('_', ' ').strip()} {in_words(each)}")
        return ", ".join(parts)
    return str(value)


def setting_in_words(key: str, stored: Any, settings: Settings | None = None) -> str:
    """With `settings`, it calls the values that it names by their titles."""
    if stored is None:
        return "not set"
    value = declared(key).load(stored)
    if isinstance(value, Script):
        # It is read among the game's other scripts, in place of whatever has its key there.
        settings = Settings([*(settings.rows if settings else ()), [key, stored, None]])
    if settings and declared(key) in FORMULA_READERS:
        words = FORMULA_READERS[declared(key)](value, settings)
        is_a_bare_number = words.replace("\u2212", "-") == str(value)
        return str(value) if is_a_bare_number else f"{words} (as a formula, {value})"
    if settings and type(value) in DESCRIBERS:
        return DESCRIBERS[type(value)](value, settings)
    return in_words(value)
