"""Ballots that use all that can happen in a close, each just before it closes, and all that a close leaves behind."""

from games.engine.record import facts
from games.proposals.models import Ballot, Change
from games.rulebook.models import Revision
from tests.berserkers import berserker
from tests.changes import amend, enact, renumber, repeal, replace
from tests.table import Table

TRIGGERS = """
@when("proposal adopted")
def cheer(proposal):
    proposal.author.coins += roll("1d6")
    say(f"Hurrah for {proposal.title}!")

@when("proposal defeated")
def boo(proposal):
    game.pot += 1

@when("points changed")
def tithe(member, before, after):
    member.coins += after - before

@when("game won")
def toast(member):
    say(f"A toast to {member}.")

@when("turn ended")
def sweep():
    game.pot += 100

def feast(host: Member):
    host.coins += 5
"""
WEEKLY = {
    "proposals.schedule": "weekly",
    "proposals.period": "P7D",
    "tracker.points": {"resets": True},
    "tracker.coins": {},
    "tracker.pot": {"of": "game"},
    "tracker.motto": {"type": "text"},
    "kind.crop": {"fields": [{"name": "ripe", "type": "switch"}]},
    "scoring.adopted": "yes",
    "scoring.opposed": "2",
    "scoring.defeated": "-1",
}
VOTERS = ("ada", "bob", "cy")


def everywhere(old, new):
    return {"kind": "replace_everywhere", "old": old, "new": new}


def run(script):
    return {"kind": "run", "script": script}


def with_rules(settings):
    table = Table("blank", WEEKLY | settings).join(*VOTERS)
    rules = [enact(str(number), f"Red hats are worn on day {number}.") for number in range(50, 54)]
    table.keeper.does("correct-rules", changes=rules, reason="To begin with.")
    return table


def voted_on(table, *, failing=(), unvoted=(), opens=7):
    table.wait_until(opens)
    numbers = [each.number for each in table.game.proposals.filter(status="open") if each.number not in unvoted]
    table.ada.does("vote-on-ballot", votes=dict.fromkeys(map(str, numbers), "yes"))
    table.bob.does("vote-on-ballot", votes={str(each): "no" if each in failing else "yes" for each in numbers})
    table.cy.does(
        "vote-on-ballot", votes={str(each): "no" if each % 2 or each in failing else "yes" for each in numbers}
    )
    table.keeper.does("load-dice", rolls=[1, 2, 3, 4, 5, 6] * 10)
    return table


def of_rules():
    table = with_rules({"proposals.secret_ballots": True, "proposals.quorum": "ballots > 1"})
    table.ada.proposes(everywhere("Red", "Blue"))
    table.bob.proposes(replace("50", "Red", "Green"))
    lost = table.cy.proposes(everywhere("hats", "caps"))
    table.ada.proposes(renumber("51", "60"), enact("51", "Shoes are worn."), amend("60", title="Moved"))
    maker = table.bob.proposes(enact(None, "Gloves are worn."))
    table.cy.proposes(repeal("52"), depends_on=[lost])
    waiter = table.ada.proposes(replace("53", "worn", "borne"), depends_on=[maker])
    table.bob.proposes(replace("53", "day", "night"), depends_on=[waiter])
    unvoted = table.cy.proposes(repeal("53"))
    for word in ("hats", "are", "on"):
        table.ada.proposes(everywhere(word, f"{word} {word}"))
    return voted_on(table, failing=[lost], unvoted=[unvoted])


def of_scripts():
    table = with_rules({"script.triggers": TRIGGERS, "victory.when": "points >= 12"})
    table.ada.proposes(run('proposal.author.motto = proposal.title + "!"\nCrop(owner=proposal.author)'))
    lost = table.bob.proposes(run("game.pot += 1000"))
    table.cy.proposes(run("say(proposal.author.motto)\nfor each in members:\n    say(each.motto)"))
    table.ada.proposes(run('ask("A feast?", feast, proposal.author)'))
    table.bob.proposes({"kind": "adjust", "member": "cy", "tracker": "points", "amount": 7})
    table.cy.proposes({"kind": "victory", "member": "bob"})
    for _ in range(11):
        table.ada.proposes(run('for each in members:\n    each.points += roll("1d6")'))
    return voted_on(table, failing=[lost])


