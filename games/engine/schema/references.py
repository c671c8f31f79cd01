"""Inputs that name something in the game, by its own name or number."""

import functools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.actions.seats import Seat, member_called
from games.engine.models import Game, Member
from games.engine.schema.annotations import REFERENCE_FIELDS
from games.engine.schema.fields import TextField, WholeNumberField, for_message

T = TypeVar("T")


@dataclass(frozen=True)
class Reference(Generic[T]):
    noun: str
    find: Callable[[Game, Any], T | None]
    key: Callable[[T], str | int]
    # What a form offers. With none, the player types it.
    options: Callable[[Seat], Iterable[T]] | None = None
    describe: Callable[[T], str] = str
    numbered: bool = False
    # For the API's schema, of one that is not numbered.
    example: str = "1"
    # All that `key` and `describe` read, where a form may offer hundreds: their rows then stand in for the models.
    columns: tuple[str, ...] = ()
    # Whether the member who names it may know of it. If not, they are told that there is no such thing.
    is_known_to: Callable[[T, Member | None], bool] = lambda _found, _member: True


def refer_to(model: type[T], reference: Reference[T]) -> None:
    """Lets an action annotate an input with `model`."""
    if reference.numbered:
        REFERENCE_FIELDS[model] = functools.partial(NumberReferenceField, reference)
    else:
        REFERENCE_FIELDS[model] = functools.partial(NameReferenceField, reference, most=limits.LINE_CHARACTERS)


_looking: ContextVar[tuple[Game, Member | None]] = ContextVar("looking")


@contextmanager
def looked_up_in(game: Game, by: Member | None = None) -> Iterator[None]:
    """Not in a serializer's context, since giving it one means making it anew, with a copy of every field."""
    token = _looking.set((game, by))
    try:
        yield
    finally:
        _looking.reset(token)


class ReferenceMixin:
    """Mixed into the field that reads the name or number, which must be done inside `looked_up_in`."""

    def __init__(self, reference: Reference[Any], **options: Any) -> None:
        self.reference = reference
        super().__init__(**options)

    def run_validators(self, value: Any) -> None:
        """The limits of a name or number do not apply to the thing that it found."""

    def to_internal_value(self, data: Any) -> Any:
        key = super().to_internal_value(data)  # type: ignore[misc]
        too_large = isinstance(key, int) and abs(key) > limits.LARGEST_NUMBER
        game, member = _looking.get()
        found = None if too_large else self.reference.find(game, key)
        if found is None or not self.reference.is_known_to(found, member):
            raise ValidationError(f"This game has no {self.reference.noun} {for_message(key)}.")
        return found

    def to_representation(self, value: Any) -> Any:
        return self.reference.key(value)


class NameReferenceField(ReferenceMixin, TextField):
    pass


class NumberReferenceField(ReferenceMixin, WholeNumberField):
    pass


refer_to(
    Member,
    Reference(
        "player called",
        find=member_called,
        key=lambda member: member.name,
        options=lambda seat: seat.game.members.current(),
        describe=lambda member: member.name,
        example="Ada",
        columns=("name",),
    ),
)
