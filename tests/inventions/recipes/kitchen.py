"""Games whose rules come from recipes, by way of the API and a vote."""

from games.proposals.recipes.definitions import RECIPES
from tests.table import Table

COINS = {"tracker.coins": {"title": "Coins", "start": 10, "min": 0, "transferable": True}}


def fill(table, name, blanks=None, changes=()):
    asked = {"blanks": blanks or {}, "changes": list(changes)}
    return table.ada.api.post(f"/api/v1/games/{table.slug}/recipes/{name}/", asked, format="json")


class Kitchen(Table):
    """Its first vote closes on a Thursday at noon."""

    def __init__(self, settings=None, preset="blank"):
        super().__init__(preset, settings)
        self.join("ada", "bob", "cy")

    def written(self, *recipes):
        """Each is a recipe's name, or its name and some of its blanks."""
        changes = []
        for each in recipes:
            name, blanks = (each, {}) if each in list(RECIPES) else each
            response = fill(self, name, blanks, changes)
            assert response.status_code == 200, response.content
            changes.append(response.json()["change"])
        return changes

    def adopts(self, *recipes):
        self.carry(self.ada.proposes(*self.written(*recipes)))
        return self

    def use(self, who, action, /, **inputs):
        self[who].does("perform", name=action, inputs=inputs)

    def refusal(self, who, action, /, **inputs):
        return self[who].is_refused("perform", name=action, inputs=inputs).detail

    def answer(self, who, choice="yes"):
        latest = max(motion["number"] for motion in self.read("motions/")["results"])
        self[who].does("answer", motion=latest, choice=choice)

    def have(self, tracker="coins"):
        """What ada, bob and cy have."""
        scores = self.read("scores/")
        return [scores[name][tracker] for name in ("ada", "bob", "cy")]

    def own(self, kind):
        held = next(each["held"] for each in self.read("kinds/")["results"] if each["name"] == kind)
        return [held.get(name, 0) for name in ("ada", "bob", "cy")]

    def gives(self, who, amount, tracker="coins"):
        self.keeper.does("update", tracker=tracker, member=who, amount=amount, reason="For the test.")

    @property
    def winners(self):
        return [win.member.name for win in self.game.wins.order_by("pk")]

    def drawn(self, last=1):
        """What the latest draws gave, oldest first."""
        return [draw.outcome[0] for draw in self.game.draws.order_by("-number")[:last]][::-1]

    def rolled(self, dice=1):
        return sum(int(face) for face in self.drawn(dice))
