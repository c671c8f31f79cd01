"""The clerk's own instructions, taken in this order, so that even a small board has a card to take."""

from apto.board.effects import Effect, GoToStart, Instruction, MissRoll, Move, Points, RollAgain, Swap, TakeCard

_STOCK: list[tuple[str, Effect]] = [
    ("Someone has left a card in the rulebook to mark their place.", TakeCard()),
    ("You find a loophole, and it is just your size.", Move(squares=2)),
    ("The die came to rest against the teapot, which nobody will accept.", RollAgain()),
    ("Your last remark is ruled out of order.", Move(squares=-2)),
    ("A vote of thanks is passed, for reasons that nobody recalls.", Points(points=2)),
    ("The clerk has mixed up two names, and the record cannot be wrong.", Swap()),
    ("You are appointed to a subcommittee.", MissRoll()),
    ("An envelope slides under the door.", TakeCard()),
    ("Nobody objects in time.", Move(squares=3)),
    ("You are fined for using an undefined term.", Points(points=-1)),
    ("The rule that let you leave Start is repealed, with hindsight.", GoToStart()),
    ("You spot a missing comma, and are unbearable about it.", Points(points=1)),
    ("You must go back for your umbrella.", Move(squares=-1)),
    ("The suggestion box is opened at last.", TakeCard()),
    ("The Judge was not looking, so that roll was only practice.", RollAgain()),
    ("You read the rules aloud, and the others make way.", Move(squares=4)),
    ("You set out to define the word “the”.", MissRoll()),
    ("Two members are found to be in each other's chairs.", Swap()),
    ("Your paradox is admired by all, and understood by none.", Points(points=3)),
    ("Your argument proves to be circular.", Move(squares=-3)),
    ("There is something at the bottom of the ballot box.", TakeCard()),
    ("The agenda skips an item.", Move(squares=1)),
    ("You voted against your own proposal, by mistake.", Points(points=-2)),
    ("The meeting is running late, and everything left is taken as read.", Move(squares=5)),
]
STOCK = [Instruction(text, effect) for text, effect in _STOCK]
