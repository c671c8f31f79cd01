"""A game that has invented a market: wages, a shop, a wager, a treasurer, an auction, a poll and a page."""

from datetime import timedelta

from games.engine.settings.descriptions import in_words
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from nomicsite.demo.stage import Stage

PLAYERS = ("ada", "bob", "cy")
TRACKERS = {
    "coins": {"title": "Coins", "start": 10, "min": 0, "transferable": True},
    "hats": {"title": "Hats", "min": 0},
    "bag": {"title": "Bag", "type": "list"},
}
WAGES = {"title": "Wages", "who": "clerk", "every": "P7D", "effects": [{"tracker": "coins", "add": "5"}]}
BUY_HATS = {
    "title": "Buy hats",
    "inputs": {"count": "number"},
    "when": "hats + count <= 5",
    "every": "P1D",
    "effects": [{"tracker": "coins", "add": "-3 * count"}, {"tracker": "hats", "add": "count"}],
}
WAGER = {
    "title": "Wager",
    "inputs": {"stake": "number"},
    "when": "stake <= coins",
    "every": "P1D",
    "dice": "2d6",
    "effects": [
        {"tracker": "coins", "add": "stake", "if": "roll > 7"},
        {"tracker": "coins", "add": "-stake", "if": "roll <= 7"},
    ],
}
PICK_A_POCKET = {
    "title": "Pick a pocket",
    "inputs": {"target": "member"},
    "when": "target_coins > coins",
    "every": "P3D",
    "dice": "1d6",
    "effects": [
        {"tracker": "coins", "of": "target", "add": "-min(roll, target_coins)"},
        {"tracker": "coins", "add": "min(roll, target_coins)"},
    ],
}
TREASURER = {"title": "Treasurer", "trackers": ["coins"], "term": "P28D"}

ACTIONS = {
    "action.wages": WAGES,
    "action.buy_hats": BUY_HATS,
    "action.wager": WAGER,
    "action.pick_a_pocket": PICK_A_POCKET,
}
PRICES = "# At the stall\n\n| what | coins |\n|---|---|\n| a hat | 3 |\n| the top hat | by auction |\n\nHats are sold under rule 2."


def play(stage: Stage) -> None:
    stage.found(
        "Example: The Hat Market",
        "blank",
        days_ago=12,
        description="We began with one rule, and have voted in coins, a shop and a treasurer.",
    )
    for who in PLAYERS:
        stage.do(who, "join")
    trackers = {f"tracker.{name}": TRACKERS[name] for name in ("coins", "hats")}
    text = "\n\n".join(in_words(HOUSE_ACTIONS["example"].load(each)) for each in ACTIONS.values())
    offices = {"office.treasurer": TREASURER, "office.crier": {"title": "Town Crier", "term": "P2D"}}
    changes = [
        {"kind": "enact", "title": "The market", "text": text, "settings": trackers | ACTIONS},
        {"kind": "enact", "title": "Offices", "text": "We elect a Treasurer and a Town Crier.", "settings": offices},
    ]
    number = stage.do("ada", "propose", title="Open a market", text="We all need hats.", changes=changes)["number"]
    stage.do("bob", "vote", proposal=number, choice="yes")
    stage.wait(days=3)

    stage.do("ada", "perform", name="buy_hats", inputs={"count": 2})
    stage.do("ada", "perform", name="pick_a_pocket", inputs={"target": stage.name("bob")})
    stage.do("cy", "perform", name="wager", inputs={"stake": 4})
    stage.do("cy", "stand", office="treasurer", text="I can count to fifty.")
    stage.do("bob", "write-page", title="Price list", text=PRICES)
    stage.do("bob", "open-box", title="Bids for the top hat", closes_at=(stage.now + timedelta(days=4)).isoformat())
    for who, bid in (("ada", "Three coins."), ("bob", "**Six** coins, and my thanks.")):
        stage.do(who, "seal", box=1, text=bid)
    stage.wait(days=4)

    for who in ("ada", "bob"):
        stage.do(who, "stand", office="crier")
    stage.do("bob", "vote-in-election", office="treasurer", candidate=stage.name("cy"))
    stage.wait(days=3, hours=2)
    fee = {"tracker": "coins", "member": stage.name("bob"), "amount": -6, "reason": "The winning bid in box 1."}
    stage.do("cy", "adjust-as-officer", office="treasurer", **fee)
    stage.do("cy", "edit-page", page=1, revision=1, text=PRICES.replace("by auction", "sold, for 6"), summary="Sold")
    stage.do("cy", "vote-in-election", office="crier", candidate=stage.name("ada"))
    closes_at = (stage.now + timedelta(days=30)).isoformat()
    stage.do(
        "ada", "open-poll", title="What should the shop sell next?", options=["Boots", "Gloves"], closes_at=closes_at
    )
    stage.do("bob", "vote-in-poll", poll=1, option="Gloves")
    stage.do("bob", "open-box", title="Guess how many hats there will be", closes_at=closes_at)
    stage.do("cy", "seal", box=2, text="Eleven.")
    stage.do("bob", "roll", dice="2d6", reason="How many days of rain the market gets.")
