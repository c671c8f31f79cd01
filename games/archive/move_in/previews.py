"""What bringing a text in would do to a game. The preview and the actions both go by it."""

from dataclasses import dataclass, replace

from django.utils.text import Truncator

from games.archive.move_in import numbering
from games.archive.readers.rulesets import links
from games.archive.readers.rulesets.sections import ReadRule, Ruleset
from games.engine import limits
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.text.source import Remark
from games.engine.text.words import listed
from games.proposals.reader.ballots import Ballot
from games.rulebook import numbers
from games.rulebook.models import Rule, has_number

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
    def replaces_settings_rule(self) -> bool:
        """Whether it gives other words to a rule that carries settings."""
        standing = self.standing
        return bool(standing and standing.settings and standing.text.split() != self.read.text.split())

    @property
    def settings_warning(self) -> Remark:
        message = f"This replaces the words of rule {self.number}, which carries settings. They stay in force."
        return Remark(self.read.line, message)

    @property
    def revision(self) -> int:
        stated = self.read.revision
        if stated is None:
            stated = max((event.revision for event in self.read.history if event.revision is not None), default=None)
        if self.standing is None:
            return stated or 0
        return stated if stated and stated >= self.standing.revision else self.standing.revision + 1


def arrivals(game: Game, book: Ruleset) -> list[Arrival]:
    given = [read.number for read in book.rules if read.number]
    titles = {read.title or "" for read in book.rules if not read.number}
    in_force = game.rules.filter(in_force=True)
    wanted = in_force.filter(has_number(*given)).union(in_force.filter(title__in=titles), all=True)
    standing = numbers.ByNumber({rule.number: rule for rule in wanted})
    assigned = numbering.for_rules(game, book.rules, standing)
    targets = links.targets(book.rules, assigned)
    tags = links.tags(book.rules, assigned)
    arriving = []
    for read, number in zip(book.rules, assigned, strict=True):
        text = links.with_tags_linked(links.relinked(read.text, targets), tags)
        arriving.append(Arrival(replace(read, text=text), number, standing.get(number)))
    return arriving


def check_numbers(game: Game, ballot: Ballot) -> None:
    wanted = [proposal.given_number for proposal in ballot.proposals]
    if 0 in wanted:
        raise Malformed.at("text", message="Proposals are numbered from 1. Give proposal 0 another number.")
    if taken := sorted(game.proposals.filter(number__in=wanted).values_list("number", flat=True)):
        which = f"proposal{'s' * (len(taken) > 1)} {listed(taken)}"
        raise Malformed.at(
            "text", message=f"This game already has {which}. Renumber that part of the text, or leave it out."
        )
