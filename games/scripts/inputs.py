"""The inputs of a scripted action: their fields for a form or the API, and what a player gave as a run's values."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

from rest_framework.exceptions import ValidationError

from games.engine import player_names
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import REQUIRED, AnyField, Ask, Delay, field_for
from games.engine.schema.fields import StrictSerializer, for_message
from games.engine.text.words import iso_time
from games.engine.time import durations
from games.language import tree
from games.language.describe import outline
from games.language.describe.grammar import spaced
from games.language.program import Program
from games.language.run import library, values
from games.language.run.budget import Budget
from games.language.run.values import Items, Ref, Value
from games.language.types import MEMBER, Type
from games.scripts import runs
from games.scripts.world.draft import Draft
from games.scripts.world.player_words import GameText, member_ref
from games.scripts.world.reader import GameReader

OPTIONS_OFFERED = 200
# By the name of a type. Any other is given by its number.
ANNOTATIONS: dict[str, Any] = {
    "number": Decimal,
    "truth": bool | None,
    "time": datetime,
    "duration": Delay,
    **dict.fromkeys(("text", "member", "any", "none", "game"), str),
}
WHOLE = Annotated[int, Ask(least=0, help="A whole number, from 0.")]
NUMBERED = Annotated[int, Ask(least=1)]


def required_menus(program: Program, function: tree.Function) -> list[tree.Parameter]:
    """The inputs that take exactly one of a list or one thing, and have no default."""
    found = []
    for parameter in function.parameters[1:]:
        taken = program.findings.types[parameter]
        has_a_menu = parameter.options or taken in program.vocabulary.classes.values()
        if has_a_menu and parameter.default is None and taken.name != "list":
            found.append(parameter)
    return found


class Inputs:
    """For one function and one member. Each method raises a Refusal if the function's own lists cannot be worked out."""

    def __init__(self, reader: GameReader, budget: Budget, function: tree.Function, member: Member | None) -> None:
        self.reader = reader
        self.budget = budget
        self.function = function
        self.member = member
        self.me = {"me": member_ref(member)}
        self.cause = runs.cause_of(reader.game.settings, function.name, member)
        self.parameters = {each.name: each for each in function.parameters if each.name != "me"}
        self._draft = Draft(reader, self.cause, budget, can_refuse=True)
        self._options: dict[str, Items] = {}

    def _types(self, parameter: tree.Parameter) -> tuple[Type, bool]:
        """The type of one value, and whether it takes several."""
        found = self.reader.program.findings.types[parameter]
        return (found.parts[0], True) if found.name == "list" else (found, False)

    def takes(self, type_name: str) -> list[str]:
        return [name for name, each in self.parameters.items() if self._types(each)[0].name == type_name]

    def options(self, name: str) -> Items | None:
        """Those of a `one_of` or a `some_of`."""
        listed = self.parameters[name].options
        if listed and name not in self._options:

            def work(draft: Draft) -> Value:
                return values.as_list(runs.runner_in(draft).items(listed, dict(self.me)))

            outcome = runs.try_out(self.reader, self.cause, work, self.budget, has_secrets=True)
            if outcome.stop:
                outcome.stop.line = outcome.stop.line or listed.line
            if refusal := outcome.refusal:
                raise refusal
            self._options[name] = values.as_list(self._seen(outcome.value))
        return self._options.get(name)

    def first_empty_menu(self) -> str | None:
        """The name of an input that needs an answer and has none to offer."""
        for parameter in required_menus(self.reader.program, self.function):
            item, _ = self._types(parameter)
            if not self._offered(parameter.name, item)():
                return parameter.name
        return None

    def _seen(self, options: Iterable[Value]) -> list[Value]:
        """To anyone but its owner, a secret thing is like one that does not exist."""
        return [option for option in options if self.reader.is_seen_by(self.member, option)]

    @cached_property
    def serializer(self) -> StrictSerializer:
        declared = {name: self._field(parameter) for name, parameter in self.parameters.items()}
        # Not as attributes, which an input called `data` or `errors` would collide with.
        made = type("InputsSerializer", (StrictSerializer,), {"get_fields": lambda _: dict(declared)})
        serializer: StrictSerializer = made(label="Inputs")
        return serializer

    def _field(self, parameter: tree.Parameter) -> AnyField:
        item, is_several = self._types(parameter)
        written = parameter.type_name
        while written and written.parts:
            written = written.parts[0]
        annotation = WHOLE if written and written.name == "Whole" else ANNOTATIONS.get(item.name, NUMBERED)
        if (offered := self._offered(parameter.name, item)) is not None:
            annotation = Annotated[annotation, Ask(options=lambda _: self._labelled(offered()))]
        if is_several:
            annotation = list[annotation]  # type: ignore[valid-type]
        default = REQUIRED if parameter.default is None else None
        field = field_for(Annotated[annotation, Ask(label=spaced(parameter.name).capitalize())], default=default)
        field.help_text = " ".join(filter(None, [str(field.help_text or ""), self._hint(parameter)]))
        return field

    def _hint(self, parameter: tree.Parameter) -> str:
        if parameter.default is not None:
            words = outline.default_in_words(self.reader.program, self.function, parameter.default)
            return f"If you leave it empty: {words}."
        has_no_options = parameter.name in self._options and not self._options[parameter.name]
        return "You have none to choose from just now." if has_no_options else ""

    def _offered(self, name: str, item: Type) -> Any:
        """What gives the values for its menu, or None if it has no menu. They are read only if a menu is drawn."""
        if self.parameters[name].options:
            return lambda: self.options(name)
        if item == MEMBER:
            return lambda: self.reader.members
        if item in self.reader.program.vocabulary.classes.values():
            return lambda: self._seen(self.reader.rows.find(item.name, {}, Budget()))[-OPTIONS_OFFERED:]
        return None

    def _labelled(self, options: Sequence[Value]) -> list[tuple[Any, str]]:
        labels = {}
        for option in options[:OPTIONS_OFFERED]:
            if (key := _as_given(option)) is not None:
                labels[key] = self._label(option)
        return list(labels.items())

    def _label(self, option: Value) -> str:
        if not isinstance(option, Ref):
            return library.written(option, self._draft.cited, self.reader.zone)
        name = Draft(self.reader, self.cause, Budget(), can_refuse=True).name_of(option)
        return f"{name} (thing {option.key})" if name else self._draft.numbered(option)

    def read(self, given: Any, post: int | None = None) -> dict[str, Value]:
        """Raises Malformed. `post` is the one that holds what the player typed."""
        if isinstance(given, dict):
            given = {name: each for name, each in given.items() if each not in (None, "")}
            # A form sends nothing for a list in which nothing is ticked.
            several = [name for name, each in self.parameters.items() if self._types(each)[1] and each.default is None]
            given = {name: [] for name in several} | given
        try:
            parsed = self.serializer.to_internal_value(given or {})
        except ValidationError as error:
            raise Malformed.of(error, "inputs") from None
        read = {}
        for name, each in parsed.items():
            try:
                read[name] = self._value_of(name, each, post)
            except ValueError as error:
                raise Malformed.at("inputs", name, message=str(error)) from None
        return read

    def _value_of(self, name: str, parsed: Any, post: int | None) -> Value:
        item, is_several = self._types(self.parameters[name])
        options = self.options(name)
        by_key = None if options is None else _by_key(options)
        found = [self._one(item, each, by_key, post) for each in (parsed if is_several else [parsed])]
        if len(set(found)) < len(found):
            raise ValueError("Give each of these only once.")
        return values.as_list(found) if is_several else found[0]

    def _one(self, item: Type, parsed: Any, options: dict[str, Value] | None, post: int | None) -> Value:
        if isinstance(parsed, Decimal):
            parsed = values.simplest(Fraction(parsed))
        if options is not None:
            key = str(_as_given(parsed))
            for spelling in (key, player_names.folded(key)):
                if spelling in options:
                    return options[spelling]
            raise ValueError(f"{for_message(key)} is not among the choices that you have now.")
        if item == MEMBER:
            if player_names.folded(parsed) not in self.reader.current:
                raise ValueError(f"This game has no member called {for_message(parsed)}.")
            return member_ref(self.reader.current[player_names.folded(parsed)])
        if item.name not in ANNOTATIONS:
            named = Ref(item.name, parsed)
            if item.parts or self.reader.rows.get(named, Budget()) is None or not self._seen([named]):
                raise ValueError(
                    f"This game has no {self.reader.program.vocabulary.noun(item)} with the number {parsed}."
                )
            return named
        return GameText(parsed, post=post) if isinstance(parsed, str) else parsed


def _by_key(options: Iterable[Value]) -> dict[str, Value]:
    """A text can be given in any case of letters, unless that is how two options differ."""
    exact = {str(key): option for option in options if (key := _as_given(option)) is not None}
    return {player_names.folded(key): option for key, option in exact.items()} | exact


def _as_given(value: Value) -> Any:
    """As a program would send it. None for what nobody can choose."""
    match value:
        case Ref():
            return value.key
        case bool():
            return value
        case str():
            return "".join(value)
        case datetime():
            return iso_time(value)
        case timedelta():
            return durations.iso(value)
        case int():
            return value
        case Fraction():
            return library.figures(value)
    return None


def as_recorded(value: Value) -> Any:
    """For a post's input."""
    return [_as_given(item) for item in value] if isinstance(value, Items) else _as_given(value)
