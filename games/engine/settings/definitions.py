"""Settings: the typed values that rules carry, which are all that the engine knows of the rules."""

import difflib
import functools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.infra.autodiscovery import package_position
from games.engine.registry import Registry
from games.engine.schema.annotations import AnyField, field_for
from games.engine.schema.fields import for_message

T = TypeVar("T")
HINTS = 3
NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")

SETTINGS: Registry[str, "Setting[Any]"] = Registry("setting")
FAMILIES: Registry[str, "Family[Any]"] = Registry("family of settings")
MECHANISMS: Registry[str, "Mechanism"] = Registry("mechanism")


class Setting(Generic[T]):
    def __init__(
        self, key: str, annotation: Any, label: str, help: str = "", *, family: "Family[T] | None" = None
    ) -> None:
        self.key = key
        self.annotation = annotation
        self.label = label
        self.help = help
        self.family = family
        if family is None:
            SETTINGS[key] = self

    @functools.cached_property
    def field(self) -> AnyField:
        field = field_for(self.annotation)
        field.label = self.label
        field.help_text = self.help
        return field

    @property
    def is_shown(self) -> bool:
        return self.family is None or self.family.is_shown

    def label_for(self, stored: Any) -> str:
        """One that the players name goes by the title that they gave it."""
        if self.family and isinstance(stored, dict) and stored.get("title"):
            return f"{self.family.label}: {stored['title']}"
        return self.label

    def stored(self, given: Any) -> Any:
        """A value from outside, checked and in its one stored form."""
        return self.field.to_representation(self.field.run_validation(given))

    def load(self, stored: Any) -> T:
        """The value is shared between readers, so it must not be changed."""
        value: T = _loaded(self, json.dumps(stored))
        return value


@functools.lru_cache(maxsize=4096)
def _loaded(setting: Setting[Any], stored: str) -> Any:
    return setting.field.run_validation(json.loads(stored))


class Family(Generic[T]):
    """Settings that the players name, such as `tracker.coins`."""

    def __init__(self, prefix: str, annotation: Any, label: str, help: str = "", *, is_shown: bool = True) -> None:
        """One that has no bearing on play need not be shown with its rule."""
        self.is_shown = is_shown
        self.prefix = prefix
        self.annotation = annotation
        self.label = label
        self.help = help
        FAMILIES[prefix] = self

    def __getitem__(self, name: str) -> Setting[T]:
        return _of_family(self, name)


@functools.lru_cache(maxsize=4096)
def _of_family(family: Family[Any], name: str) -> Setting[Any]:
    return Setting(f"{family.prefix}.{name}", family.annotation, f"{family.label}: {name}", family.help, family=family)


def declared(key: str, *, hint: bool = False) -> Setting[Any]:
    """A `hint` at what was meant is slow to find."""
    if key in SETTINGS:
        return SETTINGS[key]
    prefix, _, name = key.rpartition(".")
    if prefix in FAMILIES:
        if not NAME.fullmatch(name):
            raise ValidationError(
                "A name here is up to 40 small letters, digits and underscores, and begins with a letter."
            )
        return FAMILIES[prefix][name]
    if hint:
        for near in difflib.get_close_matches(key[: limits.NAME_CHARACTERS], SETTINGS, n=1):
            raise ValidationError(f"There is no such setting. Did you mean {near}?")
    raise ValidationError("There is no such setting.")


def check_how_many(changes: list[Any]) -> None:
    """Refuses changes that have too many settings. It runs first, since checking them takes far longer than counting."""
    tables = [each["settings"] for each in changes if isinstance(each, Mapping) and each.get("settings")]
    if sum(len(each) for each in tables if isinstance(each, Mapping)) > limits.SETTINGS_GIVEN:
        raise ValidationError(f"These can have {limits.SETTINGS_GIVEN} settings in all at the most.")
    if len(json.dumps(tables, default=str, ensure_ascii=False)) > limits.SETTINGS_CHARACTERS:
        raise ValidationError(f"Settings can have {limits.SETTINGS_CHARACTERS:,} characters in all at the most.")


class SettingsField(serializers.DictField):
    """Values by key, left in their stored form. Null stands for none."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if not isinstance(data, Mapping):
            raise ValidationError("This must be an object of settings and their values.")
        if len(data) > limits.LIST_ITEMS:
            raise ValidationError(f"This can have {limits.LIST_ITEMS} settings at the most.")
        check_how_many([{"settings": data}])
        stored: dict[str, Any] = {}
        errors: dict[str, Any] = {}
        for key, value in data.items():
            try:
                setting = declared(key, hint=len(errors) < HINTS)
                stored[key] = None if value is None else setting.stored(value)
            except ValidationError as error:
                errors[for_message(key)] = error.detail
        if errors:
            raise ValidationError(errors)
        return stored


@dataclass(frozen=True)
class Mechanism:
    """A part of play, which runs only while all the settings that it needs are in force and none is switched off."""

    name: str
    needs: tuple[Setting[Any], ...]
    when: Callable[["Settings"], bool] = lambda _: True

    def __post_init__(self) -> None:
        MECHANISMS[self.name] = self


class Settings:
    """Those in force, from rows of key, stored value and the number of the rule that carries it."""

    def __init__(self, rows: Iterable[Sequence[Any]]) -> None:
        self.rows = [list(row) for row in rows]
        self.stored: dict[str, Any] = {key: value for key, value, _ in self.rows}
        self._rules: dict[str, str] = {key: rule for key, _, rule in self.rows}
        self._running: dict[str, bool] = {}

    def __getitem__(self, setting: Setting[T]) -> T:
        return setting.load(self.stored[setting.key])

    def __contains__(self, setting: Setting[Any]) -> bool:
        return setting.key in self.stored

    def get(self, setting: Setting[T]) -> T | None:
        return self[setting] if setting.key in self.stored else None

    def rule(self, setting: Setting[Any]) -> str | None:
        return self._rules.get(setting.key)

    def all_of(self, family: Family[T]) -> dict[str, T]:
        values = {}
        for key in self.stored:
            prefix, _, name = key.rpartition(".")
            if prefix == family.prefix:
                values[name] = self[family[name]]
        return values

    def runs(self, mechanism: Mechanism) -> bool:
        if mechanism.name not in self._running:
            in_force = all(self.stored.get(setting.key, False) is not False for setting in mechanism.needs)
            self._running[mechanism.name] = in_force and mechanism.when(self)
        return self._running[mechanism.name]

    def only(self, settings: Iterable[Setting[Any]]) -> "Settings":
        keys = {setting.key for setting in settings}
        return Settings(row for row in self.rows if row[0] in keys)


Check = Callable[[Settings], Iterable[tuple[str, str]]]
# No check depends on another, so within a package they simply run in the order of their names.
CHECKS: Registry[Check, Check] = Registry(
    "check of settings", order=lambda check: (package_position(check.__module__), check.__name__)
)


def settings_check(check: Check) -> Check:
    """Registers a check across settings, which gives the key and the cause of each fault."""
    return CHECKS.add(check)


def faults(settings: Settings) -> Iterator[tuple[str, str]]:
    for check in CHECKS:
        yield from check(settings)
