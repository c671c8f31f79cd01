"""The keeper's corrections to the Game State Document."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any

from games.sdk import Ask, Count, Malformed, Member, Prose, Role, Seat, Turn, WinUndone, action, in_words
from mornington.life_cycle import go_on, store
from mornington.models import Match, Status, latest_match
from mornington.play.document import Cascade, Document, Hat, Piece
from mornington.play.terms import Rules, Term
from mornington.play.tokens import Colour
from mornington.play.week import GameTime
from mornington.rules import turns
from mornington.rules.cascade import HAVENS
from mornington.rules.categories import CATEGORIES, NO_CATEGORY
from mornington.rules.hats import HATS
from mornington.rules.movement.blocks import PRICE as BLOCK_PRICE
from mornington.rules.movement.velocity import MOST_LV
from mornington.rules.packages import MOST as MOST_PACKAGES
from mornington.rules.stacks import HEIGHT
from mornington.rules.ticket_stubs import STUBS
from mornington.rules.visits import DELAY_PRICE
from mornington.settings import MORNINGTON, SINGLE, Station, rules_of
from mornington.summaries import mornington, status
from mornington.tube.network import LINES, STATIONS
from mornington.tube.spelling import Slip, line_coded, one_of


def _provided(term: Term[Any]) -> Ask:
    """A form shows it only where the rules have that part of the game."""
    return Ask(shown=lambda seat: SINGLE[term.name] in seat.settings)


def _players(seat: Seat) -> list[Member]:
    return list(seat.game.members.filter(name__in=[name for name, _ in mornington.of(seat.game).get("pieces", ())]))


Player = Annotated[Member, Ask(label="Player", options=_players)]
LineCode = Annotated[str, Ask(parse=line_coded, options=lambda _: [(code, line.name) for code, line in LINES.items()])]
Stack = Annotated[list[Colour], Ask(label="Tokens", help="One colour to a line, from the bottom.", widget="lines")]


@dataclass(frozen=True)
class MorningtonPurse:
    black: Count | None = None
    blue: Count | None = None
    red: Count | None = None
    bronze: Count | None = None
    silver: Count | None = None
    gold: Count | None = None


@dataclass(frozen=True)
class MorningtonPiecePatch:
    station: Station | None = None
    line: LineCode | None = None
    velocity: Annotated[Count | None, Ask(label="LV")] = None
    tokens: MorningtonPurse | None = None
    home: Station | None = None
    hats: Annotated[list[str] | None, Ask(help='Every category worn, one to a line, or "none".'), _provided(HATS)] = (
        None
    )
    stubs: Annotated[
        list[str] | None, Ask(help='Every station whose Stub is held, one to a line, or "none".'), _provided(STUBS)
    ] = None
    delayed: Annotated[bool | None, Ask(label="Delayed by a Late Arrival"), _provided(DELAY_PRICE)] = None


class Clearable(Enum):
    STACKS = "stacks"
    PACKAGES = "packages"
    BLOCKS = "blocks"


def _changed_since(turn: Turn, seen: int) -> str | None:
    if mornington.of(turn.game).get("changed_post", 0) > seen:
        return "The game has changed since this form was filled in, so check the map first."
    return None


@action(
    "Correct Mornington Crescent",
    by=Role.KEEPER,
    needs=MORNINGTON,
    offered=lambda seat: status(seat) not in (None, Status.ENTERING),
    stale=_changed_since,
)
def mornington_correct(
    turn: Turn,
    reason: Prose,
    players: dict[Player, Annotated[MorningtonPiecePatch, Ask(label="Their piece")]] | None = None,
    stacks: Annotated[
        dict[Annotated[Station, Ask(label="Station")], Stack] | None,
        Ask(help="These replace all the stacks."),
        _provided(HEIGHT),
    ] = None,
    packages: Annotated[
        list[Station] | None,
        Ask(help="One station to a line. These replace all the packages."),
        _provided(MOST_PACKAGES),
    ] = None,
    blocks: Annotated[
        dict[Annotated[Station, Ask(label="Station")], Player] | None,
        Ask(help="These replace all the blocks."),
        _provided(BLOCK_PRICE),
    ] = None,
    clear: Annotated[list[Clearable] | None, Ask(label="Remove all")] = None,
    cascade: Annotated[bool | None, Ask(label="A Cascade is running"), _provided(HAVENS)] = None,
    time: Annotated[
        GameTime | None, Ask(parse=GameTime.parse, label="Game Time", help='Of the latest turn, such as "Monday 0600".')
    ] = None,
    to_play: Annotated[Player | None, Ask(label="Whose turn it is", help="This reopens a game that is over.")] = None,
    winner: Annotated[Player | None, Ask(label="Winner", help="This ends the game.")] = None,
) -> None:
    """Set any part of the latest game's state. What you leave empty stays as it is."""
    match = latest_match(turn.game)
    if match is None or match.status == Status.ENTERING:
        raise turn.refusal(
            None, "No game of Mornington Crescent has started, so there is none to correct.", "not_playing"
        )
    if to_play and winner:
        raise Malformed.at("winner", message="A game that is won has nobody to play.")
    state = match.state.copy()
    for member, patch in (players or {}).items():
        _patch(state, rules_of(turn.settings), _piece(state, member, "players", member.name), patch)
    if stacks is not None:
        state.stacks = {station: tuple(stack) for station, stack in stacks.items() if stack}
    if packages is not None:
        state.packages = tuple(dict.fromkeys(packages))
    if blocks is not None:
        state.blocks = {station: _piece(state, owner, "blocks", station).name for station, owner in blocks.items()}
    # A form cannot send an empty list.
    for part in clear or ():
        setattr(state, part.value, getattr(Document(), part.value))
    if cascade is not None:
        state.cascade = (state.cascade or Cascade()) if cascade else None
    state.time = time or state.time
    if to_play:
        state.winner, state.forced_passes = None, 0
        turns.give_turn(state, _piece(state, to_play, "to_play").name)
    if winner:
        state.winner, state.turn = _piece(state, winner, "winner").name, None

    turn.did(f"corrected {match}")
    before = dict(_facts(match.state))
    for what, value in _facts(state):
        if value != before[what]:
            turn.corrected(what, in_words(before[what]), in_words(value))
    if (state.turn, state.winner) == (match.state.turn, match.state.winner):
        store(turn, match, state)
    else:
        _undo_win(turn, match)
        match.status = Status.PLAYING
        go_on(turn, match, state)


