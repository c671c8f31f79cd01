"""Which house actions a game has, and what stands between a member and each."""

from collections.abc import Iterator
from functools import cached_property

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import Settings
from games.engine.summaries import Facts, summary
from games.engine.text.words import listed
from games.inventions.house_actions.declared import Declared
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.house_actions.playable import Chooser, Playable
from games.inventions.house_actions.scripted import Scripted
from games.inventions.house_actions.validation import Declarations
from games.inventions.house_actions.waits import Use, Wait, uses_from_json, uses_in
from games.inventions.offices.definitions import OFFICES
from games.inventions.offices.holders import holders, offices_held
from games.scripts.programs import program_of
from games.scripts.settings import has_scripts


def house_actions_in(settings: Settings) -> dict[str, Playable]:
    """By name: those of settings, and then those of scripts."""
    return {each.name: each for each in _in_order(settings)}


def _in_order(settings: Settings) -> Iterator[Playable]:
    """One at a time, since the thread's page needs only the first few."""
    for name, house_action in settings.all_of(HOUSE_ACTIONS).items():
        yield Declared(settings, name, house_action)
    for function in program_of(settings).actions.values() if has_scripts(settings) else ():
        if function.button:
            yield Scripted(settings, function, function.button)


def house_action_named(seat: Seat, name: str) -> Playable:
    found = house_actions_in(seat.settings)
    if name not in found:
        known = f"It has {listed(found)}." if found else "It has none yet."
        raise Malformed.at("name", message=f"This game has no house action {for_message(name)}. {known}")
    return found[name]


@summary
def house_rules(game: Game) -> Facts:
    """Which actions have stopped, and the uses that members may still be waiting on."""
    playables = house_actions_in(game.settings)
    stopped = [name for name, each in playables.items() if each.why_stopped]
    waits: dict[str, set[Wait]] = {}
    for each in playables.values():
        if each.wait:
            waits.setdefault(each.wait.key, set()).add(each.wait)
    # Past the limit a button shows too soon, and its page says how long is left.
    rows = list(
        game.action_uses.filter(name__in=waits).select_related("member").order_by("-at", "-pk")[: limits.NOTICED_WAITS]
    )
    used: dict[str, dict[str, object]] = {}
    for row in rows:
        uses = uses_in(row)[-max(wait.times for wait in waits[row.name]) :]
        # By the latest use and not by the clock, so that the summary follows from the tables alone.
        latest = uses_in(rows[0])[-1]
        if any(wait.next_use(game, uses, latest) or wait.per for wait in waits[row.name]):
            is_plain = len(uses) == 1 and not any(wait.per for wait in waits[row.name])
            used.setdefault(row.name, {})[row.member.name] = (
                row.at.isoformat() if is_plain else [use.as_json() for use in uses]
            )
    return {"stopped": stopped, "used": used} if stopped or used else {}


def buttons(seat: Seat) -> Iterator[Playable]:
    """The actions that this member could use now, as far as that can be told with no query."""
    facts = house_rules.of(seat.game)
    held = offices_held(seat)
    for each in _in_order(seat.settings):
        if each.is_clerks or each.name in facts.get("stopped", ()) or (each.office and each.office not in held):
            continue
        uses = facts.get("used", {}).get(each.wait.key, {}).get(seat.name)
        if not (uses and each.wait.next_use(seat.game, uses_from_json(uses), Use.now(seat.game, seat.now))):
            yield each


class ActionAvailability(Chooser):
    """It reads each table once."""

    @cached_property
    def _holders(self) -> dict[str, Member]:
        return holders(self.seat.game)

    @cached_property
    def _uses(self) -> dict[str, list[Use]]:
        return {row.name: uses_in(row) for row in self.seat.game.action_uses.filter(member=self.seat.member)}

    def uses_of(self, wait: Wait) -> list[Use]:
        return self._uses.get(wait.key, []) if wait else []

    def why_nobody_can(self, playable: Playable) -> Refusal | None:
        if cause := playable.why_stopped:
            return playable.refusal(f'"{playable.title}" has stopped. {cause}', "stopped")
        if playable.is_clerks:
            return playable.refusal(f'Only the clerk does "{playable.title}".', "the_clerks")
        return None

    def why_not_theirs(self, playable: Playable) -> Refusal | None:
        seat = self.seat
        if playable.office and self._holders.get(playable.office) != seat.member:
            return playable.refusal(
                f"Only the {seat.settings[OFFICES[playable.office]].title} can do this.", "not_the_holder"
            )
        wait = playable.wait
        if again := wait.next_use(seat.game, self.uses_of(wait), Use.now(seat.game, seat.now)):
            return playable.refusal(f"You can do this {wait.in_words()}, and next {again}.", "too_soon")
        return None

    def refusal(self, playable: Playable) -> Refusal | None:
        """Why its button is not live."""
        return self.why_barred(playable) or playable.nothing_to_choose(self)

    def why_barred(self, playable: Playable) -> Refusal | None:
        """What would refuse it whatever its inputs."""
        if refusal := self.why_nobody_can(playable):
            return refusal
        return (self.why_not_theirs(playable) or playable.unmet(self)) if self.member else None


@on(SettingsChanged, order=2)
def say_what_stops(turn: Turn, change: SettingsChanged) -> None:
    """Scripts say so for their own."""
    before = Declarations(change.before)
    after = Declarations(change.after)
    for name, house_action in after.actions.items():
        was_stopped = name in before.actions and before.why_stopped(name)
        cause = after.why_stopped(name)
        if cause and not was_stopped:
            turn.note(f'"{house_action.title}" stops. {cause}')
        elif was_stopped and not cause:
            turn.note(f'"{house_action.title}" works again.')
    if house_actions_in(change.before) or house_actions_in(change.after):
        house_rules.outdate(turn)
