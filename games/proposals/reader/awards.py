"""Instructions that change a score once, such as "Give Ada 5 points"."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from games.proposals.reader.amendments import Change
from games.proposals.reader.grammar import Fields


@dataclass(frozen=True)
class Scores:
    """What a proposal may adjust in a game."""

    # Of the numbers that each member has, by name.
    titles: Mapping[str, str] = field(default_factory=dict)
    # It gives a member's name as the game spells it, or None if there is no such member.
    member_called: Callable[[str], str | None] = lambda name: None
    # An award to everyone is a script, which a game can forbid.
    allows_scripts: bool = False

    def award(self, fields: Fields) -> Change | None:
        """None unless the words name just one tracker, and a member or everyone."""
        said = _singular(fields["tracker"])
        trackers = [name for name, title in self.titles.items() if said in (_singular(name), _singular(title))]
        if len(trackers) != 1:
            return None
        [tracker] = trackers
        if "everyone" in fields:
            sign = "-=" if "loses" in fields else "+="
            script = f"for player in members:\n    player.{tracker} {sign} {fields['amount']}\n"
            return {"kind": "run", "script": script} if self.allows_scripts else None
        if member := self.member_called(fields["member"]):
            amount = -fields["amount"] if "loses" in fields else fields["amount"]
            return {"kind": "adjust", "member": member, "tracker": tracker, "amount": str(amount)}
        return None


def _singular(words: str) -> str:
    return words.casefold().replace("_", " ").removesuffix("s")
