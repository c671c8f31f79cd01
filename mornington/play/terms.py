"""The numbers and lists that the rules of play go by. `mornington.settings` makes a setting of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, NewType, TypeVar

from games.sdk import Registry

T = TypeVar("T")
StationName = NewType("StationName", str)

TERMS: Registry[str, "Term[Any]"] = Registry("term")


@dataclass(frozen=True)
class Term(Generic[T]):
    """A `kind` that has a `parse` is written as a line of text. A term of a `family` has many values, under names."""

    name: str
    kind: Any
    label: str
    help: str = ""
    least: int | None = None
    most: int | None = None
    family: bool = False

    def __post_init__(self) -> None:
        TERMS[self.name] = self


@dataclass(frozen=True)
class Rules:
    """The terms in force, by name."""

    values: Mapping[str, Any]

    def __getitem__(self, term: Term[T]) -> T:
        value: T = self.values[term.name]
        return value

    def get(self, term: Term[T]) -> T | None:
        return self.values.get(term.name)

    def have(self, *terms: Term[Any]) -> bool:
        """Whether all are in force, and none is switched off."""
        return all(self.values.get(term.name, False) is not False for term in terms)


class Illegal(Exception):
    """The rule that carries `term` forbids it."""

    def __init__(self, term: Term[Any], detail: str, code: str = "illegal_turn") -> None:
        super().__init__(detail)
        self.term, self.detail, self.code = term, detail, code
