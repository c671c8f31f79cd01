"""Members who never call on their keeper can settle all that would otherwise wait for one."""

import random

import pytest

from games.panel.keeper_tasks import tasks_in
from tests.changes import amend, enact, repeal, replace
from tests.filling import Form
from tests.table import Table

pytestmark = pytest.mark.django_db

PLAYERS = ("ada", "bob", "cy")
SHOP = 'PRICE = 2\n\n@action("Buy a hat", every="1 days")\ndef buy(me):\n    me.coins -= PRICE\n    me.hats += 1\n'
SETTINGS = {"tracker.coins": {"start": 10}, "tracker.hats": {}, "script.shop": SHOP}
HATS = enact("20", "A hat costs 2 coins. Hats are red.", "Hats", settings=SETTINGS)


def keepers_tasks(table):
    return [task.words for task in tasks_in([table.row.pk])]


def adopt_all_that_is_open(table):
    for proposal in table.game.proposals.filter(status="open"):
        table.vote(proposal.number, yes=PLAYERS)
    table.wait(days=7)


def settle_by_vote(table, chance):
    """By the links on the proposals' and the rule's pages, each of which opens the editor."""
    links = []
    for proposal in table.game.proposals.filter(changes__status="needs_keeper").distinct():
        for change in proposal.changes.filter(status="needs_keeper"):
            again = "&again=yes" if change.asked["kind"] == "amend" and not change.asked.get("edits") else ""
            links.append(f"waiting={proposal.number}&change={change.position}{chance.choice([again, ''])}")
    if not links and table.read("rules/20/")["unconfirmed"]:
        links.append("confirm=20")
    for link in links:
        Form(table.bob.client, table.url(f"proposals/new/?{link}")).press("send")
    adopt_all_that_is_open(table)


def with_a_line(script, starting, line):
    return "\n".join(line if each.startswith(starting) else each for each in script.splitlines())


def careful_changes(table, number):
    rule = table.read("rules/20/")
    script = rule["settings"]["script.shop"]
    button = f'@action("Buy a hat", every="{number} days")'
    return [
        amend("20", settings={"script.shop": with_a_line(script, "PRICE", f"PRICE = {number}")}),
        amend("20", settings={"script.shop": with_a_line(script, "@action", button)}),
        amend("20", settings={"tracker.coins": rule["settings"]["tracker.coins"] | {"start": number}}),
        amend("20", edits=[{"op": "append", "text": f"Hats of size {number} are rare."}], settings_fit=True),
    ]


@pytest.mark.slow
def test_months_of_amendments_that_pass_together_leave_a_keeper_nothing():
    table = Table("agoran").join(*PLAYERS)
    table.ada.proposes(HATS)
    adopt_all_that_is_open(table)
    for week in range(3, 16):
        for change in careful_changes(table, week):
            table[PLAYERS[week % 3]].proposes(change)
        adopt_all_that_is_open(table)
        assert keepers_tasks(table) == []
    script = table.read("rules/20/")["settings"]["script.shop"]
    assert "PRICE = 15" in script
    assert 'every="15 days"' in script


@pytest.mark.slow
def test_whatever_comes_to_wait_is_cleared_by_votes():
    chance = random.Random(1)
    table = Table("agoran").join(*PLAYERS)
    table.ada.proposes(HATS)
    adopt_all_that_is_open(table)
    for month in range(2):
        colour = table.read("rules/20/")["text"].partition("Hats are ")[2].partition(".")[0]
        table.ada.proposes(enact(f"3{month}"))
        adopt_all_that_is_open(table)
        changes = [
            *careful_changes(table, 10 * month + 3)[:2],
            *careful_changes(table, 10 * month + 4)[:2],
            *(replace("20", colour, f"{shade}{month}") for shade in ("pink", "teal")),
            repeal(f"3{month}"),
            amend(f"3{month}", text="Other words."),
            {"kind": "by_hand", "text": "Bring cake."},
            {"kind": "run", "script": "members[9].coins += 1"},
        ]
        for change in chance.sample(changes, len(changes)):
            table.ada.proposes(change)
        adopt_all_that_is_open(table)
        assert len(keepers_tasks(table)) >= 5
        settle_by_vote(table, chance)
        settle_by_vote(table, chance)
        assert keepers_tasks(table) == []
        assert not table.read("rules/20/")["unconfirmed"]
    assert not table.game.posts.filter(badge="correction").exists()
