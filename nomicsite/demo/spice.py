"""A small trading game that is made only of rules and their scripts: a board, a secret deck, and sales that may be bluffs."""

from typing import Any

from nomicsite.demo.stage import Stage

PLAYERS = ("ada", "bob", "cy")
AXIS = {"start": 3, "min": 1, "max": 5}
SPICES = ["Pepper", "Ginger", "Saffron", "Vanilla"]

SEA_RULE = """The sea is five squares by five. Each member's ship starts at Home Port, in the middle.

Three times a day, a member may sail to the next square. Nobody can sail onto a reef or off the chart."""
SEA = """@action("Sail", per="day", times=3)
def sail(me, heading: one_of(["north", "east", "south", "west"])):
    x = me.x
    y = me.y
    if heading == "north":
        y -= 1
    elif heading == "east":
        x += 1
    elif heading == "south":
        y += 1
    else:
        x -= 1
    require(1 <= x <= 5 and 1 <= y <= 5, "That is off the chart.")
    require(not Place.first(x=x, y=y, name="Reef"), "There is a reef in the way.")
    me.x = x
    me.y = y
"""
CHART = """Place(name="Home Port", x=3, y=3, icon="⚓", colour="skyblue")
Place(name="Pepper Market", x=1, y=2, icon="🌶️", colour="salmon", wants="Pepper")
Place(name="Ginger Market", x=4, y=1, icon="🍪", colour="tan", wants="Ginger")
Place(name="Saffron Market", x=5, y=4, icon="🌼", colour="gold", wants="Saffron")
Place(name="Vanilla Market", x=2, y=5, icon="🍦", colour="plum", wants="Vanilla")
for square in [[2, 2], [4, 2], [4, 4], [2, 4]]:
    Place(name="Reef", x=square[0], y=square[1], icon="🪨", colour="grey")
"""

CRATE_RULE = """The warehouse holds a shuffled deck of crates, four of each spice, and is refilled when it is empty.

Only its owner knows what is in a crate.

At Home Port, a member who has fewer than three crates may buy the top one for 2 coins. One who has no crate and cannot pay that gives what they have.

A market pays 7 coins for the spice that it wants, and 1 for any other.

Every three days the clerk draws a spice to be the craze, for which its market pays 12.

Whoever reaches 30 coins wins."""
CRATE = """SPICES = {"Pepper": "🌶️", "Ginger": "🍪", "Saffron": "🌼", "Vanilla": "🍦"}

@action("Buy a crate")
def buy(me):
    require(Place.first(x=me.x, y=me.y, name="Home Port"), "Crates are bought at Home Port.")
    require(len(Crate.all(owner=me)) < 3, "Your hold is full.")
    me.coins -= 2 if Crate.all(owner=me) else min(2, me.coins)
    if not Crate.all(owner=None):
        for spice in shuffle([spice for spice in SPICES for copy in range(4)]):
            Crate(name=spice, icon=SPICES[spice])
    Crate.first(owner=None).owner = me

@action("Sell at the market")
def sell(me, crate: one_of(Crate.all(owner=me))):
    require(any(place.wants for place in Place.all(x=me.x, y=me.y)), "There is no market here.")
    market = Place.first(x=me.x, y=me.y)
    if crate.name != market.wants:
        me.coins += 1
    elif crate.name == game.craze:
        me.coins += 12
    else:
        me.coins += 7
    destroy(crate)

@every("3 days")
def start_a_craze():
    game.craze = pick(SPICES.keys())
    say(f"{game.craze} is all the rage.")
"""

TRADE_RULE = """A member may offer a crate to another, at any price, and must say what spice it is. They need not tell the truth.

The buyer has a day to agree, and must have room for it."""
TRADE = """@action("Offer a crate")
def offer(me, crate: one_of(Crate.all(owner=me)), buyer: one_of(others(me)), claim: one_of(SPICES), price: Whole):
    question = f"{me} offers you a crate for {price} coins, and says that it is {claim}. Will you buy it?"
    ask(question, hand_over, me, crate, buyer, price, among=[buyer], within=days(1))

def hand_over(seller: Member, crate: Crate, buyer: Member, price: Whole):
    require(crate.owner == seller, "The seller no longer has it.")
    require(len(Crate.all(owner=buyer)) < 3, "The buyer's hold is full.")
    buyer.coins -= price
    seller.coins += price
    crate.owner = buyer
"""

PLACE = {
    "title": "Place",
    "fields": [
        {"name": "name", "type": "text"},
        {"name": "x", **AXIS},
        {"name": "y", **AXIS},
        {"name": "icon", "type": "text"},
        {"name": "colour", "type": "text"},
        {"name": "wants", "type": "text"},
    ],
}
CRATE_KIND = {
    "title": "Crate",
    "secret": True,
    "fields": [{"name": "name", "type": "choice", "choices": SPICES}, {"name": "icon", "type": "text"}],
}
SEA_SETTINGS = {
    "tracker.x": {"title": "X", "listed": False, **AXIS},
    "tracker.y": {"title": "Y", "listed": False, **AXIS},
    "kind.place": PLACE,
    "script.sea": SEA,
}
CRATE_SETTINGS = {
    "tracker.coins": {"title": "Coins", "start": 10, "min": 0, "resets": True},
    "tracker.craze": {"title": "Craze", "of": "game", "type": "choice", "choices": SPICES},
    "kind.crate": CRATE_KIND,
    "script.crate": CRATE,
    "victory.when": "coins >= 30",
}
CHANGES = [
    {"kind": "enact", "title": "The sea", "text": SEA_RULE, "settings": SEA_SETTINGS},
    {"kind": "enact", "title": "Crates", "text": CRATE_RULE, "settings": CRATE_SETTINGS},
    {"kind": "enact", "title": "Trade", "text": TRADE_RULE, "settings": {"script.trade": TRADE}},
    {"kind": "run", "script": CHART},
]


def play(stage: Stage) -> None:
    stage.found(
        "Example: The Spice Run",
        "blank",
        days_ago=4.2,
        description="A trading game whose rules are scripts, which the clerk runs.",
    )
    for who in PLAYERS:
        stage.do(who, "join")
    number = stage.do("ada", "propose", title="Put to sea", text="A whole game, in three rules.", changes=CHANGES)
    stage.do("bob", "vote", proposal=number["number"], choice="yes")
    stage.wait(days=3)

    for who in ("ada", "ada", "bob", "bob", "bob", "cy", "cy", "cy"):
        _use(stage, who, "buy")
    _use(stage, "cy", "offer", crate=_a_crate(stage, "cy"), buyer=stage.name("ada"), claim="Saffron", price=3)
    stage.do("ada", "say", text="If that is not saffron, I shall propose a court.")
    stage.do("ada", "answer", motion=1, choice="yes")
    for heading in ("west", "west", "north"):
        _use(stage, "bob", "sail", heading=heading)
    _use(stage, "bob", "sell", crate=_a_crate(stage, "bob"))
    stage.wait(days=1)

    for heading in ("east", "east"):
        _use(stage, "ada", "sail", heading=heading)
    _use(stage, "bob", "offer", crate=_a_crate(stage, "bob"), buyer=stage.name("cy"), claim="Ginger", price=4)


def _use(stage: Stage, who: str, name: str, **inputs: Any) -> None:
    stage.do(who, "perform", name=name, inputs=inputs)


def _a_crate(stage: Stage, who: str) -> int:
    """The deal is random, so the players take whichever crate is their oldest."""
    held = stage.game.thing_versions.existing().filter(kind="crate", owner__name=stage.name(who))
    return int(held.earliest("number").number)
