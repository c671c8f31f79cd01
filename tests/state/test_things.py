import json

import pytest

from games.archive.exports.exporter import as_file
from games.archive.exports.verification import InvalidExport, parsed, verify
from games.engine import limits
from games.engine.actions.game_lock import locked
from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.presets.imports import import_for_accounts
from games.state.store import things_of
from tests.state.island import PLOT, WHY, Island


def test_a_new_thing_has_the_starting_value_of_each_field_left_out(island):
    assert island.thing(island.plot(name="Meadow", x=3)) == {
        "number": 1,
        "kind": "plot",
        "title": "Meadow",
        "owner": "ada",
        "fields": {"name": "Meadow", "x": 3, "y": 1, "crop": "wheat", "ripe": False, "drains_to": None},
        "destroyed": False,
        "secret": False,
    }


def test_numbers_run_across_kinds_and_are_never_reused(island):
    island.by_hand("ada", "destroy-thing", thing=island.plot())
    assert island.keeper.does("make-thing", kind="crown", reason=WHY) == {"number": 2}
    assert [thing["number"] for thing in island.read("things/")["results"]] == [2]


def test_each_field_that_does_not_fit_has_its_own_message(island):
    errors = island.ada.errs("make-thing", kind="plot", fields={"x": 41, "crop": "oats", "size": 1}, reason=WHY)
    assert errors.keys() == {"fields.x", "fields.crop", "fields.size"}


def test_what_referred_to_a_destroyed_thing_is_none(island):
    pond = island.plot()
    field = island.plot(drains_to=pond)
    island.update("home", value=pond)
    island.by_hand("bob", "destroy-thing", thing=pond)
    assert (island.value("home"), island.thing(field)["fields"]["drains_to"]) == (None, None)


def test_only_its_owner_gives_a_thing_and_only_if_its_kind_is_transferable(island):
    plot = island.plot()
    crown = island.keeper.does("make-thing", kind="crown", owner="ada", reason=WHY)["number"]
    assert island.bob.is_refused("give-thing", thing=plot, to="cy").code == "not_yours"
    assert island.ada.is_refused("give-thing", thing=crown, to="cy").code == "not_transferable"
    island.ada.does("give-thing", thing=plot, to="cy")
    assert {kind["name"]: kind["held"] for kind in island.state()["kinds"]} == {"crown": {"ada": 1}, "plot": {"cy": 1}}


def test_a_field_that_is_removed_comes_back_with_its_values_and_a_new_one_starts(island):
    plot = island.plot(crop="rye")
    island.amend({"kind.plot": PLOT | {"fields": [{"name": "size", "start": 4}]}})
    assert island.thing(plot)["fields"] == {"size": 4}
    island.amend({"kind.plot": PLOT})
    assert island.thing(plot)["fields"]["crop"] == "rye"


def test_a_repealed_kinds_things_can_still_be_read(db):
    island = Island()
    plot = island.plot(name="Meadow")
    island.amend({key: None for key in island.game.settings.stored if key.startswith(("kind.", "tracker."))})
    assert island.game.summaries["repealed_things"] == {"exist": True}
    assert "Meadow" in island.bob.sees("state/")
    assert island.bob.is_refused("edit-thing", thing=plot, owner="bob", reason=WHY).code == "not_open"


def test_a_leaver_keeps_their_things(island):
    plot = island.plot("cy")
    island.cy.does("resign")
    assert island.thing(plot)["owner"] == "cy"


def test_a_game_has_only_so_many_things(island, monkeypatch):
    monkeypatch.setattr(limits, "THINGS", 1)
    island.plot()
    assert island.ada.is_refused("make-thing", kind="plot", reason=WHY).code == "too_many_things"


def test_a_search_finds_a_thing_by_its_present_words(island):
    plot = island.plot(name="Heron marsh")
    island.by_hand("bob", "edit-thing", thing=plot, fields={"name": "Otter holt"})

    def kinds_found(word):
        return [hit["kind"] for hit in island.read(f"search/?q={word}")["results"]]

    assert "thing" in kinds_found("otter")
    assert "thing" not in kinds_found("heron")


def test_a_keeper_brings_in_a_spreadsheet_of_things(island):
    text = "Name;Owner;X;Ripe\r\nMeadow;Bob;3;yes\r\nMarsh;;4;no\r\n"
    assert island.keeper.does("import-things", kind="plot", text=text)["numbers"] == [1, 2]
    meadow, marsh = island.state()["things"]
    assert (meadow["owner"], meadow["fields"]["ripe"], marsh["owner"], marsh["fields"]["x"]) == ("bob", True, None, 4)


def test_the_fence_round_a_pasted_table_is_no_thing(island):
    island.keeper.does("import-things", kind="plot", text="```csv\nname\nMeadow\n```\n")
    assert len(island.state()["things"]) == 1


def test_a_row_that_does_not_fit_is_named_and_none_is_brought_in(island):
    errors = island.keeper.errs("import-things", kind="plot", text="name,x\nMeadow,3\nMarsh,99")
    assert errors == {"text": "Line 3, x: This cannot be above 40."}


@pytest.fixture
def played(island):
    island.update("home", value=island.plot(name="Meadow"))
    island.undo(island.by_hand("cy", "edit-thing", thing=1, owner="cy", fields={"ripe": True}))
    island.update("dawn", None, value="2031-03-04T06:00:00Z")
    island.update("ally", value="bob")
    return island


def test_an_export_verifies_and_opens_with_the_same_state(played):
    file = parsed(as_file(played.game, secrets=True).encode())
    assert verify(file).last_hash == played.game.last_hash
    assert Island.of(import_for_accounts(file, "moved").slug).state() == played.state()


@pytest.mark.parametrize(
    ("table", "column", "forged"),
    [("things", "owner", "bob"), ("things", "replaced_post", None), ("hand_changes", "is_correction", True)],
)
def test_a_forged_row_does_not_verify(played, table, column, forged):
    file = json.loads(as_file(played.game, secrets=True))
    file["sections"]["state"][table][0][column] = forged
    with pytest.raises(InvalidExport):
        verify(parsed(json.dumps(file).encode()))


def test_a_practice_copy_has_the_things_and_changes_them_alone(played):
    response = played.keeper.api.post(f"/api/v1/games/{played.slug}/copies/")
    copy = Island.of(response.json()["slug"])
    assert copy.state() == played.state()
    copy.by_hand("ada", "destroy-thing", thing=1)
    assert (len(copy.state()["things"]), len(played.state()["things"])) == (0, 1)


def test_each_thing_that_a_turn_makes_takes_the_room_of_one_and_names_its_rule(island, monkeypatch):
    monkeypatch.setattr(limits, "THINGS", 2)
    with locked(island.game.pk) as game:
        turn = Turn(game, game.now(), cause="test")
        turn.announce("A test.")
        made = [things_of(turn).make("crown", None, {}, "1", WHY) for _ in range(2)]
        with pytest.raises(Refusal, match="2 things at the most"):
            things_of(turn).make("crown", None, {}, "1", WHY)
    assert [thing.rule for thing in made] == ["1", "1"]


def test_a_thing_that_is_made_by_hand_can_win_the_game_at_once(db):
    island = Island({"victory.when": "len(Plot.all(owner=me)) >= 2", "tracker.coins": {"resets": False}})
    island.plot()
    assert not island.game.wins.exists()
    island.plot()
    assert [win.member.name for win in island.game.wins.all()] == ["ada"]
