import os
from random import Random

import pytest

from games.engine.errors import DoorError
from tests.lengths import length
from tests.state.island import WHY, Island

NAMES = ("ada", "bob", "cy")


def test_an_amount_is_taken_back_whatever_has_been_added_since(island):
    slip = island.update("coins", amount=5)
    island.update("coins", amount=-2)
    island.undo(slip)
    assert island.value("coins") == 8


def test_a_value_that_has_changed_since_is_not_put_back(island):
    first = island.update("motto", value="Onward")
    second = island.update("motto", value="Upward")
    assert f"most lately in post {second}" in island.bob.is_refused("undo", post=first, reason=WHY).detail
    island.undo(second)
    island.undo(first)
    assert island.value("motto") == ""


def test_no_post_is_undone_twice_but_an_undo_can_be(island):
    slip = island.update("coins", amount=5)
    undoing = island.undo(slip)
    assert island.cy.is_refused("undo", post=slip, reason=WHY).code == "undone_already"
    island.undo(undoing, by="ada")
    assert island.value("coins") == 15


def test_undoing_an_edit_leaves_what_others_changed_since(island):
    plot = island.plot()
    slip = island.by_hand("ada", "edit-thing", thing=plot, fields={"crop": "rye"})
    island.by_hand("cy", "edit-thing", thing=plot, fields={"ripe": True})
    island.undo(slip)
    fields = island.thing(plot)["fields"]
    assert (fields["crop"], fields["ripe"]) == ("wheat", True)


def test_a_thing_that_is_brought_back_is_referred_to_again(island):
    island.update("home", value=island.plot())
    island.undo(island.by_hand("cy", "destroy-thing", thing=1))
    assert island.value("home") == 1


def test_a_gift_is_not_a_change_by_hand(island):
    island.ada.does("give-thing", thing=island.plot(), to="bob")
    assert island.cy.is_refused("undo", post=island.game.last_post, reason=WHY).code == "not_by_hand"


def random_change(random, things):
    thing = random.choice(things or [None])
    name = random.choice([*NAMES, None])
    word = random.choice(["oar", "net", "sail", ""])
    values = {"coins": random.randrange(20), "motto": word, "bag": [word or "rope"], "ally": name, "home": thing}
    fields = {"name": word, "x": random.randint(1, 3), "ripe": random.random() < 0.5, "drains_to": thing}
    some_fields = dict(random.sample(sorted(fields.items()), 2))
    tracker = random.choice(sorted(values))
    changes = [
        ("update", {"tracker": tracker, "member": random.choice(NAMES), "value": values[tracker]}),
        ("update", {"tracker": "coins", "member": random.choice(NAMES), "amount": random.randint(-6, 6)}),
        ("make-thing", {"kind": "plot", "owner": name, "fields": some_fields}),
        ("edit-thing", {"thing": random.choice(things or [None]), "fields": some_fields}),
        ("edit-thing", {"thing": thing, "owner": name}),
        ("destroy-thing", {"thing": thing}),
    ]
    return random.choices(changes, weights=(4, 2, 3, 2, 2, 1))[0]


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("run", range(length(2, 40)))
def test_any_run_of_changes_can_be_undone_and_read_as_it_stood(db, run):
    random = Random(f"{os.environ.get('NOMICSITE_SEED', '0')} {run}")
    island = Island()
    states = {island.game.last_post: island.state()}
    # Each post that changed something, with the state before it.
    changes = []
    while len(changes) < 20:
        before = states[max(states)]
        action, data = random_change(random, [thing["number"] for thing in before["things"]])
        if changes and random.random() < 0.2:
            action, data = "undo", {"post": random.choice(changes)[0]}
        try:
            post = island.by_hand(random.choice(NAMES), action, **data)
        except DoorError:
            continue
        states[post] = island.state()
        if island.game.entries.filter(post=post).exists() or island.game.thing_versions.filter(post=post).exists():
            changes.append((post, before))

    # A post that was undone cannot be undone again, so the last undoing of its undoing is undone in its place.
    for post, before in reversed(changes):
        while later := island.game.hand_changes.filter(undoes=post).first():
            post = later.post
        island.undo(post)
        assert island.state() == before
    for post, state in states.items():
        assert island.state(f"?as_of={post}") == state
