"""A recipe's blanks. Asking for one gives its value, and also adds it to the form.

A blank that was never sent has its example. One that is filled in wrongly has an error, and gives its example too, so
that the rest of the rule, and the other rules that build on it, can still be written.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Annotated, Any

from rest_framework.exceptions import ValidationError

from games.engine.errors import error_messages
from games.engine.schema.annotations import Ask, Interval, field_for
from games.language.dice import Dice
from games.pages.controls import Control

TITLE_CHARACTERS = 40
LARGEST = 1_000_000
GONE = "What was chosen here is no longer in the game or in this proposal. Choose again."
# What each kind of blank is drawn as.
WIDGETS = {"text": "line", "tick": "checkbox", "several": "checkboxes", "dice": "number"}


@dataclass
class Part:
    """One blank of a form, a list of rows, or a line of blanks. `pages/control.html` draws the control."""

    path: str
    kind: str
    control: Control
    branches: list["Branch"] = field(default_factory=list)
    # Each has its number, which it keeps when another is removed.
    rows: list[tuple[str, list["Part"]]] = field(default_factory=list)
    has_room: bool = False
    has_spare: bool = False
    # If it is a setting's title: that setting's role, and then its key. Other forms' menus follow it as it is typed.
    role: str = ""
    key: str = ""
    # For a list, the words on the button that adds a row.
    adding: str = ""

    @property
    def options(self) -> Iterator[tuple[str, str, bool, list[int]]]:
        """A menu's choices, each with the numbers of the branches that it shows."""
        for value, words, is_chosen in self.control.choices:
            shown = [number for number, branch in enumerate(self.branches, 1) if value in branch.values]
            yield value, words, is_chosen, shown


@dataclass
class Branch:
    """Blanks that are shown only while their menu is at one of these values."""

    values: tuple[str, ...]
    parts: list[Part] = field(default_factory=list)


@dataclass
class Sheet:
    """All of one form. Answers are texts, by the paths of their blanks."""

    given: Mapping[str, str]
    parts: list[Part] = field(default_factory=list)
    every_part: list[Part] = field(default_factory=list)
    # With the examples, and with those that the menus have put out of use.
    answers: dict[str, str] = field(default_factory=dict)
    in_use: dict[str, Part] = field(default_factory=dict)
    # The paths of the blanks whose answers can be the keys of settings.
    menus: set[str] = field(default_factory=set)

    @property
    def errors(self) -> dict[str, str]:
        return {path: part.control.errors[0] for path, part in self.in_use.items() if part.control.errors}

    def place(self, prefix: str, keys: Mapping[str, str]) -> None:
        """Names its controls for a larger form."""
        for part in self.every_part:
            part.control.name = prefix + part.path
            part.key = keys.get(part.role, "")


