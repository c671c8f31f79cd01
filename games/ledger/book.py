"""The older way into the turn's store, for the callers that have still to use `store_of`."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.actions.turn import Turn
from games.ledger.events import ValuesChanged
from games.ledger.store import Store, store_of
from games.ledger.values import Values

__all__ = ["Values", "ValuesChanged", "ledger"]


@contextmanager
def ledger(turn: Turn, *, quietly: bool = False) -> Iterator[Store]:
    store = store_of(turn)
    if quietly:
        with store.unreported():
            yield store
    else:
        yield store
        store.report_changes()