def that_enacts_the_first_trigger():
    table = with_rules({})
    for player in VOTERS * 2:
        table[player].proposes({"kind": "adjust", "member": player, "tracker": "points", "amount": 3})
    table.ada.proposes(enact(settings={"script.triggers": TRIGGERS}))
    table.bob.proposes(enact(settings={"tracker.hats": {"start": 2}}))
    return voted_on(table)


def whose_formulas_read_the_other_proposals():
    still_open = 'len([each for each in Proposal.all() if each.status == "open"])'
    table = with_rules(
        {
            "scoring.adopted": still_open,
            "scoring.defeated": "[1, 2][number]",
            "proposals.passes_when": f"yes > no and {still_open} == 12",
            "proposals.strength": "1 + me.points",
            "proposals.closes_early_when": "ballots == members and hours_open >= 24",
        }
    )
    for player in VOTERS * 4:
        table[player].proposes()
    return voted_on(table, failing=[8])


def that_changes_the_schedule(schedule):
    table = with_rules({"proposals.authors_vote_assumed": True})
    table.ada.proposes(everywhere("Red", "Blue"))
    table.bob.proposes(amend("1", settings={"proposals.schedule": schedule}))
    table.cy.proposes(everywhere("hats", "caps"))
    voted_on(table)
    table.ada.proposes(), table.bob.proposes()
    return table


def that_a_keeper_declares():
    table = with_rules({"proposals.resolution": "manual", "proposals.secret_ballots": True})
    for player in VOTERS * 2:
        table[player].proposes(everywhere("Red", player))
    return voted_on(table)


def of_a_berserkers_turn():
    table = berserker(3)
    for place, player in enumerate(VOTERS * 3):
        table[player].proposes(enact(text=f"Custom {place}."), shared_with=[VOTERS[(place + 1) % 3]])
    table.ada.proposes(amend("206", settings={"scoring.defeated": "-3"}))
    return voted_on(table, failing=[303], unvoted=[305], opens=8)


BALLOTS = {
    "rules": of_rules,
    "scripts": of_scripts,
    "first trigger": that_enacts_the_first_trigger,
    "formulas": whose_formulas_read_the_other_proposals,
    "to rolling": lambda: that_changes_the_schedule("rolling"),
    "to a queue": lambda: that_changes_the_schedule("queue"),
    "to no schedule": lambda: that_changes_the_schedule(None),
    "manual": that_a_keeper_declares,
    "berserker": of_a_berserkers_turn,
}


def close(table):
    table.keeper.does("advance-clock", to=table.game.deadlines.get(kind="ballot-closes").at.isoformat())


def _rows(rows, columns):
    return list(rows.order_by("pk").values_list(*columns.split()))


def all_that_it_left(table):
    """Without keys, salts, seeds and addresses, which differ from one game to another."""
    game = table.game
    stated = [
        {name: value for name, value in post.facts.items() if name != facts.SEALED_ROWS}
        for post in game.posts.order_by("number")
    ]
    return {
        "posts": _rows(
            game.posts, "number at author__name action headline text notes input result badge sealed changed_by about"
        ),
        "facts": stated,
        "draws": _rows(game.draws, "number post purpose picked"),
        "entries": _rows(game.entries, "post member__name tracker millionths words rule reason"),
        "rules": _rows(game.rules, "number title text settings in_force revision unconfirmed"),
        "history": _rows(Revision.objects.filter(rule__game=game), "post number event text"),
        "proposals": _rows(
            game.proposals,
            "number status hold on_ballot opened_post closes_at stored_terms sealed_posts final_tally counted_as decided_post awards",
        ),
        "changes": _rows(
            Change.objects.filter(proposal__game=game), "status problem effects settled_post rule__number"
        ),
        "ballots": _rows(
            Ballot.objects.filter(proposal__game=game), "proposal__number member__name choice post millionths"
        ),
        "results": _rows(game.closed_ballots, "number name post closed_at results"),
        "things": _rows(game.thing_versions, "number post owner__name fields"),
        "wins": _rows(game.wins, "post member__name still_met"),
        "dues": sorted(_rows(game.dues, "kind subject member__name label excused since until"), key=str),
        "deadlines": sorted(_rows(game.deadlines, "kind subject label at sequence failed_post")),
        "summaries": game.summaries,
    }
