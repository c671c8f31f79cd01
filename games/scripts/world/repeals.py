"""What scripts know of the rules, and how they repeal one.

They can enact and amend none. A rule's history is kept for good, so words that a player had typed could never be hidden there.
"""

from collections.abc import Mapping

from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.time.deadlines import Priority, deadline
from games.language import limits
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import GAME, Value
from games.language.types import TEXT, list_of
from games.language.vocabulary import Field
from games.ledger.life_cycle.victory import look_for_a_winner
from games.rulebook import numbers
from games.rulebook.changes import rule_storage
from games.scripts.extensions import GAME_FIELDS
from games.scripts.programs import rule_of
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.player_words import public


def _rules(game: Game) -> Value:
    return values.as_list(public(rule.number) for rule in game.rules.headings())


def _mutable_rules(game: Game) -> Value:
    return values.as_list(public(rule.number) for rule in game.rules.filter(mutable=True).headings())


@deadline(Priority.PLAY + 5)
def script_repeals(turn: Turn, subject: str) -> None:
    """It is due at once. So the rules never change under a run, or under the action that set it off."""
    number, _, authority = subject.partition(" ")
    book = rule_storage.load_draft(turn.game, [], also=[number])
    if number not in book.rules:
        return
    outcome = book.repeal(book.rules[number])
    if outcome.problem:
        turn.announce(f"Rule {authority} would repeal rule {number}. {outcome.problem}")
        return
    if number == authority:
        turn.announce(f"Rule {number} repeals itself.")
    else:
        turn.announce(f"Rule {number} is repealed, under rule {authority}.")
    rule_storage.write(turn, outcome.steps, f"Rule {authority}")
    rule_storage.put_in_force_and_tell(turn)
    look_for_a_winner(turn)


class Repeals:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.numbers: dict[str, None] = {}

    def add(self, number: str) -> None:
        self.draft.budget.spend(limits.STEPS_A_REPEAL)
        self.draft.budget.spend_changes()
        self.numbers[number] = None

    def in_words(self) -> list[str]:
        return [f"Rule {number} is repealed." for number in self.numbers]

    def carry_out(self, turn: Turn) -> None:
        for number in self.numbers:
            script_repeals.set(turn, f"{number} {self.draft.cause.rule}", turn.now, f"Rule {number} is repealed")


def _repeal(draft: Draft, given: Mapping[str, Value]) -> None:
    rule = given["rule"]
    wanted = rule if isinstance(rule, str) else str(values.as_whole(rule))
    in_force = draft.reader.built_in(GAME, "rules")
    draft.budget.spend(len(in_force) * (1 + values.weight(wanted)))
    number = next((each for each in in_force if numbers.same(each, wanted)), None)
    if number is None:
        raise Fault("No rule in force has this number. Test for it first, with: if number in game.rules.")
    draft.deeds(Repeals).add(number)


def _repeal_this_rule(draft: Draft, given: Mapping[str, Value]) -> None:
    if not given["function"]:
        raise Fault("A script that runs once belongs to no rule. Name the rule, as in repeal(12).")
    draft.deeds(Repeals).add(str(rule_of(draft.reader.game.settings, given["function"])))


GAME_FIELDS["rules"] = (Field(list_of(TEXT)), _rules)
GAME_FIELDS["mutable_rules"] = (Field(list_of(TEXT)), _mutable_rules)
CALLS["repeal"] = _repeal
CALLS["repeal_this_rule"] = _repeal_this_rule
