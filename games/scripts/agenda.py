"""What waits until a turn's action or deadline is over: the triggers, and only then the look for a winner."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from games.engine.actions.turn import Turn, TurnStore
from games.engine.errors import Refusal
from games.engine.events import Finishing
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.registry import Registry
from games.language import limits
from games.language.errors import OverBudget
from games.language.run.budget import Budget
from games.language.run.values import Ref, Value
from games.ledger.life_cycle.victory import LookingForAWinner, look_for_a_winner
from games.ledger.store import Store, ValueChange, store_of
from games.scripts import runs
from games.scripts.programs import program_of
from games.scripts.settings import has_scripts
from games.scripts.waiting import rest
from games.scripts.world.draft import Draft
from games.scripts.world.player_words import member_ref
from games.scripts.world.reader import GameReader
from games.state.store import ThingStore

# Starting a run is work too, however little the run then does.
STEPS_TO_START = 10
# By name, what does each kind of task.
TASK_KINDS: Registry[str, Callable[["Agenda", GameReader, "Task"], None]] = Registry("kind of task")


@dataclass(frozen=True)
class Task:
    """It is plain data, so that it can wait in a suspended turn."""

    kind: str
    # The function that it is about, to be named if it cannot be done.
    function: str
    # For a trigger, this is its event.
    subject: str
    arguments: tuple[Value, ...] = ()
    # For a trigger of a value, the first and the last change to that.
    changes: tuple[ValueChange, ...] = ()
    depth: int = 0

    def as_json(self) -> dict[str, Any]:
        """Only an action's events have arguments that are not references, and an action is never suspended."""
        arguments = [each and [each.type, each.key] for each in self.arguments]
        return vars(self) | {"arguments": arguments, "changes": [change.as_json() for change in self.changes]}

    @classmethod
    def from_json(cls, kept: dict[str, Any], members: dict[int, Member]) -> "Task":
        arguments = tuple(each and Ref(*each) for each in kept["arguments"])
        changes = tuple(ValueChange.from_json(each, members) for each in kept["changes"])
        return replace(cls(**kept), arguments=arguments, changes=changes)


class Agenda(TurnStore):
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        # All the triggers share one budget, and all the `@before`s another.
        self.budget = Budget()
        self.guards_budget = Budget()
        self.owes_a_look = False
        self.is_looking = False
        self._budgets = [self.budget]
        self._tasks: deque[Task] = deque()
        self._depth = 0

    def finish(self) -> None:
        """Its work comes after every store's, when the turn is `Finishing`."""

    def write(self) -> None:
        """It has no table."""

    def new_budget(self) -> Budget:
        """For a run that no trigger started. It counts towards a rest."""
        self._budgets.append(Budget())
        return self._budgets[-1]

    def suspended(self) -> dict[str, Any]:
        return {
            "budgets": [vars(budget) for budget in self._budgets],
            "owes_a_look": self.owes_a_look,
            "tasks": [task.as_json() for task in self._tasks],
        }

    def resume(self, state: dict[str, Any]) -> None:
        self._budgets = [Budget(**each) for each in state["budgets"]]
        self.budget = self._budgets[0]
        self.owes_a_look = state["owes_a_look"]
        members = self.turn.game.members.in_bulk()
        self._tasks = deque(Task.from_json(each, members) for each in state["tasks"])

    def add(self, task: Task) -> None:
        self._tasks.append(replace(task, depth=self._depth + 1))

    def hear(self, event: str, arguments: tuple[Value, ...] = (), changes: tuple[ValueChange, ...] = ()) -> None:
        """A trigger runs only if it hears the event both now and when its turn comes."""
        for function in program_of(self.turn.settings).triggers.get(event, ()):
            self.add(Task("trigger", function, event, arguments, changes))

    def run_trigger(self, reader: GameReader, task: Task) -> None:
        function = task.function
        if function not in reader.program.triggers.get(task.subject, ()):
            return
        cause = runs.cause_of(self.turn.settings, function)
        draft = Draft(reader, cause, self.budget, can_refuse=False)

        def work(draft: Draft) -> Value:
            draft.budget.spend(STEPS_TO_START)
            arguments = _before_and_after(reader, *task.changes) if task.changes else list(task.arguments)
            return runs.calling(function, arguments)(draft)

        outcome = runs.run_or_refuse(self.turn, draft, work, lead=f"Under rule {cause.rule}, ")
        if isinstance(outcome.stop, OverBudget):
            self._tasks.clear()

    def hear_of_changes(self) -> None:
        """Once for each holder whose value is now different from when this was last called."""
        if not has_triggers(self.turn):
            return
        for first, last in store_of(self.turn).take_net_changes():
            if first.before != last.after:
                self.hear(f"{first.tracker} changed", changes=(first, last))

    def work_through(self) -> None:
        self.hear_of_changes()
        reader = None
        while self._tasks:
            task = self._tasks.popleft()
            self._depth = task.depth
            if task.depth > limits.TRIGGER_DEPTH:
                cause = runs.cause_of(self.turn.settings, task.function)
                too_deep = f"Triggers can set one another off {limits.TRIGGER_DEPTH} deep at the most."
                runs.report_fault(self.turn, cause, Refusal(too_deep, runs.FAULT, cause.rule))
                continue
            reader = reader or GameReader.of(self.turn)
            TASK_KINDS[task.kind](self, reader, task)
            self.hear_of_changes()

    def look(self) -> None:
        self.owes_a_look = False
        self.is_looking = True
        look_for_a_winner(self.turn)
        self.is_looking = False

    @property
    def steps(self) -> int:
        return sum(max(budget.steps, limits.STEPS_A_RUN) for budget in self._budgets if budget.steps)


