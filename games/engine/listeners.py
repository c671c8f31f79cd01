"""The functions that hear each event, and the order in which they run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from games.engine.infra.autodiscovery import package_position
from games.engine.registry import Registry
from games.engine.settings.definitions import Mechanism

# It is given the turn and the event.
Function = TypeVar("Function", bound=Callable[[Any, Any], None])


@dataclass(frozen=True)
class Listener:
    event: type
    function: Callable[[Any, Any], None]
    needs: Mechanism | None
    order: int

    @property
    def position(self) -> tuple[str, int, int]:
        return self.event.__name__, package_position(self.function.__module__), self.order


LISTENERS: Registry[Listener, Listener] = Registry("listener", order=lambda listener: listener.position)


def on(event: type, *, needs: Mechanism | None = None, order: int = 0) -> Callable[[Function], Function]:
    """Makes a function hear an event, while the mechanism that it `needs` runs.

    The lowest package's listeners run first. Within a package they run by `order`, and then as their module lists them.
    """

    def register(function: Function) -> Function:
        LISTENERS.add(Listener(event, function, needs, order))
        return function

    return register


def listeners_of(event: type) -> list[Listener]:
    return [listener for listener in LISTENERS if listener.event is event]
