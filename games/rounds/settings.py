from datetime import timedelta

from games.engine.schema.annotations import Delay, Period
from games.engine.settings.definitions import Mechanism, Setting
from games.language.formulas import Formula
from games.proposals.settings import Threshold

ENABLED = Setting[bool]("rounds.enabled", bool, "Rounds of fantasy rules are played")
OPENING_PERIOD = Setting[timedelta](
    "rounds.opening_period", Period, "Opening period", "Every member but the Judge is eligible for this long."
)
EXTENSION = Setting[timedelta](
    "rounds.extension", Period, "Eligibility earned by a valid fantasy rule", "Counted from its posting."
)
PENALTY = Setting[timedelta]("rounds.penalty", Delay, "Eligibility lost by an invalid fantasy rule")
JUDGING_PERIOD = Setting[timedelta](
    "rounds.judging_period", Period, "Judging period", "A fantasy rule with no verdict by then is valid."
)
OVERRULE_PERIOD = Setting[timedelta]("overrules.period", Period, "Time to vote on an overrule")
OVERRULE_PASSES_WHEN = Setting[Formula]("overrules.passes_when", Threshold, "An overrule passes when")

ROUNDS = Mechanism("fantasy rules", (ENABLED, OPENING_PERIOD, EXTENSION, PENALTY, JUDGING_PERIOD))
OVERRULES = Mechanism("overrules", (*ROUNDS.needs, OVERRULE_PERIOD, OVERRULE_PASSES_WHEN))
