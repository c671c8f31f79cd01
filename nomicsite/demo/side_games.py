"""A game of aPTomic with words on the Scrabble board and a game of aPTo! under way."""

from nomicsite.demo.aptomic import judge, post
from nomicsite.demo.stage import KEEPER, Stage

ROUND_ZERO = [
    ("ada", "Every fantasy rule mentions something that could be eaten at **breakfast**."),
    ("bob", "Later rules must be polite about marmalade, please."),
    ("cy", "No rule may use a number larger than the eggs in a box, with respect to marmalade."),
    ("ada", "Kindly let each later rule end with a question. Is there any more toast?"),
    ("bob", "Every later rule names a colour, as golden as good marmalade. Who could object?"),
]
WORDS = [
    ("ada", "RULE", "F8", "RULE"),
    ("bob", "JUDGE", "7G", "JDGE"),
    ("cy", "VETO", "F11", "VTO"),
    ("ada", "MOT[I]ON", "10I", "MT?ON"),
]


def play(stage: Stage) -> None:
    stage.found(
        "Example: Scrabble and aPTo!", "aptomic", days_ago=15, description="A nomic that has adopted two board games."
    )
    stage.do(
        KEEPER, "say", text="This is an example game, and its players are made up. See its Scrabble and aPTo! pages."
    )
    stage.do("judy", "join")
    stage.wait(days=1)
    for who in ("ada", "bob", "cy"):
        stage.do(who, "join")
    # Before any tile is drawn, so that the bag is sure to have these.
    for who, _, _, needed in WORDS:
        stage.do(KEEPER, "scrabble-deal", member=stage.name(who), tiles=needed, reason="To get the example going.")
    for (author, text), word in zip(ROUND_ZERO, [*WORDS, None], strict=True):
        judge(stage, post(stage, author, text), "valid")
        if word:
            stage.do(word[0], "say", text=f"**{word[1]}** {word[2]}")
    stage.wait(days=7)
    apto(stage)


def apto(stage: Stage) -> None:
    stage.do("ada", "apto-open")
    stage.do("cy", "say", text="**I would like to join the new game of aPTo!**")
    for who in ("ada", "judy"):
        stage.do(who, "apto-join")
    stage.do("cy", "apto-add-card", text="You are first to the toast rack.", effect={"kind": "move", "squares": 2})
    for _ in range(2):
        stage.wait(days=2)
        for who in ("ada", "cy", "judy"):
            stage.do(who, "apto-roll")
    text = "Each rule of this round names a drink, to go with one slice of brown toast and excellent marmalade. Tea?"
    post(stage, "cy", text, new_round=True, claims_square=True)
