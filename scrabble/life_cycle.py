"""How a Scrabble game begins and ends, and how it follows the members' coming and going."""

from games.sdk import (
    MemberLeft,
    PresenceChanged,
    RoundEnded,
    SettingsChanged,
    Turn,
    Won,
    counted,
    link_numbers,
    listed,
    on,
    table,
)
from scrabble.models import Hand, ScrabbleGame, current_scrabble
from scrabble.play import tiles
from scrabble.settings import SCRABBLE
from scrabble.summaries import scrabble_table

link_numbers("Scrabble game", "[0-9]{1,6}", "scrabble-game")


@on(SettingsChanged)
def set_out_the_board(turn: Turn, change: SettingsChanged) -> None:
    """A game that a repeal stopped goes on from where it was."""
    if change.starts(SCRABBLE) and not turn.game.scrabble_games.exists():
        _begin(turn, 1)


def _begin(turn: Turn, number: int) -> None:
    turn.game.scrabble_games.create(number=number, started_at=turn.now)
    scrabble_table.outdate(turn)


def waiting_for(scrabble: ScrabbleGame) -> list[Hand]:
    """Those who must pass before a game with an empty bag ends."""
    return [hand for hand in scrabble.held.values() if hand.tiles and hand.member.is_available and not hand.passed]


def tiles_moved(turn: Turn, scrabble: ScrabbleGame) -> None:
    """Call it after any change to the game, which may have been the one that ends it."""
    scrabble_table.outdate(turn)
    if not scrabble.bag and not waiting_for(scrabble):
        end(turn, scrabble, "the bag is empty, and everyone who could play has passed")


def end(turn: Turn, scrabble: ScrabbleGame, because: str, went_out: Hand | None = None) -> None:
    left_over = sum(tiles.value(hand.tiles) for hand in scrabble.held.values())
    rows = []
    for hand in scrabble.held.values():
        change = left_over if hand is went_out else -tiles.value(hand.tiles)
        hand.score += change
        hand.save()
        rows.append((hand.member, hand.score - change, f"{change:+d}" if change else "0", hand.score))
    winners = scrabble.winners()
    result = f"{listed(winners)} {'tie' if len(winners) > 1 else 'wins'}" if winners else "Nobody wins"
    post = turn.announce(
        f"{scrabble} is over: {because}. {result}. Every tile goes back, and Scrabble game {scrabble.number + 1} begins.",
        table(["Member", "Before", "Tiles left", "Score"], sorted(rows, key=lambda row: -row[-1])) if rows else "",
    )
    post.badge = "game over"
    scrabble.ended_at, scrabble.ended_post = turn.now, post.number
    scrabble.save()
    turn.emit(Won(winners, str(scrabble), ("scrabble-game", scrabble.number)))
    _begin(turn, scrabble.number + 1)


@on(PresenceChanged, needs=SCRABBLE)
def wait_for_nobody_who_is_away(turn: Turn, change: PresenceChanged) -> None:
    if not change.member.is_available:
        tiles_moved(turn, current_scrabble(turn.game))


@on(MemberLeft)
def return_a_leavers_tiles(turn: Turn, left: MemberLeft) -> None:
    """Also while Scrabble is repealed, since it may come back."""
    held = Hand.objects.filter(scrabble__game=turn.game, scrabble__ended_at=None, member=left.member)
    if hand := held.exclude(tiles="").first():
        turn.note(
            f"{left.member} returns {counted(len(hand.tiles), 'tile')} to the bag: {tiles.spelt_out(hand.tiles)}."
        )
        hand.change(loses=hand.tiles)
        scrabble_table.outdate(turn)


@on(RoundEnded, needs=SCRABBLE)
def post_the_scores(turn: Turn, ended: RoundEnded) -> None:
    scrabble = current_scrabble(turn.game)
    if any(hand.score for hand in scrabble.held.values()):
        rows = [(hand.member, hand.score, len(hand.tiles)) for hand in scrabble.standings() if hand.pk]
        turn.announce(
            f"The scores in {scrabble}, at the end of {ended.round}:", table(["Member", "Score", "Tiles"], rows)
        )
    else:
        turn.note(f"The scores in {scrabble} are all 0.")
