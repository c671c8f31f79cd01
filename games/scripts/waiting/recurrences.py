"""`@every`: functions that run again and again, by the calendar or counted from their enactment."""

from collections.abc import Iterable

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.settings.definitions import Settings
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.running_times import tie_to_deadline
from games.language import tree
from games.language.periods import Recurrence
from games.scripts import runs
from games.scripts.agenda import Agenda
from games.scripts.programs import program_of
from games.scripts.settings import has_scripts, zone_of
from games.scripts.waiting import rest
from games.scripts.world.draft import Draft
from games.scripts.world.reader import GameReader


def recurrences_in(settings: Settings) -> dict[str, Recurrence]:
    """By the subject of each one's deadline: its function's name, and a count if the function has several."""
    found: dict[str, Recurrence] = {}
    counts: dict[str, int] = {}
    for occasion, function in program_of(settings).occasions if has_scripts(settings) else ():
        if isinstance(occasion, tree.Every):
            counts[function] = counts.get(function, 0) + 1
            found[function if counts[function] == 1 else f"{function} {counts[function]}"] = occasion.recurrence
    return found


def _schedule(turn: Turn, subjects: Iterable[str]) -> None:
    recurrences = recurrences_in(turn.settings)
    places = {subject: place for place, subject in enumerate(recurrences)}
    deadlines = []
    for subject in subjects:
        cause = runs.cause_of(turn.settings, subject.partition(" ")[0])
        at = recurrences[subject].next_after(turn.game.paused_at or turn.now, zone_of(turn.settings))
        deadlines.append((subject, at, f'The clerk does "{cause.title}", under rule {cause.rule}', places[subject]))
    script_recurs.set_each(turn, deadlines)


@deadline(Priority.PLAY + 2)
def script_recurs(turn: Turn, subject: str) -> None:
    if subject not in recurrences_in(turn.settings) or rest.is_resting(turn):
        return
    _schedule(turn, [subject])
    function = subject.partition(" ")[0]
    cause = runs.cause_of(turn.settings, function)
    draft = Draft(GameReader.of(turn), cause, turn.store(Agenda).new_budget(), can_refuse=False)
    runs.run_or_refuse(turn, draft, runs.calling(function, []))


def _go_back_to_the_calendar(turn: Turn) -> None:
    """A pause moves every deadline on, but Monday is still Monday."""
    if by_the_calendar := [subject for subject, each in recurrences_in(turn.settings).items() if not each.interval]:
        _schedule(turn, by_the_calendar)


tie_to_deadline(script_recurs, after_pause=_go_back_to_the_calendar)


@on(SettingsChanged, order=1)
def start_or_stop(turn: Turn, change: SettingsChanged) -> None:
    """Each keeps its rhythm through any amendment but one to when it runs."""
    before, after = recurrences_in(change.before), recurrences_in(change.after)
    if stopped := before.keys() - after.keys():
        script_recurs.cancel(turn, *stopped)
    has_a_new_zone = zone_of(change.before) != zone_of(change.after)
    if changed := [
        name for name, each in after.items() if before.get(name) != each or (has_a_new_zone and not each.interval)
    ]:
        _schedule(turn, changed)


@on(rest.ScriptsWoke, order=1)
def start_again(turn: Turn, _: rest.ScriptsWoke) -> None:
    """The runs that were missed are not made up."""
    running = set(turn.game.deadlines.filter(kind=script_recurs.name).values_list("subject", flat=True))
    _schedule(turn, [subject for subject in recurrences_in(turn.settings) if subject not in running])
