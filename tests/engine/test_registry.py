import pytest

from games.engine import summaries
from games.engine.actions import definitions
from games.engine.record.export_sections import SECTIONS
from games.engine.registry import DuplicateError, Registry
from games.engine.settings.definitions import CHECKS, SETTINGS, Setting
from games.engine.time import deadlines
from games.pages.navigation import CARDS, OFFERS, OWN_PAGES, TABS
from games.panel.keeper_tasks import TASK_KINDS
from games.thread.near_moves import NEAR_MOVES
from games.thread.talk import TYPED_MOVES


def register_from(module, registry, key, value):
    exec("registry[key] = value", {"__name__": module, "registry": registry, "key": key, "value": value})


def test_a_second_vote_is_refused_with_the_places_of_both():
    def vote(turn) -> None:
        pass

    first = definitions.ACTIONS["vote"]
    both = r"The action 'vote' is registered twice: by games\.proposals\.voting\.actions \(line \d+\) and by .*test_registry"
    with pytest.raises(DuplicateError, match=both):
        definitions.action()(vote)
    assert definitions.ACTIONS["vote"] is first


def test_a_second_setting_is_traced_to_its_declaration_and_not_to_its_class():
    with pytest.raises(DuplicateError, match=r"by games\.court\.settings .* and by .*test_registry"):
        Setting[int]("court.limit", int, "Another limit")
    assert SETTINGS["court.limit"].label != "Another limit"


def test_it_is_an_ordinary_mapping():
    pages = Registry("page")
    pages["a"] = "one"
    pages.update({"b": "two"}, c="three")
    pages |= {"d": "four"}
    assert pages.setdefault("a", "other") == "one"
    assert pages.pop("b") == "two"
    pages["b"] = "again"
    assert pages == {"a": "one", "b": "again", "c": "three", "d": "four"}
    assert (pages.get("e"), "e" in pages, len(pages)) == (None, False, 4)


def test_updating_refuses_a_duplicate_too():
    with pytest.raises(DuplicateError, match=r"'propose' .* games\.proposals\.navigation"):
        OWN_PAGES.update({"propose": "elsewhere"})


def test_values_come_by_order_then_by_package_and_then_as_they_were_registered():
    sizes = Registry("size", order=lambda size: size)
    register_from("elsewhere", sizes, "fourth", 2)
    register_from("games.rounds.one", sizes, "second", 2)
    register_from("games.rounds.one", sizes, "third", 2)
    register_from("games.engine.one", sizes, "last", 3)
    assert list(sizes) == ["second", "third", "fourth", "last"]
    register_from("scrabble.one", sizes, "first", 1)
    assert next(iter(sizes)) == "first"
    assert sizes.ties() == []
    register_from("games.rounds.other", sizes, "tied", 2)
    assert sizes.ties() == [{"games.rounds.one", "games.rounds.other"}]


@pytest.mark.parametrize(
    "registry", [CARDS, CHECKS, NEAR_MOVES, OFFERS, SECTIONS, TABS, TASK_KINDS, TYPED_MOVES], ids=lambda each: each.noun
)
def test_no_order_that_matters_is_left_to_the_names_of_files(registry):
    assert registry.ties() == []


def test_a_name_can_be_pinned_so_that_its_function_may_be_renamed(monkeypatch):
    monkeypatch.setattr(definitions, "ACTIONS", Registry("action"))
    monkeypatch.setattr(summaries, "SUMMARIES", Registry("summary"))
    monkeypatch.setattr(deadlines, "KINDS", Registry("deadline"))

    def renamed(turn) -> None:
        pass

    action = definitions.action(name="wave-flag")(renamed)
    summary = summaries.summary(name="the_flag")(renamed)
    deadline = deadlines.deadline(deadlines.Priority.PLAY, name="flag-falls")(renamed)
    assert dict(deadlines.KINDS) == {"flag-falls": deadline}
    assert dict(definitions.ACTIONS) == {"wave-flag": action}
    assert (action.title, action.inputs.__name__) == ("Wave flag", "WaveFlagInputSerializer")
    assert dict(summaries.SUMMARIES) == {"the_flag": summary}
