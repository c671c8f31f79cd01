"""The one kind of table to which packages add their actions, settings, listeners, tabs and the like."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, ItemsView, Iterator, Mapping, MutableMapping, ValuesView
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from games.engine.infra.autodiscovery import package_position

K = TypeVar("K")
V = TypeVar("V")


class DuplicateError(Exception):
    pass


@dataclass(frozen=True)
class Origin:
    """The line that registered something."""

    module: str
    line: int

    def __str__(self) -> str:
        return f"{self.module} (line {self.line})"


class Registry(MutableMapping[K, V]):
    """A mapping that refuses a second value for a key. To replace a value on purpose, delete its key first.

    It lists its values by `order`, then with the lowest package's first, and then as they were registered.
    """

    def __init__(self, noun: str, *, order: Callable[[V], Any] = lambda _: 0) -> None:
        self.noun = noun
        self._order = order
        self._folder = _folder_of(_caller().module)
        self._values: dict[K, V] = {}
        self._origins: dict[K, Origin] = {}
        self._sorted: dict[K, V] | None = None

    def __setitem__(self, key: K, value: V) -> None:
        origin = _caller(outside=self._folder)
        if key in self._values:
            raise DuplicateError(
                f"The {self.noun} {getattr(key, '__name__', key)!r} is registered twice: "
                f"by {self._origins[key]} and by {origin}. Rename or remove one of them."
            )
        self._values[key] = value
        self._origins[key] = origin
        self._sorted = None

    def add(self: "Registry[V, V]", value: V) -> V:
        """Registers something that has no name, such as a function, as its own key. It can be used as a decorator."""
        self[value] = value
        return value

    def __ior__(self, other: Mapping[K, V]) -> Self:
        self.update(other)
        return self

    def __delitem__(self, key: K) -> None:
        del self._values[key]
        del self._origins[key]
        self._sorted = None

    def __getitem__(self, key: K) -> V:
        return self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[K]:
        return iter(self._in_order())

    def values(self) -> ValuesView[V]:
        return self._in_order().values()

    def items(self) -> ItemsView[K, V]:
        return self._in_order().items()

    def ties(self) -> list[set[str]]:
        """The groups of modules between whose values only the order of importing decides."""
        modules = defaultdict(set)
        for key, origin in self._origins.items():
            modules[self._position(key)].add(origin.module)
        return [group for group in modules.values() if len(group) > 1]

    def _position(self, key: K) -> tuple[Any, int]:
        return self._order(self._values[key]), package_position(self._origins[key].module)

    def _in_order(self) -> dict[K, V]:
        if self._sorted is None:
            self._sorted = {key: self._values[key] for key in sorted(self._values, key=self._position)}
        return self._sorted


def _folder_of(module: str) -> str:
    return module.rpartition(".")[0]


def _caller(*, outside: str | None = None) -> Origin:
    """The nearest line on the stack that is neither in Python's own library nor in a function of that folder.

    A registry's own folder has the decorator or class that registers things, and it is their user that is wanted.
    """
    frame = inspect.currentframe()
    while frame is not None:
        module = frame.f_globals.get("__name__", "")
        is_library = module == __name__ or module.partition(".")[0] in sys.stdlib_module_names
        is_skipped = _folder_of(module) == outside and frame.f_code.co_name != "<module>"
        if not (is_library or is_skipped):
            return Origin(module, frame.f_lineno)
        frame = frame.f_back
    return Origin(__name__, 0)
