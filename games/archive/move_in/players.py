"""A keeper brings in the players of a game that was kept elsewhere."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from games.archive.move_in.actions import PASTED, Read, ReadingWarning, read_by, warn_of
from games.archive.move_in.cells import fault_on, read_cells
from games.archive.readers.players import NAME, Player, Roster, read_players
from games.archive.readers.tables import Column
from games.engine import player_names
from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.models import Game, Member
from games.engine.schema.annotations import Ask
from games.engine.text.words import counted, listed
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds, Value
from games.ledger.store import store_of
from games.members.admission.actions import enrol
from games.members.admission.seat_claims import TIME_TO_CLAIM, invite_to

Chosen = Annotated[
    dict[str, Annotated[str, Ask(least=0)]] | None,
    Ask(
        help=f'What a column is, by its heading: a tracker\'s name, "{NAME}" for the players\' names, or "" to leave it out.',
        secret=True,
        example={"name": NAME},
    ),
]


@dataclass(frozen=True)
class PlayersImported:
    seats: list[str]
    warnings: list[ReadingWarning]


class _WithNewcomers(Referents):
    """A cell can name any player of its own table, though they are not a member yet."""

    def __init__(self, game: Game, roster: Roster, keeper: str | None) -> None:
        super().__init__(game)
        self._newcomers = {player_names.folded(player.name): player.name for player in roster.players}
        # The keeper keeps their name's spelling, whatever their row has.
        if keeper and player_names.folded(keeper) in self._newcomers:
            self._newcomers[player_names.folded(keeper)] = keeper

    def member(self, name: str) -> Member | None:
        newcomer = self._newcomers.get(player_names.folded(name))
        return Member(name=newcomer) if newcomer else super().member(name)


def tracker_columns(game: Game) -> dict[str, Column]:
    trackers = {name: each for name, each in game.settings.all_of(TRACKERS).items() if not each.is_games}
    return {name: Column(title_of(name, each), each.holds is Holds.NUMBER) for name, each in trackers.items()}


def roster_of(game: Game, text: str, chosen: dict[str, str] | None) -> Read[Roster]:
    return read_by(partial(read_players, columns=tracker_columns(game), chosen=chosen), text)


def checked(game: Game, roster: Roster, keeper: str | None) -> list[tuple[Player, dict[str, Value]]]:
    """Raises Malformed. The keeper's own row is theirs, and no other name that is here already is taken on trust."""
    trackers = game.settings.all_of(TRACKERS)
    referents = _WithNewcomers(game, roster, keeper)
    here = set(game.members.values_list("folded_name", flat=True)) - {player_names.folded(keeper or "")}
    seated = []
    for player in roster.players:
        if player_names.folded(player.name) in here:
            raise fault_on(
                player.line, f"{player.name} is in this game already. Leave the row out, or change the name."
            )
        seated.append((player, read_cells(player.line, player.values, trackers, referents)))
    return seated


def _reading(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    return {"text": roster_of(game, given["text"], given.get("columns"))}


@action("Bring in players", by=Role.KEEPER, prepare=_reading)
def import_players(
    turn: Turn, text: Annotated[Read[Roster], PASTED, Ask(example="name\nDee\nEve")], columns: Chosen = None
) -> PlayersImported:
    """Add players and their scores from a spreadsheet. Each becomes a seat, which its player claims by a link."""
    seated = []
    for player, values in checked(turn.game, text.found, turn.name):
        own = player_names.folded(player.name) == turn.actor.folded_name
        member = turn.actor if own else Member.objects.create(game=turn.game, name=player.name, claimable=True)
        seated.append((member, values))
    turn.did(f"brought in {counted(len(seated), 'player')}")
    turn.note(f"Seated: {listed(member for member, _ in seated)}.")
    warnings = warn_of(turn, text.found.warnings)
    for member, _ in seated:
        if not member.is_member:
            enrol(turn, member)
    store = store_of(turn)
    for member, values in seated:
        for name, value in values.items():
            store.set_typed(member, name, value, turn.settings.rule(TRACKERS[name]), "Brought in by a keeper")
    store.report_changes()
    invite_to(turn, [member for member, _ in seated if member.claimable], TIME_TO_CLAIM)
    return PlayersImported([member.name for member, _ in seated], warnings)