def _undo_win(turn: Turn, match: Match) -> None:
    if match.state.winner:
        former = turn.game.members.named(match.state.winner).get()
        turn.emit(WinUndone(former, f"game {match.number} of Mornington Crescent", ("mornington-game", match.number)))


def _piece(state: Document, member: Member, *path: str) -> Piece:
    if piece := state.piece_of(member.name):
        return piece
    raise Malformed.at(*path, message=f"{member} has no piece in this game.")


def _patch(state: Document, rules: Rules, piece: Piece, patch: MorningtonPiecePatch) -> None:
    def fault(field: str, message: str) -> Malformed:
        return Malformed.at("players", piece.name, field, message=message)

    def named(field: str, names: list[str], noun: str) -> list[str]:
        typed = [each for each in getattr(patch, field) if each.lower() != "none"]
        try:
            return list(dict.fromkeys(one_of(each, names, noun) for each in typed))
        except Slip as slip:
            raise fault(field, str(slip)) from None

    if (patch.velocity or 0) > rules[MOST_LV]:
        raise fault("velocity", f"LV runs from 0 to {rules[MOST_LV]}.")
    if patch.station not in (None, piece.station):
        piece.put_at(str(patch.station))
    for field in ("line", "velocity", "home", "delayed"):
        if getattr(patch, field) is not None:
            setattr(piece, field, getattr(patch, field))
    counts = vars(patch.tokens or MorningtonPurse())
    piece.tokens |= {Colour(colour): count for colour, count in counts.items() if count is not None}
    if patch.hats is not None:
        worn = {hat.category: hat for hat in piece.hats}
        categories = [*worn, NO_CATEGORY, *(category.name for category in rules[CATEGORIES])]
        piece.hats = tuple(worn.get(name, Hat(name)) for name in named("hats", categories, "category"))
    if patch.stubs is not None:
        freed, piece.stubs = piece.stubs, tuple(named("stubs", list(STATIONS), "station"))
        state.stubs_taken = tuple(sorted(set(state.stubs_taken).difference(freed).union(piece.stubs)))


def _facts(state: Document) -> Iterator[tuple[str, Any]]:
    for piece in state.pieces:
        own = {
            "station": piece.station,
            "line": piece.line,
            "LV": piece.velocity,
            **{colour.label: count for colour, count in piece.tokens.items()},
            "Home": piece.home,
            "Hats": [hat.category for hat in piece.hats],
            "Stubs": piece.stubs,
            "delay": piece.delayed,
        }
        yield from ((f"the {what} of {piece.name}", value) for what, value in own.items())
    yield from {
        "stacks": state.stacks,
        "packages": state.packages,
        "blocks": state.blocks,
        "Cascade": state.cascade is not None,
        "Game Time": state.time,
        "whose turn it is": state.turn,
        "winner": state.winner,
    }.items()
