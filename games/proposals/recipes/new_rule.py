"""The rule that a recipe is writing: its words, its settings and its script, under names that are free."""

import keyword
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from games.engine.settings.definitions import NAME, Settings
from games.language import formulas
from games.language.errors import Mistake
from games.language.parse.scripts import parse_script
from games.language.vocabulary import GAME_NAMES, Vocabulary, class_name
from games.ledger.declarations.trackers import PREFIXES, TRACKERS
from games.proposals.editor.own_forms import UNNAMED, as_name
from games.proposals.recipes.code import Code, code, joined
from games.scripts.programs import program_of
from games.scripts.settings import SCRIPTS
from games.state.kinds import KINDS, TYPE_NAMES

FUNCTION = "def"
# What a name is made from when its title has no English letters, or begins as no name may.
STEMS = {TRACKERS.prefix: "value", KINDS.prefix: "item", FUNCTION: "act"}
RESERVED = {*keyword.kwlist, *formulas.RESERVED, *GAME_NAMES, *TYPE_NAMES, "me", "mover", UNNAMED}
# The signs that Markdown would act on: anywhere, and then at the start of a line.
MARKUP = re.compile(r"[\\`*_\[\]<~|]|&(?=#?\w+;)|^[#>+=-]")
NUMBERING = re.compile(r"^([0-9]+)([.)])(?=\s)")


class NewRule:
    """`around` is the rest of the game, as the proposal would leave it. `kept` has the names that the rule has already."""

    def __init__(self, title: str, around: Settings, kept: Mapping[str, str]) -> None:
        self.title = title
        self.around = around
        self.kept = kept
        self.settings: dict[str, Any] = {}
        # By family and role, such as "tracker.price".
        self.names: dict[str, str] = {}
        self._definitions: list[str] = []
        self._paragraphs: list[str] = []
        self._functions: list[Code] = []

    # Words

    def defines(self, sentences: str) -> None:
        """Says what something new is. These come before the rest of the words."""
        self._definitions.append(_plain(sentences))

    def says(self, *sentences: str) -> None:
        """Adds a paragraph of those that are not empty."""
        self._paragraphs.append(_plain(" ".join(filter(None, sentences))))

    def lists(self, items: list[str]) -> None:
        self._paragraphs.append("\n".join(f"- {_plain(item)}" for item in items))

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, [" ".join(self._definitions), *self._paragraphs]))

    # State

    def declared(self, family: str) -> dict[str, Any]:
        """The stored settings of one family by name, with those that this rule has declared so far."""
        found = {}
        for key, value in (self.around.stored | self.settings).items():
            prefix, _, name = key.rpartition(".")
            if prefix == family:
                found[name] = value
        return found

    def declare(self, family: str, role: str, value: Any, called: str = "") -> Code:
        """Adds a setting, and gives its name. `role` tells it from the rule's others, whatever it comes to be called."""
        name = self._name(family, role, called or value["title"])
        self.settings[f"{family}.{name}"] = value
        return name

    def carry(self, key: str, value: Any) -> None:
        """Adds a setting that has one key in every game, such as `victory.when`."""
        family, _, name = key.partition(".")
        self.names[f"{family}.{name}"] = name
        self.settings[key] = value

    def has_had(self, family: str, role: str) -> bool:
        return f"{family}.{role}" in self.kept

    @property
    def titles(self) -> set[str]:
        """In small letters: those of the game's values, kinds, offices and buttons."""
        found = {each.button.title for each in self._their_declarations if getattr(each, "button", None)}
        for key, value in (self.around.stored | self.settings).items():
            if isinstance(value, dict) and not key.startswith("recipe."):
                found.add(str(value.get("title") or key.rpartition(".")[2].replace("_", " ")))
        return {title.casefold() for title in found}

    def free_title(self, *wanted: str) -> str:
        """The first that nothing in the game has, or else the first with a number after it."""
        taken = self.titles
        numbered = [f"{wanted[0]} {count}" for count in range(2, len(taken) + 3)]
        return next(title for title in (*wanted, *numbered) if title.casefold() not in taken)

    # Script

    def function(self, role: str, called: str) -> Code:
        """A name for one of the script's functions."""
        return self._name(FUNCTION, role, called)

    def script(self, template: str, /, **values: str | int) -> None:
        self._functions.append(code(template, **values))

    def declare_script(self, called: str) -> None:
        if self._functions:
            self.declare(SCRIPTS.prefix, "all", str(joined(self._functions, "\n\n")) + "\n", called)

    # Names

    def _name(self, family: str, role: str, called: str) -> Code:
        name = self.kept.get(f"{family}.{role}", "")
        if not NAME.fullmatch(name) or name in self._own_names(family, self.names):
            name = self._free_name(family, called)
        self.names[f"{family}.{role}"] = name
        return Code(name)

    def _free_name(self, family: str, called: str) -> str:
        stem = STEMS.get(family, family)
        wanted = as_name(called).strip("_")
        if not NAME.fullmatch(wanted):
            wanted = stem
        if f"{wanted}_".startswith(PREFIXES) or wanted == UNNAMED or wanted.startswith(f"{UNNAMED}_"):
            wanted = f"{stem}_{wanted}"[:36]
        name = wanted
        count = 1
        while not self._is_free(family, name):
            count += 1
            name = f"{wanted}_{count}"
        return name

    def _is_free(self, family: str, name: str) -> bool:
        own = self._own_names(family, self.kept) | self._own_names(family, self.names)
        if name in own or name in RESERVED or name in self.declared(family):
            return False
        vocabulary = self._vocabulary
        if family == FUNCTION:
            return not (name in self._their_names or name in vocabulary.taken or vocabulary.is_built_in(name))
        if family == KINDS.prefix:
            return class_name(name) not in {*vocabulary.classes, *self._their_names, *map(class_name, own)}
        if family == TRACKERS.prefix:
            return name not in vocabulary.fields["member"] and name not in vocabulary.fields["game"]
        return True

    @staticmethod
    def _own_names(family: str, names: Mapping[str, str]) -> set[str]:
        return {name for role, name in names.items() if role.startswith(f"{family}.")}

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        """Without the scripts, which take long to check and add nothing to it."""
        rows = [row for row in self.around.rows if not row[0].startswith(f"{SCRIPTS.prefix}.")]
        return program_of(Settings(rows)).vocabulary

    @cached_property
    def _their_declarations(self) -> list[Any]:
        found: list[Any] = []
        for script in self.around.all_of(SCRIPTS).values():
            try:
                found += parse_script(script)
            except Mistake:
                # Its own form in the editor says what is wrong with it.
                continue
        return found

    @cached_property
    def _their_names(self) -> set[str]:
        return {each.name for each in self._their_declarations}


def _plain(words: str) -> str:
    """As Markdown that shows exactly these words."""
    return NUMBERING.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", words))
