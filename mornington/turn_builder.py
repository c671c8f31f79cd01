"""The turn builder. Its whole state is the draft, so each choice is a link to a longer or a shorter one."""

import contextlib
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from games.sdk import DoorError, Malformed, Seat, error_messages
from mornington.actions import mornington_move, tried
from mornington.models import Match
from mornington.play import choices, notation, referee
from mornington.play.terms import Illegal
from mornington.play.tokens import Colour, Tokens
from mornington.play.turn import Action, Order, Play
from mornington.rules import token_running, victory
from mornington.rules.movement.velocity import ChangeVelocity
from mornington.rules.ranks import ranked
from mornington.settings import refusal, rules_of
from mornington.tube import diagram
from mornington.tube.spelling import Slip


@dataclass(frozen=True)
class Choice:
    label: str
    played: Play
    # What choosing it does to the player's tokens.
    change: dict[Colour, int]
    chosen: bool = False

    @property
    def draft(self) -> str:
        return str(self.played.order)

    @property
    def next_turns_bonus(self) -> Tokens | None:
        return _next_turns_bonus(self.played)


class Builder:
    def __init__(self, seat: Seat, match: Match, draft: str) -> None:
        self.seat, self.match, self.draft, self.rules = seat, match, draft, rules_of(seat.settings)
        self.played: Play | None = None
        self.problem = ""
        try:
            if draft.strip():
                self.played = self._tried(mornington_move.checked(seat.game, {"text": draft})[0]["text"])
        except DoorError as error:
            self.problem = error_messages(error.errors)[0][1] if isinstance(error, Malformed) else error.detail

    def _tried(self, text: str) -> Play:
        return tried(self.seat, self.match, str(self.seat.name), text)

    @property
    def next_turns_bonus(self) -> Tokens | None:
        return _next_turns_bonus(self.played) if self.played else None

    @property
    def lacking(self) -> Tokens | None:
        """What the player must still find to pay for the win, once their Terminus has paid them."""
        price = self.rules.get(victory.PRICE)
        held = referee.begin(self.match.state, self.rules, str(self.seat.name), Order()).piece.tokens
        short = {colour: count - held[colour] for colour, count in price.counts.items()} if price else {}
        return Tokens({colour: count for colour, count in short.items() if count > 0}) or None

    @cached_property
    def order(self) -> Order:
        """As much of the draft as can be read."""
        if self.played:
            return self.played.order
        with contextlib.suppress(Slip):
            return notation.read(self.draft[: mornington_move.fields["text"].max_length])  # type: ignore[attr-defined]
        return Order()

    @cached_property
    def moves(self) -> list[Choice]:
        """A Pass first. What the draft does before its Move, other than change LV, is kept."""
        first = tuple(
            each for each in self.order.actions if each.before_the_move and not isinstance(each, ChangeVelocity)
        )
        try:
            legal = choices.legal_moves(self.match.state, self.rules, first)
        except Illegal:
            legal = choices.legal_moves(self.match.state, self.rules)
        return [Choice(each.order.station or "Pass", each, each.net, self._is_drafted(each)) for each in legal]

    @property
    def why_only_a_pass(self) -> str:
        """Empty if the player has a Move."""
        if len(self.moves) > 1:
            return ""
        held = choices.why_held(self.match.state, self.rules)
        return refusal(self.seat, held).detail if held else "No station is open to you this turn, so you must Pass."

    def _is_drafted(self, move: Play) -> bool:
        drafted = self.played
        return bool(drafted and drafted.way == move.way and (not move.way or _lv(drafted) == _lv(move)))

    @property
    def by_velocity(self) -> list[tuple[int, str, list[Choice]]]:
        """Each LV, with the change that it takes."""
        now = self.moves[0].played.piece.velocity
        groups = groupby(self.moves[1:], key=lambda choice: now + _lv(choice.played))
        return [(lv, _in_words(lv - now), list(group)) for lv, group in groups]

    @property
    def targets(self) -> list[tuple[diagram.Stop, Choice]]:
        """For the map: the Move to each station that leaves the player richest, with the least change of LV."""

        def merit(choice: Choice) -> tuple[bool, list[int], int]:
            richness = [choice.change.get(colour, 0) for colour in reversed(ranked(self.rules))]
            return choice.chosen, richness, -abs(_lv(choice.played))

        best = {choice.label: choice for choice in sorted(self.moves[1:], key=merit)}
        return [(diagram.STOPS[station], choice) for station, choice in best.items()]

    @cached_property
    def further(self) -> list[tuple[str, list[Choice]]]:
        """By kind, the actions that could be added. With no draft, those that could go with a Pass."""
        base = self.played or (None if self.problem else self.moves[0].played)
        if base is None:
            return []
        found = groupby(choices.further_actions(self.match.state, base), key=lambda each: each[0].kind)
        return [(kind, [_added(base, action, played) for action, played in group]) for kind, group in found]

    @property
    def removable(self) -> list[tuple[Action, str]]:
        """Each action of the draft, with the draft that lacks it."""
        order = self.order
        return [
            (action, str(replace(order, actions=tuple(each for each in order.actions if each is not action))))
            for action in order.actions
        ]


def _next_turns_bonus(played: Play) -> Tokens | None:
    return played.rules[token_running.BONUS] if token_running.would_pay(played) else None


def _in_words(change: int) -> str:
    return f"{abs(change)} {'faster' if change > 0 else 'slower'}" if change else "as now"


def _lv(played: Play) -> int:
    """How much a turn changes LV before its Move."""
    changes = (each for each in played.order.actions if isinstance(each, ChangeVelocity))
    return sum(each.amount if each.sign == "+" else -each.amount for each in changes)


def _added(base: Play, action: Action, played: Play) -> Choice:
    change = {colour: count - base.piece.tokens[colour] for colour, count in played.piece.tokens.items()}
    return Choice(str(action), played, {colour: count for colour, count in change.items() if count})
