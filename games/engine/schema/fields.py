"""The serializer fields behind our annotations. They alone validate input, from the API and from forms alike."""

import dataclasses
import re
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.errors import WHOLE_INPUT, Malformed
from games.engine.text.words import iso_time, listed, plain_number
from games.engine.time import durations
from games.language.formulas import Formula
from games.language.limits import SCRIPT_CHARACTERS

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def for_message(value: object) -> str:
    """A piece of bad input, safe and short enough to quote in an error."""
    return UNSTORABLE.sub("?", str(value))[:80]


class TextField(serializers.CharField):
    def __init__(self, *, lines: bool = False, exact: bool = False, most: int, **options: Any) -> None:
        self.lines = lines
        self.exact = exact
        self.most = most
        options["error_messages"] = {"blank": "This cannot be empty."}
        super().__init__(trim_whitespace=False, max_length=most, **options)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, bool) or not isinstance(data, str | int | Decimal):
            raise ValidationError("This must be text.")
        text = str(data).replace("\r\n", "\n").replace("\r", "\n")
        if UNSTORABLE.search(text):
            raise ValidationError("Text cannot hold a NUL or half of a character.")
        text = self._tidied(text)
        if len(text) > self.most:
            raise ValidationError(f"This has {len(text):,} characters, and can have {self.most:,} at the most.")
        if not text and not self.allow_blank:
            self.fail("blank")
        return text

    def _tidied(self, text: str) -> str:
        if self.exact:
            return text
        if self.lines:
            # The first line keeps its indent, which is Markdown for code.
            return text.rstrip().lstrip("\n")
        return " ".join(text.split())


class Script(str):
    """The text of a script, which pages show as it was typed, beside its read-back."""

    __slots__ = ()


class ScriptField(TextField):
    """It is checked with the other settings, since what it can name depends on them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(lines=True, exact=True, most=SCRIPT_CHARACTERS, **options)

    def to_internal_value(self, data: Any) -> Script:
        text = super().to_internal_value(data)
        if not text.strip():
            self.fail("blank")
        return Script(text)

    def to_representation(self, value: Any) -> str:
        return "".join(value)


class ParsedField(TextField):
    """A line of text that stands for a value. `parse` raises ValueError, in words for the player."""

    def __init__(self, parse: Callable[[str], Any], *, most: int, **options: Any) -> None:
        self.parse = parse
        super().__init__(most=most, **options)
        self.validators.clear()

    def to_internal_value(self, data: Any) -> Any:
        try:
            return self.parse(super().to_internal_value(data))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class DurationField(ParsedField):
    def __init__(self, *, least: timedelta, **options: Any) -> None:
        self.least = least
        super().__init__(self._parse, most=limits.LINE_CHARACTERS, **options)

    def _parse(self, text: str) -> timedelta:
        duration = durations.parse(text)
        if duration < self.least:
            raise ValueError(f"This must be at least {durations.in_words(self.least)}.")
        return duration

    def to_representation(self, value: Any) -> str:
        return durations.iso(value)


class FormulaField(ParsedField):
    """With no `names`, they depend on other settings, and are checked with those."""

    def __init__(self, *, names: Collection[str] | None, **options: Any) -> None:
        self.names = names
        super().__init__(self._parse, most=limits.FORMULA_CHARACTERS, **options)

    def _parse(self, text: str) -> Formula:
        formula = Formula.parse(text)
        if self.names is not None:
            formula.check_names(self.names)
        return formula


class SwitchField(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise ValidationError("This must be true or false.")
        return data


class WholeNumberField(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        text = str(data).strip().replace("\u2212", "-")
        if not isinstance(data, str | int | Decimal) or not re.fullmatch(r"[+-]?[0-9]{1,30}(\.0*)?", text):
            raise ValidationError("This must be a whole number.")
        return int(text.partition(".")[0])


class AmountField(serializers.DecimalField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_digits=None, decimal_places=None, **options)

    def to_internal_value(self, data: Any) -> Decimal:
        written = str(data)
        if isinstance(data, Decimal) and abs(data.adjusted()) < 40:
            written = f"{data:f}"
        text = written.strip().replace("\u2212", "-")
        if not re.fullmatch(r"[+-]?([0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})", text):
            raise ValidationError("This must be a number, such as 12 or 2.5, with no commas.")
        if len(text.partition(".")[2].rstrip("0")) > limits.DECIMAL_PLACES:
            raise ValidationError(
                f"This is too precise: a number has {limits.DECIMAL_PLACES} decimal places at the most."
            )
        return Decimal(text)

    def to_representation(self, value: Any) -> Any:
        return int(value) if value == int(value) else plain_number(value)


class MomentField(serializers.DateTimeField):
    """One with no zone is in the current one: the reader's on a page, and UTC in the API."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            moment = datetime.fromisoformat(value.strip())
        except (AttributeError, ValueError):
            raise ValidationError("This must be a date and time, such as 2030-01-31T18:00:00Z.") from None
        if not limits.FIRST_YEAR <= moment.year <= limits.LAST_YEAR:
            raise ValidationError(f"The year must be from {limits.FIRST_YEAR} to {limits.LAST_YEAR}.")
        if moment.tzinfo is None:
            moment = timezone.make_aware(moment)
        return moment.astimezone(UTC)

    def to_representation(self, value: Any) -> str:
        return iso_time(value)


