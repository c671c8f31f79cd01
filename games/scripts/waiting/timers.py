"""`after` and `cancel`: functions that are to run once, later."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Annotated

from django.db.models import Max

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.record import facts
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.references import Reference, refer_to
from games.engine.settings.definitions import Settings
from games.engine.text.words import capitalised, counted, stamp
from games.engine.time import durations
from games.engine.time.deadlines import Priority, deadline
from games.language.run.values import Items, Value
from games.scripts import runs
from games.scripts.agenda import Agenda
from games.scripts.models import Timer
from games.scripts.vouched_tables import TIMER_COLUMNS, digest_of_waiting
from games.scripts.waiting import later, rest
from games.scripts.world import stored_values
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.posts import ScriptPosts
from games.scripts.world.reader import GameReader

TIMERS_NAMED = 3
TIMERS_OFFERED = 200
TIMERS_COMPARED_A_STEP = 10
TIMERS_READ_AT_ONCE = 20
# About one stored value.
JSON_CHARACTERS_A_STEP = 20
BATCH = 500


class Timers:
    """Those that one run sets and cancels."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.new: list[tuple[timedelta, str, Items]] = []
        self.cancelled: list[int] = []
        # By function and then by number: the values of the stored timers that this run has not cancelled.
        self._stored: dict[str, dict[int, Items | None]] = {}
        self._has_left_some_out = False

    def cancel(self, function: str, given: Items) -> None:
        budget = self.draft.budget
        if function not in self._stored:
            self._stored[function] = self._read(function)
        stored = self._stored[function]
        budget.spend((len(stored) + len(self.new)) * (1 + given.measure.weight) // TIMERS_COMPARED_A_STEP)
        count = len(given)
        for number in [number for number, held in stored.items() if held is not None and held[:count] == given]:
            budget.spend_changes()
            self.cancelled.append(number)
            del stored[number]
        self.new = [each for each in self.new if each[1] != function or each[2][:count] != given]

    def _read(self, function: str) -> dict[int, Items | None]:
        """Each is paid for as it is read, since a game's timers can hold far more than one run may examine."""
        timers = self.draft.reader.game.timers.filter(function=function)
        is_only_tried = self.draft.dealer is None or self.draft.reader.game.is_rehearsing
        if is_only_tried and timers.filter(is_sealed=True).exists():
            # Whether a guess would cancel one would tell its values.
            self._has_left_some_out = True
            timers = timers.filter(is_sealed=False)
        rows = {}
        for number, written in timers.values_list("number", "values").iterator(chunk_size=TIMERS_READ_AT_ONCE):
            self.draft.budget.spend(1 + len(json.dumps(written)) // JSON_CHARACTERS_A_STEP)
            rows[number] = written
        return dict(zip(rows, later.read_values(self.draft.reader, rows.values()), strict=True))

    def _title(self, function: str) -> str:
        return runs.cause_of(self.draft.reader.game.settings, function).title

    def in_words(self) -> list[str]:
        lines = [f"{capitalised(counted(len(self.cancelled), 'timer'))} cancelled."] if self.cancelled else []
        if self._has_left_some_out:
            lines.append("This leaves out any timer whose values are sealed.")
        if len(self.new) > TIMERS_NAMED:
            return [*lines, f"{len(self.new):,} timers are set."]
        return lines + [f'In {durations.in_words(wait)}: "{self._title(function)}".' for wait, function, _ in self.new]

    def carry_out(self, turn: Turn) -> None:
        for line in self.in_words():
            turn.store(ScriptPosts).note(self.draft.cause, line)
        last = turn.game.timers.aggregate(last=Max("number", default=0))["last"] if self.new else 0
        for start in range(0, len(self.cancelled), BATCH):
            _drop(turn, *self.cancelled[start : start + BATCH])
        timers = []
        deadlines = []
        for number, (wait, function, given) in enumerate(self.new, last + 1):
            timer = Timer(game=turn.game, number=number, function=function, is_sealed=self.draft.cause.is_sealed)
            timer.values = later.written_values(turn, self.draft, given)
            timer.post = turn.post.number
            turn.vouch(facts.TIMER, number, digest_of_waiting(vars(timer), TIMER_COLUMNS, is_sealed=timer.is_sealed))
            timers.append(timer)
            deadlines.append((number, turn.in_(wait), _label(turn.settings, timer), number))
        Timer.objects.bulk_create(timers)
        timer_ends.set_each(turn, deadlines)


def what_it_runs(settings: Settings, timer: Timer) -> str:
    cause = runs.cause_of(settings, timer.function)
    return f'"{cause.title}", under rule {cause.rule}' if cause.rule else f'"{cause.title}"'


def _label(settings: Settings, timer: Timer) -> str:
    return f"{capitalised(str(timer))}: {what_it_runs(settings, timer)}, from post {timer.post}"


def _drop(turn: Turn, *numbers: int) -> None:
    turn.game.timers.filter(number__in=numbers).delete()
    timer_ends.cancel(turn, *numbers)


def _after(draft: Draft, given: Mapping[str, Value]) -> None:
    when = given["when"]
    wait = later.as_wait(when - draft.now if isinstance(when, datetime) else when)
    stored_values.check_can_be_kept(given["values"])
    draft.budget.spend_changes()
    draft.deeds(later.Waiting).add_one()
    draft.deeds(Timers).new.append((wait, given["function"], given["values"]))


CALLS["after"] = _after
CALLS["cancel"] = lambda draft, given: draft.deeds(Timers).cancel(given["function"], given["values"])


@deadline(Priority.PLAY + 1)
def timer_ends(turn: Turn, number: str) -> None:
    timer = turn.game.timers.filter(number=int(number)).first()
    if timer is None or rest.is_resting(turn):
        return
    timer.delete()
    reader = GameReader.of(turn)
    budget = turn.store(Agenda).new_budget()
    [given] = later.read_values(reader, [timer.values])
    if not later.what_is_gone(reader, timer.function, given, budget):
        draft = Draft(reader, later.cause_of(turn.settings, timer.function, timer), budget, can_refuse=False)
        runs.run_or_refuse(turn, draft, runs.calling(timer.function, list(given or ())))


@on(rest.ScriptsWoke)
def start_those_that_fell_due(turn: Turn, _: rest.ScriptsWoke) -> None:
    running = set(turn.game.deadlines.filter(kind=timer_ends.name).values_list("subject", flat=True))
    late = [timer for timer in turn.game.timers.defer("values") if str(timer.number) not in running]
    timer_ends.set_each(turn, [(each.number, turn.now, _label(turn.settings, each), each.number) for each in late])


refer_to(
    Timer,
    Reference(
        "timer",
        find=lambda game, number: game.timers.filter(number=number).first(),
        key=lambda timer: timer.number,
        options=lambda seat: seat.game.timers.defer("values")[:TIMERS_OFFERED],
        describe=lambda timer: _label(timer.game.settings, timer),
        numbered=True,
    ),
)


def _has_timers(seat: Seat) -> bool:
    return seat.game.timers.exists()


WhichTimer = Annotated[Timer, Ask(label="Which")]


def _set_since(turn: Turn, seen: int) -> str | None:
    """A timer's number is free again once it has run."""
    timer = turn.given["timer"]
    return f"{capitalised(str(timer))} is now another timer, from post {timer.post}." if timer.post > seen else None


@action("Cancel a timer", by=Role.KEEPER, offered=_has_timers, stale=_set_since)
def cancel_timer(turn: Turn, timer: WhichTimer, reason: Prose) -> None:
    """Drop a timer that a script has set. To make it sooner or later, move its deadline."""
    running = turn.game.deadlines.filter(kind=timer_ends.name, subject=str(timer.number)).first()
    turn.did(f"cancelled {timer}")
    turn.corrected(_label(turn.settings, timer), stamp(running.at) if running else "waiting", "cancelled")
    _drop(turn, timer.number)
