"""The example games again, with names and titles at their limits, a very long rule, and a crowd."""

from datetime import timedelta

from games.engine import limits
from nomicsite.demo import example_scripts
from nomicsite.demo.stage import KEEPER, Stage

TITLE = ("A title that goes on for as long as it may, " * 5)[: limits.LINE_CHARACTERS]
LONG_RULE = "\n\n".join(["Whoever reads this far shall be thought a patient person. " * 10] * 30)
UNBROKEN = "W" * 300


def long_name(who, between=""):
    """With nothing between its words, a line has nowhere to break."""
    words = [
        who.title(),
        *["Featherstonehaugh", "Of", "The", "Western", "Marches", "And", "The", "Isles", "Beyond", "Them"],
    ]
    return between.join(words)[: limits.NAME_CHARACTERS - 1] + "s"


class CrowdedStage(Stage):
    def name(self, who):
        return long_name(who) if who.isalpha() and who.islower() else who

    def found(self, name, preset, **asked):
        super().found(f"{name}: {TITLE}"[: limits.LINE_CHARACTERS], preset, **asked)

    def do(self, who, action, /, **data):
        lengthened = {name: f"{data[name]}: {TITLE}"[: len(TITLE)] for name in ("title", "theme") if name in data}
        return super().do(who, action, **data | lengthened)

    def is_crowded(self, members):
        self.do(KEEPER, "say", text=f"{UNBROKEN}\n\n```\n{UNBROKEN}\n```\n\n|{UNBROKEN}|b|\n|-|-|\n|c|d|")
        rule = {"kind": "enact", "title": TITLE, "category": TITLE, "text": LONG_RULE}
        self.do(KEEPER, "correct-rules", changes=[rule], reason="To have a long one.")
        self.do(KEEPER, "import-players", text=f"Name\n{long_name('zoe', ' ')}")
        self.step = timedelta(seconds=1)
        for number in range(members):
            self.do(f"player{number}", "join")


def add_crowded_examples(members):
    """The crowd joins the games of aPTomic and Berserker."""
    for name, script in example_scripts().items():
        stage = CrowdedStage(f"crowded-{name}")
        script.play(stage)
        stage.is_crowded(members if name in ("aptomic", "berserker") else 0)
