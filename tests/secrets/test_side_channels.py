"""Ways of learning a secret without reading it: by what is refused, previewed, counted or left unsaid."""

import json
import re

import pytest

from games.archive.exports.exporter import export
from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.presets.practice_copies import copy_for_practice
from tests.hiding.readers import download
from tests.table import Table

PLAYERS = ("ada", "bob", "cy")
SETTINGS = {
    "tracker.coins": {"start": 10, "min": 0},
    "tracker.cards": {"type": "thing", "kind": "role"},
    "kind.role": {
        "secret": True,
        "fields": [{"name": "wolf", "type": "switch"}, {"name": "howls"}, {"name": "diary", "type": "text"}],
    },
}
CASTING = """
@action("Cast the roles")
def cast(me, wolf: Member):
    for each in members:
        Role(owner=each, wolf=each == wolf)

def is_a_wolf(member: Member):
    return Role.first(owner=member).wolf
"""


def village(script="", settings=None, wolf="ada"):
    table = Table("blank", SETTINGS | {"script.village": CASTING + script} | (settings or {})).join(*PLAYERS)
    table.cy.does("perform", name="cast", inputs={"wolf": wolf})
    return table


def tried(table, script, settings=None):
    changes = [{"kind": "amend", "rule": "1", "settings": {"script.spy": script} | (settings or {})}]
    data = {"function": "spy", "member": "bob", "changes": changes}
    return table.bob.api.post(f"/api/v1/games/{table.slug}/scripts/try/", data, format="json").json()


BITING = """
@action("Bite")
def bite(me, victim: one_of([role.owner for role in Role.all(wolf=False)])):
    require(is_a_wolf(me), "Only a wolf can bite.")
    after(days(1), sicken, victim)

def sicken(victim: Member):
    victim.coins -= 1

@action("Cure")
def cure(me, patient: Member):
    cancel(sicken, patient)
"""


def test_choices_that_follow_from_a_secret_are_kept_from_whoever_is_refused(db):
    table = village(BITING)
    for victim in PLAYERS:
        assert table.bob.is_refused("perform", name="bite", inputs={"victim": victim}).code == "condition_not_met"
    page = table.bob.client.post(table.url("house/bite/"), {"name": "bite", "inputs.victim": "cy"}).content.decode()
    assert "Only a wolf can bite." in page
    assert "inputs.victim" not in page
    assert "not among the choices" in table.ada.errs("perform", name="bite", inputs={"victim": "ada"})["inputs.victim"]


def test_a_sealed_timer_cannot_be_found_by_trying_to_cancel_it(db):
    table = village(BITING)
    table.ada.does("perform", name="bite", inputs={"victim": "cy"})
    trials = [tried(table, f'def spy():\n    cancel(sicken, member("{name}"))') for name in ("bob", "cy")]
    assert (
        trials[0] == trials[1] == {"changes": ["This leaves out any timer whose values are sealed."], "refusal": None}
    )
    assert "timer cancelled" not in table.bob.sees("house/cure/?inputs.patient=cy")
    table.bob.does("perform", name="cure", inputs={"patient": "cy"})
    assert "1 timer cancelled" in table.said()


def test_the_read_back_marks_a_comparison_with_a_secret_thing(db):
    script = '@action("Guess")\ndef guess(me, role: Role, other: Member):\n    require(role != other.cards)'
    assert "This could give a secret away" in village(script).bob.sees("house/guess/")


@pytest.mark.parametrize("retyped", [{}, {"type": "text"}, {"type": "thing", "kind": "hat"}])
def test_a_reference_cannot_be_read_by_trying_it_as_another_type(db, retyped):
    script = '@action("Show")\ndef show(me):\n    me.cards = Role.first(owner=me)\n    Hat(on=me.cards)'
    hat = {"fields": [{"name": "on", "type": "thing", "kind": "role"}]}
    spy = 'def spy():\n    say(f"{[each.cards for each in members]} {Hat.first().on}")'
    settings = {"tracker.cards": retyped, "kind.hat": {"fields": [{"name": "on", **retyped}]}}
    trials = []
    for who in ("ada", "bob"):
        table = village(script, {"kind.hat": hat})
        table[who].does("perform", name="show")
        trials.append(tried(table, spy, settings))
    assert "The clerk says" in trials[0]["changes"][-1]
    assert trials[0] == trials[1]


def as_a_bystander_reads(table):
    """Less the digests and hashes, which are salted, and so differ in any two games."""
    text = json.dumps([table.read("posts/"), json.loads(download(table))], sort_keys=True, indent=1)
    return re.sub("[0-9a-f]{32,64}", "", text).replace(table.slug, "").splitlines()


@pytest.mark.parametrize(
    "body",
    [
        "require(is_a_wolf(member))\n    Role.first(owner=member).howls += 1",
        "if is_a_wolf(member):\n        Role.first(owner=member).diary = text",
    ],
)
def test_a_post_does_not_show_how_far_its_trigger_got(db, body):
    script = f'@when("member said")\ndef listen(member, text):\n    {body}'
    tables = [village(script, wolf=wolf) for wolf in ("ada", "bob")]
    for table in tables:
        table.ada.does("say", text="What a moon!")
    assert tables[0].ada.reads("things/")["results"][0]["fields"] != {"wolf": True, "howls": 0, "diary": ""}
    assert as_a_bystander_reads(tables[0]) == as_a_bystander_reads(tables[1])


def test_no_download_or_copy_says_how_many_steps_a_script_took(db):
    script = '@every("1 day")\ndef night():\n    if is_a_wolf(members[0]):\n        total = sum(range(500))'
    tables = [village(script, wolf=wolf) for wolf in ("ada", "bob")]
    for table in tables:
        table.wait(days=1)
    assert as_a_bystander_reads(tables[0]) == as_a_bystander_reads(tables[1])
    copies = [copy_for_practice(table.game, table.keeper.caller, {}) for table in tables]
    first, second = (export(copy, secrets=True)["sections"]["scripts"] for copy in copies)
    assert first == second


def test_a_rehearsal_foretells_no_win_that_hangs_on_a_secret(db):
    table = village(settings={"tracker.coins": {"start": 10, "open": True}})
    table.amend({"victory.when": "coins > 10 and is_a_wolf(me)"})
    update = {"tracker": "coins", "member": "ada", "amount": 1, "reason": "Found"}
    assert len(door.rehearse(table.row, table.bob.caller, ACTIONS["update"], update)) == 1
    table.bob.does("update", **update)
    assert "ada wins the game" in table.said()


def test_a_declared_action_that_reads_a_secret_has_no_preview_and_names_no_amount(db):
    toll = {"title": "Pay the toll", "effects": [{"tracker": "coins", "add": "-20 - 7 * is_a_wolf(members[0])"}]}
    table = village(settings={"action.toll": toll})
    assert "cannot be shown beforehand" in table.bob.sees("house/toll/")
    assert table.bob.is_refused("perform", name="toll").detail.startswith("This would change your coins in a way")
