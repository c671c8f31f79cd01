"""What the check knows at one point of a script."""

from dataclasses import dataclass, field, replace

from games.language import tree
from games.language.types import Type
from games.language.vocabulary import Effect, Vocabulary


@dataclass
class Findings:
    """What the check has learnt of a game's scripts. The runner and the read-back go by it."""

    vocabulary: Vocabulary
    declarations: dict[str, tree.Declaration] = field(default_factory=dict)
    types: dict[tree.Node, Type] = field(default_factory=dict)
    # By name: a constant's type, or the type that a function gives.
    gives: dict[str, Type] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    # By name: the functions that can reach a secret kind, and so have their inputs and draws sealed.
    sealed: set[str] = field(default_factory=set)
    # Those whose result can depend on a secret, and those that can refuse or speak.
    knowing: set[str] = field(default_factory=set)
    telling: set[str] = field(default_factory=set)

    def function(self, name: str) -> tree.Function | None:
        found = self.declarations.get(name)
        return found if isinstance(found, tree.Function) else None

    def function_called(self, name: str) -> tree.Function | None:
        """An action can be named `roll`, but a call of that name is still the language's own."""
        return None if self.vocabulary.is_built_in(name) else self.function(name)

    def effect_of_calling(self, name: str) -> Effect:
        if self.vocabulary.is_built_in(name):
            return self.vocabulary.effect_of(name)
        return self.effects.get(name, Effect.NOTHING)

    def for_more(self) -> "Findings":
        """For checking a formula or a change, whose own notes must not pile up in those of the scripts."""
        parameters: dict[tree.Node, Type] = {
            node: found for node, found in self.types.items() if isinstance(node, tree.Parameter)
        }
        return replace(self, types=parameters)
