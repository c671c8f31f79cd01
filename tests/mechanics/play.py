"""Plays the rules that are written out in the cookbook and in `rules`, each under its own heading."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tests.changes import enact
from tests.table import Table

HERE = Path(__file__).parent
COOKBOOK = HERE.parents[1] / "docs" / "cookbook.md"


@dataclass
class Rule:
    title: str
    words: str
    settings: dict
    run_once: list[str]

    @property
    def changes(self):
        runs = [{"kind": "run", "script": script} for script in self.run_once]
        return [enact(title=self.title, text=self.words, settings=self.settings), *runs]


def rules_in(path):
    rules = {}
    for section in path.read_text().split("\n## ")[1:]:
        title = section.partition("\n")[0]
        rule = rules[title] = Rule(title, "\n".join(re.findall("(?m)^> ?(.*)", section)), {}, [])
        for language, code in re.findall("(?s)```(toml|python)\n(.*?)```", section):
            if language == "toml":
                for family, named in tomllib.loads(code).items():
                    rule.settings |= {f"{family}.{name}": value for name, value in named.items()}
            elif "def " in code:
                rule.settings["script." + re.sub(r"\W+", "_", title.lower())] = code
            else:
                rule.run_once.append(code)
    return rules


RULES = {}
for each in [COOKBOOK, *sorted(HERE.glob("rules/*.md"))]:
    RULES |= rules_in(each)


class Play(Table):
    """A game that is founded with these rules, at noon on a Monday."""

    def __init__(self, *titles, players="ada bob cy", settings=None):
        in_force = {}
        for title in titles:
            in_force |= RULES[title].settings
        super().__init__("blank", in_force | (settings or {}))
        self.players = players.split()
        self.join(*self.players)

    def propose(self, title, **more):
        return self.ada.proposes(*RULES[title].changes, **more)

    def adopt(self, title):
        assert {change["status"] for change in self.proposal(self.carry(self.propose(title)))["changes"]} == {"applied"}

    def passes(self, author, **more):
        return self.carry(self[author].proposes(**more))

    def fails(self, author, **more):
        number = self[author].proposes(**more)
        self.close(number)
        assert self.proposal(number)["status"] == "rejected"

    def close(self, number):
        self.keeper.does("advance-clock", to=self.proposal(number)["closes_at"])
        return self.proposal(number)["status"]

    def do(self, who, name, /, **inputs):
        self[who].does("perform", name=name, inputs=inputs)

    def refused(self, who, name, /, **inputs):
        refusal = self[who].is_refused("perform", name=name, inputs=inputs)
        assert refusal.code != "script_fault", refusal.detail
        return refusal.detail

    def not_offered(self, who, name, /, **inputs):
        return self[who].errs("perform", name=name, inputs=inputs)

    def answer(self, *names, choice="yes"):
        """Answers the latest motion, and gives its status."""
        number = self.game.motions.latest("number").number
        for name in names:
            self[name].does("answer", motion=number, choice=choice)
        return self.read(f"motions/{number}/")["status"]

    def each(self, tracker):
        scores = self.read("scores/")
        return [scores[name][tracker] for name in self.players]

    def of(self, who, *trackers):
        return _picked(self.read("scores/")[who], trackers)

    def value(self, *trackers):
        return _picked(self.read("game-values/"), trackers)

    def set(self, who=None, **values):
        for tracker, value in values.items():
            whose = {"member": who} if who else {}
            self.keeper.does("update", tracker=tracker, value=value, reason="To set the scene.", **whose)

    def make(self, kind, owner=None, **fields):
        return self.keeper.does("make-thing", kind=kind, owner=owner, fields=fields, reason="A prop.")["number"]

    def edit(self, thing, **changed):
        self.keeper.does("edit-thing", thing=thing, reason="To set the scene.", **changed)

    def things(self, kind, owner=None):
        path = f"things/?kind={kind}" + (f"&owner={owner}" if owner else "")
        found = self[owner or "keeper"].reads(path)["results"]
        return [each["fields"] | {"number": each["number"], "owner": each["owner"]} for each in found]

    def fields(self, kind, field, owner=None):
        return [thing[field] for thing in self.things(kind, owner)]

    @property
    def winners(self):
        return [win.member.name for win in self.game.wins.all()]

    def holder(self, office):
        return next(each["holder"] for each in self.read("offices/")["results"] if each["name"] == office)

    def next_turn(self, turns=1):
        for _ in range(turns):
            self.keeper.does("advance-clock", to=self.game.deadlines.get(kind="turn-lapses").at.isoformat())


def _picked(values, names):
    return values[names[0]] if len(names) == 1 else tuple(values[name] for name in names)
