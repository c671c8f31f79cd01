"""A setting's value in plain words."""

import dataclasses
import functools
from collections.abc import Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any

from games.engine.settings.definitions import declared
from games.engine.text.words import plain_number, stamp
from games.engine.time import durations


@functools.singledispatch
def in_words(value: Any) -> str:
    """A dataclass or an enum can speak for itself, with a method `in_words`.

    One whose wording fills a module of its own is given its function with `in_words.register`.
    """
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


def setting_in_words(key: str, stored: Any) -> str:
    return "not set" if stored is None else in_words(declared(key).load(stored))
