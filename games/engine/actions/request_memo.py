"""Slow work on a text is done before the game is locked, and what it gave is found ready inside."""

import functools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_ready: ContextVar[dict[Hashable, Any] | None] = ContextVar("ready", default=None)


@contextmanager
def for_one_action() -> Iterator[None]:
    """Nothing outlives the action, so no player's text stays in memory."""
    token = _ready.set({})
    try:
        yield
    finally:
        _ready.reset(token)


def memoized(function: Callable[P, T]) -> Callable[P, T]:
    """Inside `for_one_action`, it runs once for the same arguments. Its callers must not change what it gives."""

    @functools.wraps(function)
    def once(*args: P.args, **kwargs: P.kwargs) -> T:
        ready = _ready.get()
        key = (function, args, *kwargs.items())
        if ready is None:
            return function(*args, **kwargs)
        if key not in ready:
            ready[key] = function(*args, **kwargs)
        return ready[key]  # type: ignore[no-any-return]

    return once
