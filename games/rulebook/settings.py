from typing import Annotated

from games.engine.schema.annotations import Ask, Count
from games.engine.settings.definitions import Setting

MOST_MUTABLE = Setting[int](
    "rules.most_mutable",
    Annotated[Count, Ask(least=1)],
    "Mutable rules that the book may hold",
    "A change that would make one more waits for a keeper.",
)