TASK_KINDS["trigger"] = Agenda.run_trigger


def _before_and_after(reader: GameReader, first: ValueChange, last: ValueChange) -> list[Value]:
    holder = [member_ref(first.member)] if first.member else []
    ends = [reader.from_stored(first.tracker, stored) for stored in (first.before, last.after) if stored is not None]
    return holder + ends


def has_triggers(turn: Turn) -> bool:
    return has_scripts(turn.settings) and bool(program_of(turn.settings).triggers) and not rest.is_resting(turn)


def tell_scripts(turn: Turn, event: str, *arguments: Value) -> None:
    """Its triggers will run once the action or deadline is over."""
    if has_triggers(turn):
        turn.store(Agenda).hear(event, arguments)


def run_guards(turn: Turn, action: str, *arguments: Value) -> bool:
    """Runs each `@before` of the action, for the actor, and gives whether there was any. Raises a Refusal if one refuses."""
    functions = program_of(turn.settings).before(action) if has_scripts(turn.settings) else []
    if not functions:
        return False
    agenda = turn.store(Agenda)
    reader = GameReader.of(turn)
    for function in functions:
        cause = runs.cause_of(turn.settings, function, turn.actor)
        draft = Draft(reader, cause, agenda.guards_budget, can_refuse=True)
        work = runs.calling(function, [member_ref(turn.actor), *arguments])
        runs.run_or_refuse(turn, draft, work, lead=f"Under rule {cause.rule}, ")
        agenda.hear_of_changes()
    return True


@on(LookingForAWinner)
def let_the_triggers_go_first(turn: Turn, look: LookingForAWinner) -> None:
    if has_triggers(turn) and not turn.store(Agenda).is_looking:
        look.is_put_off = True
        turn.store(Agenda).owes_a_look = True


@on(Finishing)
def finish_the_agenda(turn: Turn, _: Finishing) -> None:
    if Agenda not in turn.stores and not (Store in turn.stores and has_triggers(turn)):
        return
    agenda = turn.store(Agenda)
    # A win can set off triggers that make another winner, so the looks are limited as the triggers are.
    for looks_left in reversed(range(limits.TRIGGER_DEPTH)):
        agenda.work_through()
        for kind in (Store, ThingStore):
            if kind in turn.stores:
                turn.stores[kind].finish()
        if not (agenda.owes_a_look and looks_left):
            break
        agenda.look()
    if turn.settling and agenda.steps:
        rest.count_unwatched_work(turn, agenda.steps)
