"""What a recipe is, and the setting in which a rule keeps how one was filled in."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any

from games.engine.registry import Registry
from games.engine.schema.annotations import Ask
from games.engine.settings.definitions import Family
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.new_rule import NewRule

# Enough for the key of every tracker that a game can have.
ANSWER_CHARACTERS = 2500
Write = Callable[[Blanks, NewRule], None]
# It can be empty.
Answer = Annotated[str, Ask(least=0, most=ANSWER_CHARACTERS)]


class Purpose(Enum):
    """Each has its heading in the gallery, and an icon."""

    MONEY = ("Money and scores", "🪙")
    TRADE = ("Buying and trading", "🛒")
    CHANCE = ("Chance and cards", "🎲")
    THINGS = ("Boards and belongings", "🗺️")
    PEOPLE = ("Offices, teams and honours", "🎖️")
    PROPOSALS = ("Proposing and talking", "🗳️")
    WINNING = ("Ways to win", "🏆")
    ANYTHING = ("Something else", "🧩")

    def __init__(self, heading: str, icon: str) -> None:
        self.heading = heading
        self.icon = icon


@dataclass(frozen=True)
class Recipe:
    """`write` asks for each blank as it needs it, so one function gives both the form and the rule."""

    name: str
    title: str
    purpose: Purpose
    summary: str
    write: Write
    # Among those of its purpose.
    position: int


RECIPES: Registry[str, Recipe] = Registry(
    "recipe", order=lambda each: (list(Purpose).index(each.purpose), each.position)
)


def recipe(title: str, purpose: Purpose, position: int) -> Callable[[Write], Write]:
    """The function's name is kept in rules and addresses. Its docstring is its summary in the gallery."""

    def register(write: Write) -> Write:
        RECIPES[write.__name__] = Recipe(write.__name__, title, purpose, str(write.__doc__), write, position)
        return write

    return register


def gallery() -> list[tuple[Purpose, list[Recipe]]]:
    shelves: dict[Purpose, list[Recipe]] = {}
    for each in RECIPES.values():
        shelves.setdefault(each.purpose, []).append(each)
    return list(shelves.items())


@dataclass(frozen=True)
class Filling:
    """How a recipe was filled in, so that its form can be opened again."""

    recipe: str
    blanks: dict[str, Answer] | None = None
    # The short name of each thing that it declared. An amendment keeps them, since values and waits are stored by name.
    names: dict[str, str] | None = None
    keeps_words: Annotated[bool | None, Ask(label="The rule keeps words of its own")] = None

    def in_words(self) -> str:
        known = RECIPES.get(self.recipe)
        title = f'the recipe "{known.title}"' if known else "a recipe"
        return f"The blanks of {title}, kept for editing. The clerk does not go by them."


FILLINGS = Family[Filling](
    "recipe",
    Filling,
    "Recipe",
    "How a recipe's blanks were filled in. Only the proposal editor reads it.",
    is_shown=False,
)


def filling_in(settings: dict[str, Any]) -> Filling | None:
    """Of a known recipe. A draft's is read as it was typed, since it may not be finished."""
    for key, value in settings.items():
        if key.startswith(f"{FILLINGS.prefix}.") and isinstance(value, dict) and str(value.get("recipe")) in RECIPES:
            blanks, names = _texts(value.get("blanks")), _texts(value.get("names"))
            return Filling(value["recipe"], blanks, names, keeps_words=value.get("keeps_words") is True)
    return None


def _texts(table: Any) -> dict[str, str]:
    if not isinstance(table, dict):
        return {}
    return {name: text for name, text in table.items() if isinstance(text, str)}
