"""A form made for one kind of setting, which takes the place of the generic controls. Higher packages supply them."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from typing import Any

from django.http import QueryDict
from django.utils.text import slugify

from games.engine.models import Game
from games.engine.settings.definitions import FAMILIES, Settings, declared
from games.engine.text.words import NO_TITLES, Titles
from games.ledger.declarations.trackers import titles_in
from games.ledger.declarations.value_rules import CAN_GO_BELOW_ZERO
from games.pages.controls import Controls
from games.rulebook.changes.rule_storage import PHRASE_SOURCES
from games.rulebook.text.setting_phrases import Phrase

# By a setting's key, or by its family's prefix.
OWN_FORMS: dict[str, "OwnForm"] = {}
UNNAMED = "unnamed"


class OwnForm(ABC):
    """`path` is the setting's, both in the form and in the errors."""

    template: str
    # Whether it writes a rule's words for an author who leaves them empty.
    writes_words = True

    def suggested_name(self, value: Any) -> str:
        """For a new setting whose author has not named it."""
        return str(value.get("title", ""))

    @abstractmethod
    def read(self, data: QueryDict, path: str) -> Any:
        """The value as the API would have been sent it."""

    @abstractmethod
    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        """What its template needs. `settings` are those that would be in force, as the editor now stands."""

    @abstractmethod
    def as_a_rule(self, name: str, value: Any, titles: Titles) -> tuple[str, str]:
        """A title and a text for a rule that carries this checked value. A form can leave out `titles`."""


class WordlessForm(OwnForm):
    """For a setting whose rule must have its author's own words."""

    writes_words = False

    def as_a_rule(self, name: str, value: Any, titles: Titles) -> tuple[str, str]:
        return "", ""


def rule_from(own: OwnForm, name: str, value: Any, titles: Titles) -> tuple[str, str]:
    """A form that was written for release 0.1.0 takes no titles."""
    write: Callable[..., tuple[str, str]] = own.as_a_rule
    if "titles" in inspect.signature(write).parameters:
        return write(name, value, titles)
    return write(name, value)


def own_form_of(key: str) -> OwnForm | None:
    return OWN_FORMS.get(key) or OWN_FORMS.get(family_of(key))


def writer_of(key: str) -> OwnForm | None:
    own = own_form_of(key)
    return own if own and own.writes_words else None


def _phrases(game: Game, key: str, old: Any, new: Any) -> Iterator[Phrase]:
    """The title and text that a form wrote for a rule follow its setting."""
    if own := writer_of(key):
        name = key.rpartition(".")[2]
        setting = declared(key)
        titles = titles_in(game.settings)
        old_title, old_text = rule_from(own, name, setting.load(old), titles)
        new_title, new_text = rule_from(own, name, setting.load(new), titles)
        yield Phrase(old_title, new_title, is_title=True)
        yield Phrase(old_text, new_text)
        # Release 0.1.0 called each value by its short name, and did not say that a number can go below zero.
        _, untitled = rule_from(own, name, setting.load(old), NO_TITLES)
        yield Phrase(untitled.replace(f", {CAN_GO_BELOW_ZERO}", ""), new_text)


PHRASE_SOURCES.append(_phrases)


def family_of(key: str) -> str:
    prefix = key.rpartition(".")[0]
    return prefix if prefix in FAMILIES else ""


def as_name(words: str) -> str:
    """The name that formulas know a thing by: "Gold coins" is gold_coins."""
    return re.sub("^[0-9_]+", "", slugify(words[:200]).replace("-", "_"))[:36]


def free_key(wanted: str, taken: Container[str]) -> str:
    """The wanted key, or if that is taken, the first free one of `wanted_2`, `wanted_3` and so on."""
    key = wanted
    count = 1
    while key in taken:
        count += 1
        key = f"{wanted}_{count}"
    return key


def is_unnamed(key: str) -> bool:
    """Until its author has named it, a new setting holds its place in the form under such a key."""
    return bool(re.fullmatch(rf"\w+\.{UNNAMED}(_[0-9]+)?", key))
