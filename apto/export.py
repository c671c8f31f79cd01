from apto.board.effects import Instruction
from apto.models import AptoGame, Card, Claim, Player, Square, Stage
from games.sdk import Game, Rows, Section


def _players_are_on_a_ring(game: Game) -> None:
    for apto in game.apto_games.all():
        size, players = len(apto.board), apto.everyone()
        if not size or size % 2 or [square.position for square in apto.board] != list(range(size)):
            raise ValueError(f"the squares of {apto} do not make a ring")
        if any(player.position >= size for player in players):
            raise ValueError(f"a player of {apto} is off the board")
        if apto.status == Stage.PLAYING and not players:
            raise ValueError(f"{apto} is in play with no players")
        if not all(_is_in_its_post(game, square) for square in apto.board if square.given_in is not None):
            raise ValueError(f"an instruction of {apto} is not in the post that gave it")


def _is_in_its_post(game: Game, square: Square) -> bool:
    post = game.posts.filter(number=square.given_in or 0).first()
    if post is None or square.says is None:
        return False
    # A hidden post may have come without its words.
    return not post.salt or square.given_index in range(len(post.input.get("instructions") or ()))


Section(
    "apto",
    1,
    [
        Rows("apto_games", AptoGame, "number status opened_at winner", key=("number",), vouched="number status winner"),
        Rows(
            "squares",
            Square,
            "apto position fantasy_rule event says given_in given_index",
            key=("apto", "position"),
            shapes={"says": lambda says: says is None or Instruction.load(says)},
            vouched="apto position event says",
        ),
        Rows(
            "players",
            Player,
            "apto member position points rolls rolled_at wait",
            key=("apto", "member"),
            vouched="apto member position points rolls rolled_at wait",
        ),
        Rows(
            "cards",
            Card,
            "apto number says holder spent",
            shapes={"says": Instruction.load},
            vouched="apto number says holder spent",
        ),
        Rows("claims", Claim, "player fantasy_rule square roll claimed answer scored"),
    ],
    _players_are_on_a_ring,
)
