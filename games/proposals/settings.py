from collections.abc import Iterator
from datetime import timedelta
from enum import Enum
from typing import Annotated

from games.engine import limits
from games.engine.schema.annotations import Ask, Count, Interval, Period
from games.engine.settings.definitions import Mechanism, Setting, Settings, settings_check
from games.language.formulas import Formula
from games.ledger.declarations.trackers import TURN_PART, TrackerName, number_faults, tracker_formula_faults
from games.proposals.voting import tally

Threshold = Annotated[Formula, Ask(names=tally.NAMES, about="proposal")]


class Schedule(Enum):
    ROLLING = "rolling"
    QUEUE = "queue"
    TURNS = "turns"
    BATCH = "batch"
    WEEKLY = "weekly"

    @property
    def label(self) -> str:
        return {
            "rolling": "Rolling: each is open from its posting",
            "queue": "Queue: rolling, but decided oldest first",
            "turns": "Turns: only the player whose turn it is proposes",
            "batch": "Batch: turns of debate, then of voting",
            "weekly": "Weekly: each week's are voted on in the next",
        }[self.value]

    @property
    def has_ballot(self) -> bool:
        return self in (Schedule.BATCH, Schedule.WEEKLY)


class Resolution(Enum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"


class Numbering(Enum):
    NEXT_FREE = "next_free"
    NEW_RULES = "new_rules_take_the_proposals"
    CHANGED_RULES = "changed_rules_take_the_proposals"

    def in_words(self) -> str:
        return self.label[0].lower() + self.label[1:]

    @property
    def label(self) -> str:
        return {
            Numbering.NEXT_FREE: "A new rule takes the highest number plus one",
            Numbering.NEW_RULES: "A new rule takes its proposal's number",
            Numbering.CHANGED_RULES: "A new or changed rule takes its proposal's number",
        }[self]


SCHEDULE = Setting[Schedule]("proposals.schedule", Schedule, "When proposals are voted on")
PERIOD = Setting[timedelta]("proposals.period", Period, "Time to vote on a proposal")
DEBATE_PERIOD = Setting[timedelta](
    "proposals.debate_period", Interval, "Time for debate", "In a batch, before each vote."
)
TURN_PERIOD = Setting[timedelta](
    "proposals.turn_period", Interval, "Time to propose in one's turn", "Without it, the time to vote."
)
PASSES_WHEN = Setting[Formula]("proposals.passes_when", Threshold, "A proposal passes when")
TRANSMUTES_WHEN = Setting[Formula]("proposals.transmutes_when", Threshold, "A transmutation passes when")
ALSO_NEEDS = Setting[Formula](
    "proposals.also_needs", Threshold, "No proposal passes unless", "It lets a second rule add a condition of its own."
)
QUORUM = Setting[Formula]("proposals.quorum", Threshold, "There is a quorum when")
CLOSES_EARLY_WHEN = Setting[Formula](
    "proposals.closes_early_when", Annotated[Formula, Ask(names=tally.NAMES)], "A vote closes early when"
)
WEIGHT = Setting[str](
    "proposals.weight", TrackerName, "The tracker that weighs each ballot", "It is read at the close."
)
STRENGTH = Setting[Formula](
    "proposals.strength",
    Annotated[Formula, Ask(about="me proposal")],
    "Each ballot weighs",
    "A formula about the voter, me, and the proposal. It is worked out at the close, in place of any tracker's weight.",
)
RESOLUTION = Setting[Resolution](
    "proposals.resolution", Resolution, "Declaring the outcome", "If manual, the clerk counts and a keeper declares."
)
FIRST_NUMBER = Setting[int]("proposals.first_number", Annotated[int, Ask(least=1, most=10**8)], "Proposals count from")
NUMBERING = Setting[Numbering]("proposals.numbering", Numbering, "Numbering of rules")
LIMIT = Setting[int]("proposals.limit", Annotated[Count, Ask(least=1)], "Undecided proposals that a member may have")
SECRET = Setting[bool]("proposals.secret_ballots", bool, "Ballots are secret until the close")
AUTHORS_VOTE = Setting[bool]("proposals.authors_vote_assumed", bool, "The author's yes is assumed")
AUTHORS_NO = Setting[bool]("proposals.authors_no_withdraws", bool, "The author's no withdraws a proposal")
VETO = Setting[bool]("proposals.veto", bool, "The leader may veto")
FOLLOWING = Setting[bool]("proposals.follow_the_leader", bool, "Members may follow the leader's vote")
ENDORSEMENTS = Setting[bool]("proposals.endorsements", bool, "A ballot may endorse another member's")
NEWCOMERS_VOTE = Setting[bool]("proposals.newcomers_vote", bool, "Members may vote on what opened before they joined")
SHARING = Setting[bool]("proposals.sharing", bool, "An author may share a proposal's points")
MAY_ADJUST = Setting[list[str]](
    "proposals.may_adjust", list[TrackerName], "The only trackers that a proposal may adjust"
)
BRACES = Setting[bool]("proposals.braces_are_comments", bool, "Text in braces is comment, and is not enacted")

SCORED_IN = Setting[str](
    "scoring.tracker", TrackerName, "The tracker that holds the score", "Without it, points, or else the only number."
)
FOR_PROPOSING = Setting[Formula]("scoring.proposed", Threshold, "The author of a proposal gains, pass or fail")
FOR_ADOPTION = Setting[Formula]("scoring.adopted", Threshold, "The author of an adopted proposal gains")
FOR_DEFEAT = Setting[Formula]("scoring.defeated", Threshold, "The author of a defeated proposal gains")
FOR_OPPOSING = Setting[Formula]("scoring.opposed", Threshold, "Each voter against an adopted proposal gains")


def _has_its_periods(settings: Settings) -> bool:
    return settings[SCHEDULE] is not Schedule.BATCH or DEBATE_PERIOD in settings


PROPOSALS = Mechanism("proposals", (SCHEDULE, PERIOD, PASSES_WHEN), _has_its_periods)


def schedule_of(settings: Settings) -> Schedule | None:
    return settings[SCHEDULE] if settings.runs(PROPOSALS) else None


def has_a_ballot(settings: Settings) -> bool:
    schedule = schedule_of(settings)
    return schedule is not None and schedule.has_ballot


def has_a_leader(settings: Settings) -> bool:
    return bool(settings.get(VETO) or settings.get(FOLLOWING))


@settings_check
def _votes_can_be_held(settings: Settings) -> Iterator[tuple[str, str]]:
    yield from number_faults(settings, WEIGHT, SCORED_IN)
    yield from tracker_formula_faults(settings, TURN_PART, STRENGTH)
    schedule = settings.get(SCHEDULE)
    period = settings.get(PERIOD)
    if schedule is Schedule.BATCH and DEBATE_PERIOD not in settings:
        yield SCHEDULE.key, f"A batch needs a time for debate too ({DEBATE_PERIOD.key})."
    if schedule in (Schedule.WEEKLY, Schedule.TURNS) and period and period < limits.SHORTEST_INTERVAL:
        for setting in (SCHEDULE, PERIOD):
            yield (
                setting.key,
                "On this schedule the time to vote comes round by itself, so it must be at least a minute.",
            )
