from dataclasses import dataclass

from games.engine.models import Member
from games.rounds.models import FantasyRule, Round


@dataclass(frozen=True)
class FantasyRulePosted:
    fantasy_rule: FantasyRule


@dataclass(frozen=True)
class VerdictGiven:
    """By its judge, by default, by an overrule or by a keeper. The round has not yet been reckoned."""

    fantasy_rule: FantasyRule


@dataclass(frozen=True)
class RoundReckoned:
    """The round and all its rules as they now stand. A listener brings its awards into line, whatever changed."""

    round: Round
    fantasy_rules: list[FantasyRule]


@dataclass(frozen=True)
class RoundEnded:
    """Follows the RoundReckoned in which the end was declared."""

    round: Round


@dataclass(frozen=True)
class RoundMissed:
    """A member has joined after the running round's opening period, and so is not eligible in it."""

    round: Round
    member: Member
