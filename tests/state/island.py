"""A game with a value of each type and two kinds of thing, most of them kept by hand."""

from tests.table import Table

PLOT = {
    "title": "Plot",
    "open": True,
    "transferable": True,
    "fields": [
        {"name": "name", "type": "text"},
        {"name": "x", "min": 1, "max": 40},
        {"name": "y", "min": 1, "max": 40},
        {"name": "crop", "type": "choice", "choices": ["wheat", "rye"]},
        {"name": "ripe", "type": "switch"},
        {"name": "drains_to", "type": "thing", "kind": "plot"},
    ],
}
SETTINGS = {
    "tracker.coins": {"title": "Shells", "start": 10, "min": 0, "open": True},
    "tracker.motto": {"type": "text", "open": True},
    "tracker.bag": {"type": "list", "open": True},
    "tracker.afloat": {"type": "switch", "open": True},
    "tracker.ally": {"type": "member", "open": True},
    "tracker.home": {"type": "thing", "kind": "plot", "open": True, "listed": False},
    "tracker.dawn": {"type": "time", "of": "game", "open": True},
    "tracker.rank": {},
    "kind.plot": PLOT,
    "kind.crown": {},
}
WHY = "Under the rules."


class Island(Table):
    def __init__(self, settings=None):
        super().__init__("blank", SETTINGS | (settings or {}))
        self.join("ada", "bob", "cy")

    def by_hand(self, who, action, **data):
        """Gives the post's number."""
        self[who].does(action, reason=WHY, **data)
        return self.game.last_post

    def update(self, tracker, member="ada", by="ada", **data):
        return self.by_hand(by, "update", tracker=tracker, member=member, **data)

    def plot(self, owner="ada", **fields):
        return self.ada.does("make-thing", kind="plot", owner=owner, fields=fields, reason=WHY)["number"]

    def undo(self, post, by="bob"):
        return self.by_hand(by, "undo", post=post)

    def value(self, tracker, member="ada"):
        return self.state()["members"][member][tracker]

    def thing(self, number):
        return self.read(f"things/{number}/")

    def state(self, query=""):
        """All of it, as the API gives it."""
        return {
            "members": self.read(f"scores/{query}"),
            "game": self.read(f"game-values/{query}"),
            "things": self.read(f"things/{query}")["results"],
            "kinds": self.read(f"kinds/{query}")["results"],
        }
