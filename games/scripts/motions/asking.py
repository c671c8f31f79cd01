"""`ask`: putting a question to some members."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max

from games.engine.actions.turn import Turn
from games.engine.models import Due, Member
from games.engine.text.words import capitalised, listed, stamp
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import Value
from games.language.types import MEMBER
from games.scripts.models import CarriesBy, Motion
from games.scripts.motions import life_cycle
from games.scripts.waiting import later
from games.scripts.world import stored_values
from games.scripts.world.commit import keeper_of_words
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.posts import ScriptPosts

USUAL_WAIT = timedelta(days=3)
MEMBERS_NAMED = 5


@dataclass(frozen=True)
class Asked:
    question: str
    among: list[Member]
    wait: timedelta
    carries_by: CarriesBy
    needed: int
    given: Mapping[str, Value]

    @property
    def whom(self) -> str:
        return listed(self.among) if len(self.among) <= MEMBERS_NAMED else f"{len(self.among)} members"


class Motions:
    """Those that one run opens."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.asked: list[Asked] = []

    def in_words(self) -> list[str]:
        return [f'The clerk asks {each.whom}: "{each.question}"' for each in self.asked]

    def carry_out(self, turn: Turn) -> None:
        last = turn.game.motions.aggregate(last=Max("number", default=0))["last"]
        motions = [self._opened(turn, number, asked) for number, asked in enumerate(self.asked, last + 1)]
        Motion.objects.bulk_create(motions)
        life_cycle.vouch_for(turn, *motions)
        life_cycle.motion_closes.set_each(turn, map(life_cycle.closing, motions))
        Due.objects.bulk_create(
            _due(turn, motion, member)
            for motion, asked in zip(motions, self.asked, strict=True)
            for member in asked.among
        )
        life_cycle.open_motions.outdate(turn)
        for motion in motions:
            if not motion.among:
                life_cycle.decide_when_it_is_over(turn, motion)

    def _opened(self, turn: Turn, number: int, asked: Asked) -> Motion:
        cause = self.draft.cause
        posts = turn.store(ScriptPosts)
        post = posts.say(cause, f"Motion {number}: {asked.question}")
        self.draft.words.note_repeated(asked.question, post)
        word = keeper_of_words(turn, self.draft)
        motion = Motion(
            game=turn.game,
            number=number,
            post=post.number,
            rule=cause.rule or "",
            asker=cause.actor,
            question=word(asked.question),
            among=[member.name for member in asked.among],
            carries_by=asked.carries_by,
            needed=asked.needed,
            function=asked.given["function"],
            otherwise=asked.given.get("otherwise", ""),
            values=later.written_values(turn, self.draft, asked.given["values"]),
            is_sealed=cause.is_sealed,
            closes_at=turn.in_(asked.wait),
        )
        if asked.among:
            posts.note(cause, f"{capitalised(str(motion))} is put to {asked.whom}, until {stamp(motion.closes_at)}.")
        return motion


def _due(turn: Turn, motion: Motion, member: Member) -> Due:
    return Due(
        game=turn.game,
        kind=life_cycle.ANSWERING.name,
        subject=str(motion.number),
        member=member,
        label=f"Answer {motion}",
        page=["motion", motion.number],
        since=turn.now,
        until=motion.closes_at,
    )


def _among(draft: Draft, given: Mapping[str, Value]) -> list[Member]:
    """Current members only, each once."""
    current = {member.name: member for member in draft.reader.current.values()}
    draft.budget.spend(len(current))
    if "among" not in given:
        return [member for member in current.values() if member != draft.cause.actor]
    listed_ones = values.as_items(given["among"])
    draft.budget.spend(len(listed_ones))
    names = dict.fromkeys(str(values.as_ref(each, MEMBER).key) for each in listed_ones if each is not None)
    return [current[name] for name in names if name in current]


def _terms(given: Mapping[str, Value]) -> tuple[CarriesBy, int]:
    for way in (CarriesBy.SUPPORT, CarriesBy.OBJECTIONS):
        if way.value in given:
            needed = values.as_whole(given[way.value])
            if not 1 <= needed <= 10**6:
                raise Fault(f"After {way.value}= comes a whole number from 1.")
            return way, needed
    return CarriesBy.MAJORITY if given.get("majority") else CarriesBy.ALL, 0


def _ask(draft: Draft, given: Mapping[str, Value]) -> None:
    among = _among(draft, given)
    stored_values.check_can_be_kept(given["values"])
    # Each member who is asked is a row too.
    draft.budget.spend_changes(1 + len(among))
    draft.deeds(later.Waiting).add_one()
    wait = later.as_wait(given.get("within", USUAL_WAIT))
    draft.deeds(Motions).asked.append(
        Asked(stored_values.as_line(given["question"]), among, wait, *_terms(given), given)
    )


CALLS["ask"] = _ask
