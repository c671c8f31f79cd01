from games.engine import listeners
from games.engine.registry import Registry


def test_no_order_of_listeners_is_left_to_the_names_of_their_files():
    assert listeners.LISTENERS.ties() == []


def test_listeners_run_by_package_and_then_by_order(monkeypatch):
    monkeypatch.setattr(listeners, "LISTENERS", Registry("listener", order=lambda each: each.position))
    declared = [("elsewhere", 0), ("games.rounds.one", 1), ("games.rounds.other", 0), ("games.ledger.one", 5)]
    for module, order in declared:

        def hear(turn, event):
            pass

        hear.__module__ = module
        listeners.on(int, order=order)(hear)
    assert [each.function.__module__ for each in listeners.listeners_of(int)] == [name for name, _ in declared[::-1]]
