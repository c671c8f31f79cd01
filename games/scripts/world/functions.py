"""The built-in functions that find members, speak, destroy and crown."""

from collections.abc import Mapping

from games.engine import player_names
from games.engine.actions.turn import Turn
from games.engine.text.words import listed
from games.language.run import values
from games.language.run.values import Value
from games.language.types import MEMBER
from games.ledger.life_cycle.victory import crown
from games.scripts.world import stored_values
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.player_words import member_ref

Given = Mapping[str, Value]


def _member(draft: Draft, given: Given) -> Value:
    name = values.as_text(given["name"])
    draft.budget.spend(values.weight(name))
    return member_ref(draft.reader.current.get(player_names.folded(name)))


def _others(draft: Draft, given: Given) -> Value:
    draft.budget.spend(len(draft.reader.members))
    return values.as_list(member for member in draft.reader.members if member != given["member"])


def _say(draft: Draft, given: Given) -> None:
    draft.budget.spend_changes()
    if line := stored_values.as_line(given["text"]):
        draft.changes.said.append(line)


class Wins:
    """Several in one run share one win."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.names: dict[str, None] = {}

    def in_words(self) -> list[str]:
        return [f"{listed(self.names)} would win the game."]

    def carry_out(self, turn: Turn) -> None:
        winners = [member for member in self.draft.reader.current.values() if member.name in self.names]
        if winners:
            crown(turn, winners, self.draft.cause.rule, f"under rule {self.draft.cause.rule}")


def _win(draft: Draft, given: Given) -> None:
    draft.budget.spend_changes()
    draft.deeds(Wins).names[str(values.as_ref(given["member"], MEMBER).key)] = None


CALLS["members"] = lambda draft, _: draft.reader.members
CALLS["member"] = _member
CALLS["others"] = _others
CALLS["say"] = _say
CALLS["win"] = _win
CALLS["destroy"] = lambda draft, given: draft.destroy(given["thing"])
