"""The engine's tables. Import them from here, as sub-games and the released migrations do."""

from games.engine.models.deadlines import Deadline, Due
from games.engine.models.game import Game, Visibility, address_of, new_seed
from games.engine.models.members import Account, Mandate, Member, Standing
from games.engine.models.posts import SAY, Draw, Post
from games.engine.models.receipts import Receipt

__all__ = [
    "SAY",
    "Account",
    "Deadline",
    "Draw",
    "Due",
    "Game",
    "Mandate",
    "Member",
    "Post",
    "Receipt",
    "Standing",
    "Visibility",
    "address_of",
    "new_seed",
]
