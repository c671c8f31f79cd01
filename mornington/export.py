import json
from typing import Any

from games.sdk import Game, Rows, Section
from mornington.models import Match, PlayedTurn, Status
from mornington.play.document import Document, Piece
from mornington.tube.network import LINES, STATIONS


def _are_counts(*counts: Any) -> bool:
    return all(type(count) is int and count >= 0 for count in counts)


def _are_stations(*names: Any) -> bool:
    return all(name in STATIONS for name in names)


def _is_sound(piece: Piece) -> bool:
    claimed_at = [hat.station for hat in piece.hats if hat.station is not None]
    texts = [piece.name, piece.visiting or "", *(hat.category for hat in piece.hats)]
    return (
        _are_stations(piece.station, piece.home, *piece.termini, *piece.stubs, *claimed_at)
        and _are_counts(piece.velocity, *piece.tokens.values())
        and piece.line in (None, *LINES)
        and all(type(text) is str for text in texts)
        and type(piece.moved_here) is type(piece.delayed) is bool
    )


def _document(stored: Any) -> bool:
    state = Document.read(stored)
    names = [piece.name for piece in state.pieces]
    losses = state.cascade.losses.values() if state.cascade else ()
    return (
        json.loads(json.dumps(state.written())) == stored
        and all(map(_is_sound, state.pieces))
        and len(set(names)) == len(names)
        and {state.turn, state.winner, *state.blocks.values()} <= {None, *names}
        and _are_stations(*state.stacks, *state.blocks, *state.packages, *state.stubs_taken)
        and _are_counts(state.forced_passes, *(count for lost in losses for count in lost.values()))
        and all(state.stacks.values())
        and (state.time is not None or stored["time"] is None)
    )


def _games_could_have_been_played(game: Game) -> None:
    members, matches = set(game.members.values_list("name", flat=True)), list(game.mornington_matches.all())
    for match in matches:
        state = match.state
        if not members.issuperset(piece.name for piece in state.pieces):
            raise ValueError(f"{match} has a piece that is nobody's")
        if (bool(state.turn), bool(state.winner)) != (match.status == Status.PLAYING, match.status == Status.WON):
            raise ValueError(f"the turn or the winner of {match} does not fit its status")
        if not (match.is_over or match is matches[-1]):
            raise ValueError(f"{match} is not over, though another has begun")
        if match.turns.filter(number__gt=match.turns_played).exists():
            raise ValueError(f"{match} has turns that it has not counted")


Section(
    "mornington",
    1,
    [
        Rows(
            "matches",
            Match,
            "number status document turns_played changed_post",
            key=("number",),
            shapes={"document": _document},
            vouched="number status document turns_played",
        ),
        Rows(
            "turns",
            PlayedTurn,
            "match number post player time forced line stations actions account",
            shapes={
                "line": lambda line: line in ("", *LINES),
                "stations": lambda stations: type(stations) is list and _are_stations(*stations),
                "actions": list[str],
                "account": list[str],
            },
        ),
    ],
    _games_could_have_been_played,
)
