"""A game that has invented a market: wages, a shop, a wager, a treasurer, an auction, a poll and a page."""

from datetime import timedelta

from games.engine.settings.descriptions import in_words
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.recipes import examples
from nomicsite.demo.stage import Stage

PLAYERS = ("ada", "bob", "cy")
ACTIONS = {
    "action.wages": examples.WAGES,
    "action.buy_hats": examples.BUY_HATS,
    "action.wager": examples.WAGER,
    "action.pick_a_pocket": examples.PICK_A_POCKET,
}
PRICES = "# At the stall\n\n| what | coins |\n|---|---|\n| a hat | 3 |\n| the top hat | by auction |\n\nHats are sold under rule 2."


def play(stage: Stage) -> None:
    stage.found("Example: The Hat Market", "blank", days_ago=12)
    for who in PLAYERS:
        stage.do(who, "join")
    trackers = {f"tracker.{name}": examples.NEEDED[name] for name in ("coins", "hats")}
    text = "\n\n".join(in_words(HOUSE_ACTIONS["example"].load(each)) for each in ACTIONS.values())
    offices = {"office.treasurer": examples.TREASURER, "office.crier": {"title": "Town Crier", "term": "P2D"}}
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
