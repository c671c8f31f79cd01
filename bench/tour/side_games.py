"""The stops at the sub-games."""

from collections.abc import Iterator

from bench import big_game
from bench.tour.playing import WORDS
from bench.tour.stops import Guide, Stop
from games.engine.models import Game
from scrabble.models import current_scrabble

EFFECT = {"kind": "move", "squares": 1}


def scrabble(guide: Guide) -> Iterator[Stop]:
    yield from guide.plays("keeper", "scrabble-end", reason=WORDS)
    yield from guide.plays("keeper", "scrabble-deal", member="ada", tiles="RULEA", reason=WORDS)
    yield from guide.tries("keeper", "scrabble-return", member="ada", tiles="R", reason=WORDS)
    yield from guide.tries("keeper", "scrabble-correct", member="ada", score=5, reason=WORDS)
    yield from guide.tries("ada", "scrabble-exchange", tiles="R")
    yield guide.page("ada", "scrabble/check/?word=RULE&at=F8")
    yield from guide.plays("ada", "scrabble-play", word="RULE", at="F8")
    yield from guide.tries("keeper", "scrabble-withdraw", play=1, reason=WORDS)
    guide.do("keeper", "scrabble-deal", member="bob", tiles=current_scrabble(guide.club.game).bag, reason=WORDS)
    yield from guide.tries("ada", "scrabble-pass")


def mornington(guide: Guide) -> Iterator[Stop]:
    guide.amend(big_game.borrowed("mornington", "mornington.blast_sacrifice"))
    guide.do("ada", "mornington-enter", home="Vauxhall")
    yield from guide.plays("bob", "mornington-enter", home="Seven Sisters")
    yield from guide.plays("ada", "mornington-start")
    yield guide.page("ada", "mornington/parts/?turn=Brixton")
    yield guide.api("ada", "GET", "mornington/moves/")
    yield guide.api("ada", "GET", "mornington/preview/?text=Brixton+(VC)+[LV%2B2]")
    yield from guide.plays("ada", "mornington-move", text="Brixton (VC) [LV+2]")
    yield from guide.tries("ada", "mornington-sacrifice", colours=["red"])
    yield from guide.tries("keeper", "mornington-correct", to_play="ada", reason=WORDS)
    yield from guide.tries("ada", "mornington-leave")


def apto(guide: Guide) -> Iterator[Stop]:
    yield from guide.plays("ada", "apto-open")
    guide.do("bob", "apto-join")
    yield from guide.plays("ada", "apto-join")
    yield from guide.plays("ada", "apto-add-card", text=WORDS, effect=EFFECT)
    guide.club.wait(days=2)
    game = guide.latest("apto_games")
    card, event = game.cards.latest("number").number, next(each for each in game.board if each.event)
    yield from guide.plays("keeper", "apto-move-card", card=card, holder="ada", reason=WORDS)
    yield from guide.tries(
        "keeper", "apto-rewrite-square", square=event.position, text=WORDS, effect=EFFECT, reason=WORDS
    )
    square = next(each for each in game.board[2:] if each.fantasy_rule_id).position
    # So that both games land on the same kind of square.
    Game.objects.filter(pk=game.game_id).update(loaded_dice=[1])
    guide.do("keeper", "apto-correct", member="ada", square=square - 1, reason=WORDS)
    yield from guide.tries("ada", "apto-play-card", card=card)
    yield from guide.plays("ada", "apto-roll")
    yield from guide.tries("keeper", "apto-correct", member="bob", points=3, reason=WORDS)
    claim = guide.do("ada", "post-fantasy-rule", text=WORDS, claims_square=True)["number"]
    guide.club.judge(claim)
    yield from guide.tries("keeper", "apto-correct-claim", fantasy_rule=claim, abides=False, reason=WORDS)
    yield from guide.tries("keeper", "apto-abandon", reason=WORDS)
