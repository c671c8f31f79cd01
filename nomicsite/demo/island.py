"""An island of plots, boats and shells. It is kept by hand, with a slip that is undone, until a script is voted in."""

import csv

from nomicsite.demo import island_chart
from nomicsite.demo.stage import KEEPER, Stage

PLAYERS = ("ada", "bob", "cy")
AXIS = {"start": 4, "min": 1, "max": 7}
SETTINGS = {
    "tracker.shells": {"title": "Shells", "start": 12, "min": 0, "open": True, "transferable": True},
    "tracker.x": {"title": "X", "open": True, "listed": False, **AXIS},
    "tracker.y": {"title": "Y", "open": True, "listed": False, **AXIS},
    "tracker.ally": {"title": "Ally", "type": "member", "open": True},
    "tracker.tide": {"title": "Tide", "of": "game", "type": "choice", "choices": ["low", "high"], "open": True},
    "kind.plot": {
        "title": "Plot",
        "open": True,
        "transferable": True,
        "fields": [
            {"name": "name", "type": "text"},
            {"name": "x", **AXIS},
            {"name": "y", **AXIS},
            {"name": "icon", "type": "text"},
            {"name": "colour", "type": "choice", "choices": ["green", "gold", "grey", "skyblue"]},
        ],
    },
    "kind.boat": {
        "title": "Boat",
        "open": True,
        "transferable": True,
        "fields": [
            {"name": "name", "type": "text"},
            {"name": "fish", "min": 0},
            {"name": "afloat", "type": "switch", "start": True},
            {"name": "moored_at", "type": "thing", "kind": "plot"},
        ],
    },
}
RULE = """Each member has shells, and stands on a square of the island. Once a day they may step to the next square.

A member may claim the plot on which they stand for 3 shells, or build a boat for 5.

Members keep all this by hand, and anyone may undo a mistake."""
ISLAND = """name,x,y,icon,colour
Palm Grove,3,2,🌴,green
North Beach,4,2,🐚,gold
Lookout,5,2,⛰️,grey
Old Wood,2,3,🌲,green
Meadow,3,3,🌾,green
The Spring,4,3,💧,skyblue
Quarry,5,3,🪨,grey
East Beach,6,3,🦀,gold
Harbour,2,4,⚓,skyblue
Orchard,3,4,🍋,green
The Camp,4,4,⛺,gold
Volcano,5,4,🌋,grey
Marsh,3,5,🐸,green
South Beach,4,5,🐢,gold
"""
FISHING_RULE = """A member may send a boat of theirs fishing. It is back in a day, with a die's roll of fish.

A member may call a feast. If nobody objects within two days, everyone gains 2 shells."""
FISHING = """@action("Go fishing", every="1 day")
def go_fishing(me, boat: one_of(Boat.all(owner=me))):
    after(days(1), come_home, boat)

def come_home(boat: Boat):
    boat.fish += roll("1d6")

@action("Call a feast", per="week")
def call_a_feast(me):
    ask("Shall we feast?", feast, objections=1, within=days(2))

def feast():
    for member in members:
        member.shells += 2
"""
HARBOUR = 9
ORCHARD = 10
QUARRY = 7


def play(stage: Stage) -> None:
    stage.found(
        "Example: The Island",
        "blank",
        days_ago=7.5,
        description="Plots, boats and shells, on a map that the players keep themselves.",
    )
    for who in PLAYERS:
        stage.do(who, "join")
    rule = {"kind": "enact", "title": "The island", "text": RULE, "settings": SETTINGS}
    number = stage.do("ada", "propose", title="Find an island", text="We need somewhere to stand.", changes=[rule])
    stage.do("bob", "vote", proposal=number["number"], choice="yes")
    stage.wait(days=3)
    stage.do(KEEPER, "import-things", kind="plot", text=ISLAND)
    chart = stage.upload("ada", island_chart.drawn(csv.DictReader(ISLAND.splitlines())))
    stage.do("ada", "say", text=f"I have charted it.\n\n![A chart of the island's fourteen plots](picture:{chart})")

    _claim(stage, "ada", ORCHARD, x=3, y=4)
    _claim(stage, "bob", QUARRY, x=5, y=3)
    _claim(stage, "cy", HARBOUR, x=2, y=4)
    stage.wait(days=1)
    boat = {"name": "The Gannet", "moored_at": HARBOUR}
    built = stage.do("cy", "make-thing", kind="boat", owner=stage.name("cy"), fields=boat, reason="Built under rule 2.")
    stage.do("cy", "update", tracker="shells", member=stage.name("cy"), amount=5, reason="For my boat.")
    stage.do("bob", "undo", post=stage.game.last_post, reason="A boat costs 5. It does not pay 5.")
    stage.do("cy", "update", tracker="shells", member=stage.name("cy"), amount=-5, reason="Quite right.")
    stage.do("ada", "update", tracker="ally", member=stage.name("ada"), value=stage.name("cy"), reason="Cy has a boat.")
    stage.do("bob", "update", tracker="tide", value="high", reason="It is evening.")

    rule = {
        "kind": "enact",
        "title": "Fishing and feasts",
        "text": FISHING_RULE,
        "settings": {"script.fishing": FISHING},
    }
    number = stage.do("cy", "propose", title="Let the clerk do it", text="My arms are tired.", changes=[rule])
    stage.do("ada", "vote", proposal=number["number"], choice="yes")
    stage.wait(days=3)
    stage.do("cy", "perform", name="go_fishing", inputs={"boat": built["number"]})
    stage.do("ada", "perform", name="call_a_feast")


def _claim(stage: Stage, who: str, plot: int, **square: int) -> None:
    name = stage.name(who)
    for axis, value in square.items():
        if value != AXIS["start"]:
            stage.do(who, "update", tracker=axis, member=name, value=value, reason="A step.")
    stage.do(who, "edit-thing", thing=plot, owner=name, reason="I claim it, under rule 2.")
    stage.do(who, "update", tracker="shells", member=name, amount=-3, reason="For my plot.")
