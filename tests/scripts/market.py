"""A game full of timers, motions and triggers."""

from tests.language.farm import FARM
from tests.table import Table

SCRIPT = """
@action("Plant")
def plant(me):
    me.coins -= 1
    after(days(2), ripen, Crop(owner=me))

def ripen(crop: Crop):
    crop.ripe = True
    ask("A feast?", feast, crop.owner, objections=1, within=hours(30))

def feast(host: Member):
    host.coins += roll("1d6")
    after(hours(7), ripen, Crop(owner=host))

@every("day 07:00")
def dawn():
    game.pot += len(Crop.all(ripe=True))

@when("coins changed")
def tithe(member, before, after):
    member.points += after - before

@action("Beg")
def beg(me, plea: Text):
    ask(plea, feast, me)
    say(f"{me} cries {plea}")
"""


def market_with(script=SCRIPT, **asked):
    return Table("blank", FARM | {"script.market": script}, **asked).join("ada", "bob")


def perform(player, name, **inputs):
    return player.does("perform", name=name, inputs=inputs)


def state(table):
    things = [(each["number"], each["owner"], each["fields"]) for each in table.read("things/")["results"]]
    motions = [(each["number"], each["status"], each["closes_at"]) for each in table.read("motions/")["results"]]
    deadlines = sorted(table.game.deadlines.values_list("kind", "subject", "at"))
    return table.read("scores/"), things, motions, deadlines
