"""The house actions that the clerk does for every active member, again and again."""

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.events import MemberActed, SettingsChanged
from games.engine.listeners import on
from games.engine.settings.definitions import Settings
from games.engine.time.deadlines import Priority, deadline
from games.inventions.house_actions import as_statements
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, HouseAction
from games.inventions.house_actions.validation import Declarations
from games.inventions.models import ScheduledAction
from games.language.run.budget import Budget
from games.ledger.store import store_of
from games.scripts import runs
from games.scripts.world.draft import Draft
from games.scripts.world.reader import GameReader


def _schedule_next_run(turn: Turn, name: str) -> None:
    house_action = turn.settings[HOUSE_ACTIONS[name]]
    order = list(turn.settings.all_of(HOUSE_ACTIONS)).index(name)
    if house_action.every:
        clerk_acts.set(turn, name, turn.in_(house_action.every), f'The clerk does "{house_action.title}"', order)


@deadline(Priority.PLAY)
def clerk_acts(turn: Turn, name: str) -> None:
    house_action = turn.settings[HOUSE_ACTIONS[name]]
    rule = turn.settings.rule(HOUSE_ACTIONS[name])
    post = turn.announce(f"{house_action.title}, under rule {rule}.")
    store = store_of(turn)
    active = [member for member in store.members if member.is_available]
    # Totals are read once, so that they do not depend on who comes first.
    totals = store.for_formula(None, {each for each in house_action.names_read if each.startswith("total_")})
    names = house_action.names_read.difference(totals)
    statements = as_statements.statements_of(house_action, store.trackers)
    cause = as_statements.cause_of(turn.settings, name, None, statements)
    reader = GameReader.of(turn)
    # Flat formulas are bounded by their length, so only those that read the game share a budget.
    shared = Budget()
    changes_before = len(store.changes)
    for member in active:
        draft = Draft(reader, cause, Budget() if house_action.is_flat else shared, can_refuse=False)
        draft.dealer = as_statements.Thrower(turn, draft.cause, member)
        reading = totals | as_statements.values_before(store, names, member)
        runs.run_or_refuse(turn, draft, as_statements.running(statements, reading, member))
    if len(store.changes) == changes_before:
        post.notes.append("Nothing changed.")
    store.report_changes()
    _go_on_or_rest(turn, name, house_action, len(active))


def _go_on_or_rest(turn: Turn, name: str, house_action: HouseAction, members: int) -> None:
    """An abandoned game must not grow for ever, nor take for ever to catch up."""
    scheduled = turn.game.scheduled_actions.get(name=name)
    dice = house_action.dice.count if house_action.dice else 0
    steps = members * (len(house_action.effects) + dice)
    scheduled.steps += max(steps, limits.CLERK_STEPS_A_RUN)
    scheduled.resting = scheduled.steps >= limits.CLERK_STEPS_UNWATCHED
    scheduled.save(update_fields=["steps", "resting"])
    if scheduled.resting:
        turn.announce(
            f'Nobody has posted for a long while, so the clerk rests from "{house_action.title}" until someone does.'
        )
    else:
        _schedule_next_run(turn, name)


@on(MemberActed)
def wake_resting_actions(turn: Turn, _: MemberActed) -> None:
    if not any(house_action.is_clerks for house_action in turn.settings.all_of(HOUSE_ACTIONS).values()):
        return
    worked = list(turn.game.scheduled_actions.filter(steps__gt=0).order_by("name"))
    if worked:
        turn.game.scheduled_actions.update(steps=0, resting=False)
    for scheduled in worked:
        if scheduled.resting:
            turn.note(f'The clerk takes up "{turn.settings[HOUSE_ACTIONS[scheduled.name]].title}" again.')
            _schedule_next_run(turn, scheduled.name)


def scheduled_actions_in_force(settings: Settings) -> dict[str, HouseAction]:
    declared = Declarations(settings)
    return {name: declared.actions[name] for name in declared.clerks_actions if not declared.why_stopped(name)}


@on(SettingsChanged, order=1)
def start_or_stop_scheduled_actions(turn: Turn, change: SettingsChanged) -> None:
    """An action keeps its rhythm through any amendment but one to its `every`."""
    before = scheduled_actions_in_force(change.before)
    after = scheduled_actions_in_force(change.after)
    for name in before.keys() - after.keys():
        clerk_acts.cancel(turn, name)
        turn.game.scheduled_actions.filter(name=name).delete()
    for name, house_action in after.items():
        if name not in before or before[name].every != house_action.every:
            ScheduledAction.objects.update_or_create(game=turn.game, name=name, defaults={"steps": 0, "resting": False})
            _schedule_next_run(turn, name)
