"""Instructions that change a score once, such as "Give Ada 5 points" or "Set everyone's goods to 0"."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from games.engine import limits
from games.proposals.reader.amendments import Change, Understood
from games.proposals.reader.grammar import Fields, Match, Matcher

RECIPIENT = {"everyone", "member"}


@dataclass(frozen=True)
class Scores:
    """What a proposal may adjust in a game."""

    # Of the numbers that each member has, by name.
    titles: Mapping[str, str] = field(default_factory=dict)
    # It gives a member's name as the game spells it, or None if there is no such member.
    member_called: Callable[[str], str | None] = lambda name: None
    # An award to everyone is a script, and so is setting a score, which a game can forbid.
    allows_scripts: bool = False

    def award(self, fields: Fields) -> Change | None:
        """None unless the words name just one tracker, and a member or everyone."""
        tracker = self._tracker(fields)
        if not tracker:
            return None
        if "everyone" in fields:
            return self._run(f"for player in members:\n    player.{tracker} {_assignment(fields)}\n")
        member = self.member_called(fields["member"])
        if not member:
            return None
        if "value" in fields:
            return self._run(f"member({json.dumps(member, ensure_ascii=False)}).{tracker} {_assignment(fields)}\n")
        amount = -fields["amount"] if "loses" in fields else fields["amount"]
        return {"kind": "adjust", "member": member, "tracker": tracker, "amount": str(amount)}

    def are_independent(self, awards: list[Fields]) -> bool:
        """In "Give everyone 5 points and Ada 3 points", Ada's may be as well as the 5 or instead of them."""
        of_everyone = {self._tracker(each) for each in awards if "everyone" in each}
        of_members = {self._tracker(each) for each in awards if "everyone" not in each}
        return not of_everyone & of_members

    def _tracker(self, fields: Fields) -> str | None:
        said = _singular(fields["tracker"])
        trackers = [name for name, title in self.titles.items() if said in (_singular(name), _singular(title))]
        return trackers[0] if len(trackers) == 1 else None

    def _run(self, script: str) -> Change | None:
        return {"kind": "run", "script": script} if self.allows_scripts else None


@dataclass(frozen=True)
class AwardReader:
    """Reads a sentence of one award, or of several."""

    matcher: Matcher
    scores: Scores
    # It gives where the sentence ends, if it ends with that match.
    end_of: Callable[[Match], int | None]

    def read(self, at: int) -> Understood | None:
        for match in self.matcher.matches("award", at):
            if (end := self.end_of(match)) and (change := self.scores.award(match.fields)):
                return Understood([change], end)
        return self._several(at)

    def _several(self, at: int) -> Understood | None:
        """Those of one sentence are understood all or none, and only if each can be read in just one way."""
        awards: list[Fields] = []
        changes: list[Change] = []
        found = self.matcher.matches("award", at)
        while len(awards) <= limits.CHANGES:
            readings = []
            for match in found:
                fields = _with_a_recipient(match.fields, awards[-1]) if awards else match.fields
                change = self.scores.award(fields)
                if change and (self.end_of(match) or self._awards_after(match)):
                    readings.append((match, fields, change))
            if len(readings) != 1:
                return None
            [(match, fields, change)] = readings
            awards.append(fields)
            changes.append(change)
            if end := self.end_of(match):
                return Understood(changes, end) if self.scores.are_independent(awards) else None
            found = self._awards_after(match)
        return None

    def _awards_after(self, award: Match) -> list[Match]:
        found = []
        for joint in self.matcher.matches("and-then", award.end):
            found += self.matcher.matches("award", joint.end)
            found += self.matcher.matches(award.fields["goes_on"], joint.end)
        return found


def _with_a_recipient(award: Fields, previous: Fields) -> Fields:
    """An award that names nobody is for the recipient of the one before it."""
    if award.keys() & RECIPIENT:
        return award
    return {**award, **{name: previous[name] for name in previous.keys() & RECIPIENT}}


def _assignment(fields: Fields) -> str:
    if "value" in fields:
        return f"= {fields['value']}"
    sign = "-=" if "loses" in fields else "+="
    return f"{sign} {fields['amount']}"


def _singular(words: str) -> str:
    return words.casefold().replace("_", " ").removesuffix("s")