@dataclass(frozen=True)
class Blanks:
    """Some of a sheet's blanks: all of them, those of one row, or those under one choice of a menu."""

    sheet: Sheet
    parts: list[Part]
    prefix: str = ""
    # Under a choice that is not made, blanks are drawn so that it can be, but they count for nothing.
    is_in_use: bool = True
    # For a row, in place of the examples that its blanks are asked with.
    examples: Mapping[str, str] = field(default_factory=dict)

    def path(self, name: str) -> str:
        return self.prefix + name

    def part(self, name: str) -> Part:
        return next(part for part in self.parts if part.path == self.path(name))

    def refuse(self, name: str, message: str) -> None:
        if self.is_in_use:
            self.part(name).control.errors.append(message)

    def _add(self, name: str, kind: str, label: str, example: object, help: str) -> Control:
        path = self.path(name)
        answer = self.sheet.given.get(path, self.examples.get(name, str(example)))
        control = Control(path, WIDGETS.get(kind, kind), label, help, answer)
        self.parts.append(Part(path, kind, control))
        self.sheet.every_part.append(self.parts[-1])
        self.sheet.answers[path] = answer
        if self.is_in_use:
            self.sheet.in_use[path] = self.parts[-1]
        return control

    def _typed(self, name: str, kind: str, label: str, example: object, help: str, annotation: Any) -> Any:
        """With no example, it can be left empty, and then gives None."""
        answer = self._add(name, kind, label, example, help).value
        reader = field_for(annotation)
        if answer:
            try:
                return reader.run_validation(answer)
            except ValidationError as error:
                self.refuse(name, error_messages(error.detail)[0][1])
        elif example != "":
            self.refuse(name, "This cannot be empty.")
        return None if example == "" else reader.run_validation(str(example))

    def text(self, name: str, label: str, example: str, help: str = "", most: int = TITLE_CHARACTERS) -> str:
        return self._typed(name, "text", label, example[:most], help, Annotated[str, Ask(most=most)]) or ""

    def whole(self, name: str, label: str, example: int, help: str = "", least: int = 1, most: int = LARGEST) -> int:
        example = max(least, min(example, most))
        return int(self._typed(name, "whole", label, example, help, Annotated[int, Ask(least=least, most=most)]))

    def limit(self, name: str, label: str) -> int | None:
        annotation = Annotated[int, Ask(least=1, most=LARGEST)]
        most: int | None = self._typed(name, "limit", label, "", "", annotation)
        return most

    def duration(self, name: str, label: str, example: str, help: str = "") -> timedelta:
        length: timedelta = self._typed(name, "duration", label, example, help, Interval)
        if length % timedelta(minutes=1):
            self.refuse(name, "Give it in whole minutes, hours, days or weeks.")
        return length

    def dice(self, name: str, label: str, example: str) -> Dice:
        annotation = Annotated[Dice, Ask(parse=Dice.parse)]
        dice: Dice = self._typed(name, "dice", label, example, "2d6 is two dice of six sides.", annotation)
        return dice

    def tick(self, name: str, label: str, *, example: bool = False) -> bool:
        control = self._add(name, "tick", label, "on" if example else "", "")
        if control.value not in ("", "on"):
            self.refuse(name, 'This is "on" or empty.')
        return bool(control.value)

    def menu(self, name: str, label: str, options: Mapping[str, str], example: str = "", help: str = "") -> str:
        """Its example is the first option, unless another is named."""
        example = example or next(iter(options))
        control = self._add(name, "menu", label, example, help)
        self.sheet.menus.add(self.path(name))
        control.choices = [(value, words, value == control.value) for value, words in options.items()]
        if control.value in options:
            return str(control.value)
        # It stays chosen, so that nothing else is proposed in its place unnoticed.
        control.choices.append((control.value, "Choose…", True))
        self.refuse(name, GONE)
        return example

    def several(self, name: str, label: str, options: Mapping[str, str], example: Sequence[str] = ()) -> list[str]:
        control = self._add(name, "several", label, " ".join(example), "")
        self.sheet.menus.add(self.path(name))
        chosen = control.value.split()
        control.choices = [(value, words, value in chosen) for value, words in options.items()]
        if any(value not in options for value in chosen):
            self.refuse(name, GONE)
        return [value for value in options if value in chosen]

    def under(self, menu: str, *values: str) -> "Blanks":
        """For blanks that matter only when one of these is chosen."""
        part = self.part(menu)
        part.branches.append(Branch(values))
        is_chosen = part.control.value in values and not part.control.errors
        return replace(self, parts=part.branches[-1].parts, is_in_use=self.is_in_use and is_chosen)

    def on_one_line(self) -> "Blanks":
        """For blanks that are read together, such as an amount and what it is of."""
        line = Part("", "line", Control("", "line", ""), [Branch(())])
        self.parts.append(line)
        return replace(self, parts=line.branches[0].parts)

    def rows(
        self, name: str, noun: str, adding: str, examples: Sequence[Mapping[str, str]], least: int = 1, most: int = 6
    ) -> Iterator["Blanks"]:
        """A form begins with a row for each example. Its answer is the rows' numbers, such as "1 3"."""
        usual = [str(number) for number in range(1, len(examples) + 1)]
        control = self._add(name, "rows", noun, " ".join(usual), "")
        part = self.parts[-1]
        numbers = list(dict.fromkeys(each for each in control.value.split()[: most + 1] if is_a_row_number(each)))
        if not least <= len(numbers) <= most:
            self.refuse(name, f"This needs from {least} to {most} rows.")
            numbers = numbers[:most] or usual
        part.adding = adding
        part.has_room = len(numbers) < most
        part.has_spare = len(numbers) > least
        for number in numbers:
            part.rows.append((number, []))
            example = examples[int(number) - 1] if number in usual else {}
            yield replace(self, parts=part.rows[-1][1], prefix=f"{part.path}.{number}.", examples=example)


def is_a_row_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 4
