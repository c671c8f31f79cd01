"""What scripts know of the rounds."""

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.language.types import MEMBER
from games.language.vocabulary import Event
from games.rounds.events import RoundEnded
from games.scripts.agenda import tell_scripts
from games.scripts.extensions import EVENTS
from games.scripts.world.player_words import member_ref

EVENTS["fantasy round ended"] = Event(
    {"winner": MEMBER}, "a round of fantasy rules ends, with its winner if it has one"
)


@on(RoundEnded, order=1)
def tell_of_the_end(turn: Turn, ended: RoundEnded) -> None:
    tell_scripts(turn, "fantasy round ended", member_ref(ended.round.winner))
