"""The house actions that the clerk does for every active member, again and again."""

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.events import MemberActed, SettingsChanged
from games.engine.listeners import on
from games.engine.settings.definitions import Settings
from games.engine.time.deadlines import Priority, deadline
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, HouseAction
from games.inventions.house_actions.effects import Performance, values_before
from games.inventions.house_actions.validation import Scope
from games.inventions.models import ScheduledAction
from games.ledger.store import store_of


def _set_the_next(turn: Turn, name: str) -> None:
    house = turn.settings[HOUSE_ACTIONS[name]]
    order = list(turn.settings.all_of(HOUSE_ACTIONS)).index(name)
    if house.every:
        clerk_acts.set(turn, name, turn.in_(house.every), f'The clerk does "{house.title}"', order)


@deadline(Priority.PLAY)
def clerk_acts(turn: Turn, name: str) -> None:
    house, rule = turn.settings[HOUSE_ACTIONS[name]], turn.settings.rule(HOUSE_ACTIONS[name])
    post = turn.announce(f"{house.title}, under rule {rule}.")
    store = store_of(turn)
    active = [member for member in store.members if member.is_available]
    # Totals are read once, so that they do not depend on who comes first.
    totals = store.for_formula(None, {each for each in house.names if each.startswith("total_")})
    names, lines = house.names.difference(totals), []
    for member in active:
        performance = Performance(house, rule, member, totals | values_before(store, names, member))
        if performance.is_allowed:
            performance.carry_out(store)
            lines += performance.lines
    post.notes += lines[: limits.CLERK_LINES] or ["Nothing changed."]
    if len(lines) > limits.CLERK_LINES:
        turn.note(f"The ledger has {len(lines) - limits.CLERK_LINES:,} more.")
    store.report_changes()
    _go_on_or_rest(turn, name, house, len(active))


def _go_on_or_rest(turn: Turn, name: str, house: HouseAction, members: int) -> None:
    """An abandoned game must not grow for ever, nor take for ever to catch up."""
    chore = turn.game.scheduled_actions.get(name=name)
    chore.steps += max(
        limits.CLERK_STEPS_A_RUN, members * (len(house.effects) + (house.dice.count if house.dice else 0))
    )
    chore.resting = chore.steps >= limits.CLERK_STEPS_UNWATCHED
    chore.save(update_fields=["steps", "resting"])
    if chore.resting:
        turn.announce(
            f'Nobody has posted for a long while, so the clerk rests from "{house.title}" until someone does.'
        )
    else:
        _set_the_next(turn, name)


@on(MemberActed)
def wake_resting_actions(turn: Turn, _: MemberActed) -> None:
    if not any(house.is_clerks for house in turn.settings.all_of(HOUSE_ACTIONS).values()):
        return
    if worked := list(turn.game.scheduled_actions.filter(steps__gt=0).order_by("name")):
        turn.game.scheduled_actions.update(steps=0, resting=False)
    for chore in worked:
        if chore.resting:
            turn.note(f'The clerk takes up "{turn.settings[HOUSE_ACTIONS[chore.name]].title}" again.')
            _set_the_next(turn, chore.name)


def scheduled_actions_in_force(settings: Settings) -> dict[str, HouseAction]:
    scope = Scope(settings)
    return {name: scope.actions[name] for name in scope.chores if not scope.why_stopped(name)}


@on(SettingsChanged, order=1)
def follow_the_rules(turn: Turn, change: SettingsChanged) -> None:
    """A chore keeps its rhythm through any amendment but one to its `every`."""
    before, after = scheduled_actions_in_force(change.before), scheduled_actions_in_force(change.after)
    for name in before.keys() - after.keys():
        clerk_acts.cancel(turn, name)
        turn.game.scheduled_actions.filter(name=name).delete()
    for name, house in after.items():
        if name not in before or before[name].every != house.every:
            ScheduledAction.objects.update_or_create(game=turn.game, name=name, defaults={"steps": 0, "resting": False})
            _set_the_next(turn, name)
