"""What sealed runs have left in the scripts' own tables: timers' and motions' values, repetitions, and a count of steps."""

from games.engine.actions.turn import Turn
from games.engine.events import GameCopied, Unsealed, WordsRepeated
from games.engine.listeners import on
from games.scripts.models import UnwatchedWork
from games.scripts.world.commit import save_repetitions


@on(Unsealed)
def unseal_them(turn: Turn, unsealed: Unsealed) -> None:
    game = turn.game
    for rows in (game.timers, game.motions, game.repetitions):
        rows.filter(is_sealed=True).exclude(post=unsealed.but or 0).update(is_sealed=False)


@on(GameCopied)
def leave_them_behind(turn: Turn, _: GameCopied) -> None:
    turn.game.timers.filter(is_sealed=True).update(values=None)
    turn.game.motions.filter(is_sealed=True).update(values=None)
    turn.game.repetitions.filter(is_sealed=True).delete()
    UnwatchedWork.objects.filter(game=turn.game).update(steps=0)


@on(WordsRepeated)
def remember_where_revealed_words_came_from(turn: Turn, repeated: WordsRepeated) -> None:
    save_repetitions(turn, repeated.pairs, is_sealed=True)