class EnumField(serializers.ChoiceField):
    def __init__(self, enum: type[Enum], **options: Any) -> None:
        self.enum = enum
        labels = []
        for each in enum:
            from_its_value = str(each.value).replace("_", " ").capitalize()
            labels.append((each.value, getattr(each, "label", from_its_value)))
        super().__init__(labels, **options)

    def to_internal_value(self, data: Any) -> Any:
        # A ruling of "true" is easily sent as JSON's true.
        spelling = str(data).strip().lower()
        for each in self.enum:
            if str(each.value).lower() == spelling:
                return each
        raise ValidationError(f'"{for_message(data)}" is not one of {listed(self.choices, "or")}.')

    def to_representation(self, value: Any) -> Any:
        return self.enum(value).value


class ListField(serializers.ListField):
    def __init__(self, *, first: Callable[[list[Any]], None] | None = None, **options: Any) -> None:
        self.first = first
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> list[Any]:
        if not isinstance(data, list):
            raise ValidationError("This must be a list.")
        if self.max_length is not None and len(data) > self.max_length:
            raise ValidationError(f"This has {len(data):,} items, and can have {self.max_length:,} at the most.")
        if self.first:
            self.first(data)
        return super().to_internal_value(data)


class TableField(serializers.DictField):
    """Values by name, each name checked by `keys`."""

    def __init__(self, *, keys: "serializers.Field[Any, Any, Any, Any]", **options: Any) -> None:
        self.keys = keys
        super().__init__(**options)
        keys.bind(field_name="", parent=self)  # type: ignore[arg-type]

    def to_internal_value(self, data: Any) -> dict[Any, Any]:
        if not isinstance(data, Mapping):
            raise ValidationError("This must be an object of names and values.")
        if len(data) > limits.LIST_ITEMS:
            raise ValidationError(f"This can have {limits.LIST_ITEMS} entries at the most.")
        table = {}
        errors = {}
        for key, value in data.items():
            try:
                table[self.keys.run_validation(key)] = self.child.run_validation(value)
            except ValidationError as error:
                errors[for_message(key)] = error.detail
        if errors:
            raise ValidationError(errors)
        return table

    def to_representation(self, value: Any) -> dict[str, Any]:
        written = {}
        for key, each in value.items():
            name = str(self.keys.to_representation(key))
            written[name] = None if each is None else self.child.to_representation(each)
        return written


class StrictSerializer(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError({WHOLE_INPUT: ["This must be an object of fields and their values."]})
        known = f"The fields are {listed(self.fields)}." if self.fields else "This takes no fields."
        unknown = {}
        for key in list(data)[: limits.LIST_ITEMS]:
            if key not in self.fields:
                unknown[for_message(key)] = [f"There is no such field. {known}"]
        if unknown:
            raise ValidationError(unknown)
        return super().to_internal_value(data)


class RecordSerializer(StrictSerializer):
    """A dataclass, whose `__post_init__` may raise ValueError or Malformed. A `sparse` one leaves out an optional None."""

    record: type
    sparse = True

    def to_internal_value(self, data: Any) -> Any:
        try:
            return self.record(**super().to_internal_value(data))
        except ValueError as error:
            raise ValidationError({WHOLE_INPUT: [str(error)]}) from None
        except Malformed as error:
            raise ValidationError(error.errors) from None

    def to_representation(self, instance: Any) -> dict[str, Any]:
        written = super().to_representation(instance)
        for name, field in self.fields.items():
            if self.sparse and not field.required and written.get(name) is None:
                written.pop(name, None)
        return dict(written)


class VariantField(serializers.Field[Any, Any, Any, Any]):
    """One of several dataclasses, told apart by their first field, which is a Literal.

    `records` is called at each use, since a higher package may add to them after this field has been made.
    """

    def __init__(self, records: Callable[[], list[type[RecordSerializer]]], **options: Any) -> None:
        super().__init__(**options)
        self._records = records
        self._variants: dict[str, RecordSerializer] = {}
        self._made_from: list[type[RecordSerializer]] = []

    @property
    def tag(self) -> str:
        """The name of the field that tells them apart."""
        return dataclasses.fields(self._records()[0].record)[0].name

    @property
    def variants(self) -> dict[str, RecordSerializer]:
        """A serializer for each value of that field."""
        records = self._records()
        if records != self._made_from:
            variants = {}
            for record in records:
                variant = record()
                variant.bind(field_name="", parent=self)  # type: ignore[arg-type]
                variants[str(dataclasses.fields(record.record)[0].default)] = variant
            self._variants = variants
            self._made_from = records
        return self._variants

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError(f"This must be an object with a field {self.tag}.")
        tag = data.get(self.tag)
        if not isinstance(tag, str) or tag not in self.variants:
            raise ValidationError({self.tag: [f"This must be {listed(self.variants, 'or')}."]})
        return self.variants[tag].run_validation(data)

    def to_representation(self, value: Any) -> Any:
        return self.variants[getattr(value, self.tag)].to_representation(value)
