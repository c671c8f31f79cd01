"""Writing a game down, and keeping its clock."""

from games.sdk import DueKind, Priority, SettingsChanged, Turn, Won, deadline, on, tie_to_deadline
from mornington.models import Match, PlayedTurn, Status, latest_match
from mornington.play import referee
from mornington.play.document import Document
from mornington.play.turn import Play
from mornington.rules import turns
from mornington.rules.timetable import game_time
from mornington.settings import FORCED_PASSES, MORNINGTON, TURN_PERIOD, rules_of
from mornington.summaries import mornington, status

YOUR_TURN = DueKind("mornington-turn", MORNINGTON)


def store(turn: Turn, match: Match, state: Document) -> None:
    match.state, match.document, match.changed_post = state, state.written(), turn.post.number
    match.save()
    mornington.outdate(turn)


def call_the_player(turn: Turn, match: Match) -> None:
    """Starts the clock of whoever has the turn, or stops it if nobody has."""
    name = match.state.turn
    if name is None or not turn.runs(MORNINGTON):
        forced_pass.cancel(turn, "")
        YOUR_TURN.clear(turn, "")
        return
    until = turn.in_(turn.settings[TURN_PERIOD]) if turn.runs(FORCED_PASSES) else None
    if until:
        forced_pass.set(turn, "", until, f"{name} gets a Forced Pass")
    else:
        forced_pass.cancel(turn, "")
    YOUR_TURN.set(
        turn, "", "Take your turn at Mornington Crescent", ["mornington"], until, of=turn.game.members.named(name)
    )


def go_on(turn: Turn, match: Match, state: Document, *, new_turn: bool = True) -> None:
    """Play goes on from this state, unless the game is won or lapses."""
    lapsed = None if state.winner else turns.why_lapsed(state, rules_of(turn.settings))
    if state.winner or lapsed:
        match.status, state.turn = Status.LAPSED if lapsed else Status.WON, None
    store(turn, match, state)
    if new_turn or match.is_over:
        call_the_player(turn, match)
    if match.is_over:
        news = f"Game {match.number} lapses: {lapsed}" if lapsed else f"{state.winner} wins game {match.number}"
        post = turn.announce(f"{news}. Members may now enter a new game of Mornington Crescent.")
        if state.winner:
            post.badge = "won"
            winners = list(turn.game.members.named(state.winner))
            turn.emit(Won(winners, f"game {match.number} of Mornington Crescent", ("mornington-game", match.number)))


def write_down(turn: Turn, match: Match, played: Play) -> None:
    account = [str(effect) for effect in played.effects]
    for line in account:
        turn.note(line)
    match.turns_played += 1
    PlayedTurn.objects.create(
        match=match,
        number=match.turns_played,
        post=turn.post.number,
        player=turn.member or turn.game.members.named(played.piece.name).get(),
        time=str(game_time.now(played) or ""),
        forced=played.forced,
        line=played.way.line if played.way else "",
        stations=list(played.way.stations) if played.way else [],
        actions=[action.on_record for action in played.order.actions],
        account=account,
    )
    go_on(turn, match, referee.after(played))


def game_time_of(played: Play) -> str:
    time = game_time.now(played)
    return f", at {time} Game Time" if time else ""


@deadline(Priority.PLAY, needs=FORCED_PASSES, recurs=True)
def forced_pass(turn: Turn, _: str) -> None:
    match = latest_match(turn.game)
    if match and match.status == Status.PLAYING:
        played = referee.forced_pass(match.state, rules_of(turn.settings))
        turn.announce(f"{played.piece.name} is out of time, and gets a Forced Pass{game_time_of(played)}.")
        write_down(turn, match, played)


tie_to_deadline(forced_pass, due=YOUR_TURN)


@on(SettingsChanged, needs=MORNINGTON)
def follow_the_amendment(turn: Turn, change: SettingsChanged) -> None:
    match = latest_match(turn.game) if status(turn) == Status.PLAYING else None
    if match is None or match.status != Status.PLAYING:
        return
    if change.starts(MORNINGTON) or change.starts(FORCED_PASSES) or change.stops(FORCED_PASSES):
        call_the_player(turn, match)
    state = match.state
    if state.time and (morning := game_time.awake(rules_of(turn.settings), state.time)) != state.time:
        turn.note(f"Game Time has no {state.time} now, so it becomes {morning}.")
        state.time = morning
    # Even if nothing moved, since open pages must list the Moves again.
    store(turn, match, state)
