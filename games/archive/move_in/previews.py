"""What bringing a text in would do to a game. The preview and the actions both go by it."""

from collections import Counter
from dataclasses import dataclass

from django.utils.text import Truncator

from games.archive.readers.ballots.parser import Ballot
from games.archive.readers.rulesets.outline import ReadRule, Ruleset
from games.engine import limits
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.text.words import listed
from games.rulebook import numbers
from games.rulebook.models import Rule

UNTITLED_WORDS = 6


@dataclass(frozen=True)
class Arrival:
    read: ReadRule
    number: str
    # The rule in force that it replaces.
    standing: Rule | None

    @property
    def wording(self) -> dict[str, str | bool]:
        """What the text does not say stays as it was."""
        read, before = self.read, self.standing or Rule()
        opening = Truncator(read.text.lstrip("`#*> \n")).words(UNTITLED_WORDS)[: limits.LINE_CHARACTERS]
        return {
            "title": read.title or before.title or opening,
            "text": read.text,
            "category": read.category or before.category,
            "mutable": before.mutable if read.mutable is None else read.mutable,
        }

    @property
    def is_unchanged(self) -> bool:
        return self.standing is not None and self.wording.items() <= vars(self.standing).items()

    @property
    def revision(self) -> int:
        stated = self.read.revision
        if stated is None:
            stated = max((event.revision for event in self.read.history if event.revision is not None), default=None)
        if self.standing is None:
            return stated or 0
        return stated if stated and stated >= self.standing.revision else self.standing.revision + 1


def arrivals(game: Game, book: Ruleset) -> list[Arrival]:
    """An unnumbered rule takes the next free number, or that of its namesake, so that a second import adds no copies."""
    given = {read.number for read in book.rules if read.number}
    titles = {read.title or "" for read in book.rules if not read.number}
    in_force = game.rules.filter(in_force=True)
    standing = {
        rule.number: rule
        for rule in in_force.filter(number__in=given).union(in_force.filter(title__in=titles), all=True)
    }
    names = Counter((rule.title, rule.category) for rule in standing.values())
    namesakes = {
        (rule.title, rule.category): rule.number
        for rule in standing.values()
        if names[rule.title, rule.category] == 1 and not rule.settings and rule.number not in given
    }
    free = max([game.rules.highest(), *map(numbers.whole, given)]) + 1
    found = []
    for read in book.rules:
        number = read.number or namesakes.pop((read.title or "", read.category or ""), None)
        if number is None:
            number, free = str(free), free + 1
        found.append(Arrival(read, number, standing.get(number)))
    return found


def check_numbers(game: Game, ballot: Ballot) -> None:
    wanted = [proposal.number for proposal in ballot.proposals]
    if 0 in wanted:
        raise Malformed.at("text", message="Proposals are numbered from 1. Give proposal 0 another number.")
    if taken := sorted(game.proposals.filter(number__in=wanted).values_list("number", flat=True)):
        which = f"proposal{'s' * (len(taken) > 1)} {listed(taken)}"
        raise Malformed.at(
            "text", message=f"This game already has {which}. Renumber that part of the text, or leave it out."
        )
